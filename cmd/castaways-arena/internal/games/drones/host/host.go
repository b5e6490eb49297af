// Package host runs match after match for whoever connects: the cycle of
// phases, names, chat and the scoreboard. It is told the time and handed
// requests, so it serves a simulation as well as a socket.
package host

import (
	"slices"
	"time"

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
	began    time.Duration // when the phase did

	number int // of the match, from 1
	match  *rules.Match

	clients  []*Client // all that are connected
	roster   []*Client // all that have a drone in this match, connected or not
	arrivals int

	// What happens between two calls of Advance is in the Frame after the second.
	happening, happened Events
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
	h.happened, h.happening = h.happening, Events{}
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
