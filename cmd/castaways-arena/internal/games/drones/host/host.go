// Package host runs match after match for whoever connects: the cycle of
// phases, names, chat and the scoreboard. It is told the time and handed
// requests, so it serves a simulation as well as a socket.
package host

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/board"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/rules"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/wire"
	"github.com/castaways/castaways/cmd/internal/cli"
)

// Tick is how often the host should be told the time, and how often clients act.
const Tick = 100 * time.Millisecond

// Settings is what the user chose.
type Settings struct {
	Ready, Game, Gameover time.Duration // how long each phase lasts
	Seed                  uint64        // of the first match; each later one adds 1
	Maze                  *rules.Maze   // nil for a new one from each match's seed
}

// Host is the state of a server. Neither it nor its clients are safe for concurrent use.
type Host struct {
	settings Settings
	now      time.Duration
	phase    wire.Phase
	began    time.Duration // when the phase began

	number int // of the match, from 1
	match  *rules.Match

	clients  []*Client // all that are connected
	roster   []*Client // all that have a drone in this match, connected or not
	arrivals int

	// What happens between two calls of Advance is in the Frame after the second.
	pending, shown Events
}

// New returns a host at time zero, getting ready for its first match.
func New(settings Settings) *Host {
	h := &Host{settings: settings}
	h.prepare()
	return h
}

// Advance sets the time. It goes on by one phase at most, so that a Frame
// after each call misses none.
func (h *Host) Advance(now time.Duration) {
	h.now = now
	h.shown, h.pending = h.pending, Events{}
	if h.elapsed() < h.phaseLength() {
		return
	}
	h.began = now
	switch h.phase {
	case wire.Ready:
		h.phase = wire.Game
	case wire.Game:
		h.phase = wire.Gameover
	case wire.Gameover:
		h.prepare()
	}
}

// prepare sets out the next match, so that drones can look around before it starts.
func (h *Host) prepare() {
	h.phase = wire.Ready
	h.number++
	maze := h.settings.Maze
	if maze == nil {
		maze = rules.GenerateMaze(h.seed())
	}
	h.match = rules.NewMatch(maze, h.seed())
	h.roster = slices.DeleteFunc(h.roster, (*Client).offline)
	for _, client := range h.roster {
		client.drone, client.late = h.match.Enter(), false
		if client.enteredAs != "" {
			client.enteredAs = client.name
		}
	}
}

func (h *Host) seed() uint64 { return (h.settings.Seed + uint64(h.number-1)) % (cli.MaxSeed + 1) }

func (h *Host) elapsed() time.Duration { return h.now - h.began }

func (h *Host) phaseLength() time.Duration {
	switch h.phase {
	case wire.Ready:
		return h.settings.Ready
	case wire.Game:
		return h.settings.Game
	}
	return h.settings.Gameover
}

// matchTime is the clock of the rules, which runs only during the game.
func (h *Host) matchTime() time.Duration {
	switch h.phase {
	case wire.Ready:
		return 0
	case wire.Game:
		return h.elapsed()
	}
	return h.settings.Game
}

// The most events that one Frame holds. The rest go unshown.
const (
	maxNews  = 10
	maxShots = 16
)

// Frame is what a spectator sees at one moment. Its JSON is what a replay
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

// Events is what has shown since the frame before.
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
		Players: players, Taken: h.match.Taken(h.matchTime()), Events: h.shown,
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
	if len(h.pending.News) < maxNews {
		h.pending.News = append(h.pending.News, fmt.Sprintf(format, args...))
	}
}

func (h *Host) trace(shot rules.Shot) {
	if len(h.pending.Shots) < maxShots {
		shot.Victim = nil // a frame shares nothing that changes
		h.pending.Shots = append(h.pending.Shots, shot)
	}
}
