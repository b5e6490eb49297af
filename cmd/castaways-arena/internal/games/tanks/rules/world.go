// Package rules is the game of tanks: a field, the tanks on it, what each of
// them senses, and how one turn leads to the next. It has no clock and no I/O,
// and one seed with one list of commands always gives the same match.
package rules

import (
	"slices"

	"golang.org/x/exp/rand"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/board"
)

// Color tells the tanks apart. It is all that one tank can learn about who another is.
type Color string

// Colors returns the tanks' colours in seat order.
func Colors() [MaxTanks]Color {
	return [...]Color{"red", "blue", "yellow", "purple", "orange", "green", "white"}
}

// World is a match in progress.
type World struct {
	variant  Variant
	ground   *Map
	chargers Chargers
	random   *rand.Rand

	tanks    []*tank      // in seat order
	occupant Cells[*tank] // the same tanks, by cell
	missiles []Missile
	packs    []board.Pos
	blasts   []Blast // of the last turn

	turns      int // played so far
	quietTurns int // since the last shot
}

type tank struct {
	color  Color
	pos    board.Pos
	facing board.Direction
	tally  Tally

	health, energy, missiles int
	shields, radar           bool
	radarPower               int
	radarDistance            int // as last measured

	turn    tankTurn
	sensors Sensors
}

// tankTurn is what one stage of a turn leaves for the later ones.
type tankTurn struct {
	command   Command
	fired     bool
	aim       board.Pos // the cell that the tank is trying to enter, or its own
	stopped   bool      // another tank kept it from its aim
	noisy     bool      // it moved or rotated
	hits      []hit
	attackers []*tank // who would share in its kill
	incoming  Sides
	reborn    bool

	onHealthCharger, onEnergyCharger bool
}

// New starts a match between MinTanks to MaxTanks tanks.
func New(ground *Map, variant Variant, tanks int, seed uint64) *World {
	w := &World{variant: variant, ground: ground, chargers: ground.chargers, random: rand.New(rand.NewSource(seed))}
	for _, charger := range []*board.Pos{&w.chargers.Health, &w.chargers.Energy} {
		if !Inside(*charger) {
			*charger = w.freeCell()
		}
	}
	for range maxPacks {
		w.packs = append(w.packs, w.freeCell())
	}
	for seat := range tanks {
		t := &tank{color: Colors()[seat], radarPower: 1}
		w.tanks = append(w.tanks, t)
		w.spawn(t)
	}
	w.sense()
	return w
}

// Step plays one turn, given a valid command for each seat. All tanks act at
// once: each stage finishes for every tank before the next begins, and under
// the standard rules none favours a seat.
func (w *World) Step(commands []Command) {
	w.obey(commands)
	w.bumpWalls()
	w.stopSwaps()
	w.stopAndRecharge()
	w.payForGear()
	w.collide()
	w.move()
	w.flyMissiles()
	w.launchMissiles()
	w.warnOfMissiles()
	w.dropPack()
	w.score()
	w.respawnDestroyed()
	w.breakStalemate()
	w.dropSpentShields()
	w.turns++
	w.sense()
}

// Over reports whether a tank has the winning score or the turns have run out.
func (w *World) Over() bool {
	hasWon := func(t *tank) bool { return t.tally.Score() >= WinningScore }
	return w.turns >= TurnLimit || slices.ContainsFunc(w.tanks, hasWon)
}

// Sensors returns all that the tank in a seat knows.
func (w *World) Sensors(seat int) Sensors { return w.tanks[seat].sensors }

// Tally returns what the score of the tank in a seat is made of.
func (w *World) Tally(seat int) Tally { return w.tanks[seat].tally }

// Chargers returns where the chargers stand.
func (w *World) Chargers() Chargers { return w.chargers }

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
