package rules

import (
	"slices"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/board"
)

// View is the whole field between two turns, for spectators and never for
// players. It shares nothing that a later turn changes.
type View struct {
	Tanks    []TankView  `json:"tanks"` // in seat order
	Missiles []Missile   `json:"missiles,omitempty"`
	Packs    []board.Pos `json:"packs,omitempty"`
	Blasts   []Blast     `json:"blasts,omitempty"` // of the last turn, in the order they happened
}

// TankView is one tank. Its sensors hold its place and its resources too.
type TankView struct {
	Sensors Sensors `json:"sensors"`
	Score   int     `json:"score"`
	Command Command `json:"command"` // of the last turn
}

// Blast is something violent that happened to a tank.
type Blast struct {
	board.Pos
	Kind  BlastKind `json:"kind"`
	Color Color     `json:"color"` // of the tank that it happened to
}

// BlastKind is what happened.
type BlastKind string

// The kinds of blast.
const (
	Crashed   BlastKind = "crashed"  // into a wall or a tank
	Absorbed  BlastKind = "absorbed" // a missile, with its shields
	Wounded   BlastKind = "wounded"  // by a missile
	Destroyed BlastKind = "destroyed"
)

func (w *World) blast(kind BlastKind, t *tank) {
	w.blasts = append(w.blasts, Blast{Pos: t.pos, Kind: kind, Color: t.color})
}

// View returns the field as it stands.
func (w *World) View() View {
	view := View{Missiles: slices.Clone(w.missiles), Packs: slices.Clone(w.packs), Blasts: w.blasts}
	for _, t := range w.tanks {
		view.Tanks = append(view.Tanks, TankView{Sensors: t.sensors, Score: t.tally.Score(), Command: t.turn.command})
	}
	return view
}
