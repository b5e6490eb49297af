package host

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/board"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/rules"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/wire"
)

// The most events that one Frame holds. The rest go unshown.
const (
	maxNews  = 10
	maxShots = 16
)

// Frame is what a spectator sees at one moment. Its JSON is what a recording
// keeps for each; what holds for the whole match is stored only once.
type Frame struct {
	Match int         `json:"-"` // counted from 1
	Seed  uint64      `json:"-"`
	Maze  *rules.Maze `json:"-"`

	Phase   wire.Phase    `json:"phase"`
	Left    time.Duration `json:"left_ns"`         // of the phase
	Players []Player      `json:"players"`         // in order of arrival
	Taken   []board.Pos   `json:"taken,omitempty"` // cells whose item has yet to return
	Events
}

// Player is a drone and its owner.
type Player struct {
	Name    string     `json:"name"`
	Color   wire.Color `json:"color"`
	Offline bool       `json:"offline,omitempty"`
	rules.Drone
}

// Events is what has happened since the frame before.
type Events struct {
	Shots []rules.Shot `json:"shots,omitempty"`
	News  []string     `json:"news,omitempty"`
}

// Frame returns a copy of the present.
func (h *Host) Frame() Frame {
	players := make([]Player, 0, len(h.roster))
	for _, c := range h.roster {
		if !c.late { // or its 0 points could top the final scores
			players = append(players, Player{c.name, c.color, c.offline(), *c.drone})
		}
	}
	return Frame{
		Match: h.number, Seed: h.seed(), Maze: h.match.Maze(),
		Phase: h.phase, Left: max(h.phaseLength()-h.elapsed(), 0),
		Players: players, Taken: h.match.Taken(h.matchTime()), Events: h.happened,
	}
}

// Oversized reports whether a frame from a file holds more than a host ever puts in one.
func (f Frame) Oversized() bool {
	const maxNewsBytes = 2 * (wire.MaxName + wire.MaxChat)
	return len(f.Players) > MaxRoster || len(f.Shots) > maxShots || len(f.News) > maxNews ||
		slices.ContainsFunc(f.Players, func(p Player) bool { return len(p.Name) > wire.MaxName }) ||
		slices.ContainsFunc(f.News, func(line string) bool { return len(line) > maxNewsBytes })
}

// Ranking returns the indexes of Players, from the highest score down.
func (f Frame) Ranking() []int {
	order := make([]int, len(f.Players))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(f.Players[b].Score, f.Players[a].Score) })
	return order
}

// Fate says in a word what has become of the player.
func (p Player) Fate() string {
	switch {
	case !p.Alive():
		return "dead"
	case p.Offline:
		return "offline"
	}
	return "alive"
}

func (h *Host) report(format string, args ...any) {
	if len(h.happening.News) < maxNews {
		h.happening.News = append(h.happening.News, fmt.Sprintf(format, args...))
	}
}

func (h *Host) trace(shot rules.Shot) {
	if len(h.happening.Shots) < maxShots {
		shot.Victim = nil // a frame shares nothing that changes
		h.happening.Shots = append(h.happening.Shots, shot)
	}
}
