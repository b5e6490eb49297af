// Package room lets people at different terminals row on one sea. It knows
// nothing of how they are connected: a guest is a session and a screen loop.
//
// A room never waits for a guest. It wakes their loops, and each of them then
// copies what it needs, so one who has stopped reading holds up nobody.
package room

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"sync"
	"time"

	"github.com/castaways/castaways/cmd/castaways/internal/match"
	"github.com/castaways/castaways/cmd/castaways/internal/profile"
	"github.com/castaways/castaways/cmd/internal/sea/chart"
	"github.com/castaways/castaways/cmd/internal/tui/screen"
	"github.com/castaways/castaways/sim"
)

// Limits on a registry.
const (
	MaxGuests = 100 // in one room, spectators included

	// The oldest replays make way for new ones.
	maxReplays     = 500
	maxReplayBytes = 200 << 20

	// AbandonTime is how long a round goes on when all its guests have left, or are idle while others wait.
	AbandonTime = 3 * time.Minute
	// KeepTime is how long an empty room keeps its wins and stars, for guests whose links all dropped at once.
	KeepTime = 10 * time.Minute
)

// frameTime is the time between two pictures of a round.
const frameTime = match.TicksPerFrame * match.TickTime

// Options set up a registry.
type Options struct {
	Setup     sim.Setup    // of each room's first round; its Boats are ignored
	Chart     *chart.Chart // if Setup is a chart's, whose sea and mode then never change
	FixedMode bool         // only the host may change the mode or the chart
	Folder    string       // for recordings; empty for none
	Secret    string       // the name of a room that is its invitation, and is neither shown nor logged
	MaxRooms  int          // 0 for no limit
	Clock     screen.Clock

	// Settings, if set, returns the screen on which a guest changes their own.
	Settings func(*profile.Session) screen.Screen

	// Finished and Logf may be nil. They are called one at a time, and while no room is locked.
	Finished func(Result)
	Logf     func(format string, args ...any)
}

// Result is a finished round.
type Result struct {
	Room    string   `json:"room"`
	Label   string   `json:"-"` // see [Registry.Label]
	Players []Player `json:"players"`
	Replay  string   `json:"recording"` // empty if it could not be written
}

// Player is a boat in a Result.
type Player struct {
	Name  string `json:"name"`
	Score int    `json:"score"`
	Bot   bool   `json:"bot"` // a rival had the oars at the end
}

// Registry holds the rooms. Any goroutine may use it.
type Registry struct {
	options   Options
	opened    time.Time
	rounds    sync.WaitGroup
	reporting sync.Mutex // is held to call Finished and Logf

	mutex  sync.Mutex // is taken before a room's
	rooms  map[string]*room
	closed bool
}

// NewRegistry returns a registry without rooms.
func NewRegistry(options Options) *Registry {
	if options.Clock == nil {
		options.Clock = screen.WallClock{}
	}
	if options.Logf == nil {
		options.Logf = func(string, ...any) {}
	}
	options.Setup.Mode = cmp.Or(options.Setup.Mode, sim.Modes()[0])
	return &Registry{options: options, opened: options.Clock.Now(), rooms: map[string]*room{}}
}

// Join enters a room, and opens it if need be. The identity, which may be empty,
// is how a guest is known when they come back. An error is a sentence for the guest.
func (reg *Registry) Join(name string, s *profile.Session, identity string) (*Visit, error) {
	reg.mutex.Lock()
	defer reg.mutex.Unlock()
	if reg.closed {
		return nil, errors.New(s.Words().Phrase("The host has closed the game."))
	}
	for _, r := range reg.rooms {
		reg.removeIfUnused(r)
	}
	r := reg.rooms[name]
	if r == nil {
		reg.makeSpace()
		if reg.full() {
			return nil, errors.New(s.Words().Phrase("All %d rooms are in use. Try again later.", reg.options.MaxRooms))
		}
		r = newRoom(reg, name)
		reg.rooms[name] = r
	}
	g := &guest{identity: identity, names: [2]string(s.Prefs.Names[:2])}
	admitted := r.admit(g)
	if !admitted {
		return nil, errors.New(s.Words().Phrase("This room is full, with %d guests. Try again later.", MaxGuests))
	}
	return &Visit{session: s, room: r, guest: g, voice: newVoice()}, nil
}

func (reg *Registry) full() bool {
	return reg.options.MaxRooms > 0 && len(reg.rooms) >= reg.options.MaxRooms
}

// makeSpace gives up a room that everybody has left, if no other may open.
func (reg *Registry) makeSpace() {
	if !reg.full() {
		return
	}
	for _, r := range reg.rooms {
		if r.isEmpty() {
			reg.remove(r)
			return
		}
	}
}

// tidy forgets a room if that is due. One that is kept for a while is forgotten when somebody next joins any.
func (reg *Registry) tidy(r *room) {
	reg.mutex.Lock()
	defer reg.mutex.Unlock()
	reg.removeIfUnused(r)
}

// removeIfUnused needs the registry to be locked.
func (reg *Registry) removeIfUnused(r *room) {
	if reg.rooms[r.name] == r && r.isUnused() {
		reg.remove(r)
	}
}

// remove shuts a room. The registry must be locked, which also keeps new guests out of it.
func (reg *Registry) remove(r *room) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.shut = true
	delete(reg.rooms, r.name)
}

// Len returns how many rooms are open.
func (reg *Registry) Len() int {
	reg.mutex.Lock()
	defer reg.mutex.Unlock()
	return len(reg.rooms)
}

// Close ends every round, and returns when they are recorded.
func (reg *Registry) Close() {
	reg.mutex.Lock()
	reg.closed = true
	for _, r := range reg.rooms {
		reg.remove(r)
	}
	reg.mutex.Unlock()
	reg.rounds.Wait()
}

// lastFrame returns when the rooms last drew. They all draw at once, as waking
// the process costs a small server nearly as much as a frame does.
func (reg *Registry) lastFrame() time.Time {
	now := reg.options.Clock.Now()
	return now.Add(-now.Sub(reg.opened) % frameTime)
}

// Label returns what a log calls a room.
func (reg *Registry) Label(name string) string {
	if reg.isSecret(name) {
		return "the host's room"
	}
	return fmt.Sprintf("room %q", name)
}

func (reg *Registry) isSecret(name string) bool { return name != "" && name == reg.options.Secret }

// report ends the replay of a round that has stopped, and tells of the round if it was finished.
func (reg *Registry) report(roomName string, stopped *sharedRound) {
	result := Result{Room: roomName, Label: reg.Label(roomName), Players: stopped.players}
	path, err := stopped.Close()
	if path != "" {
		result.Replay, err = filepath.Abs(path)
	}
	reg.reporting.Lock()
	defer reg.reporting.Unlock()
	if err != nil {
		reg.options.Logf("a round in %s was not recorded: %v", result.Label, err)
	}
	if stopped.outcome != nil && reg.options.Finished != nil {
		reg.options.Finished(result)
	}
}
