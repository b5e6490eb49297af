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
	"sync"
	"time"

	"github.com/castaways/castaways/cmd/castaways/internal/play"
	"github.com/castaways/castaways/cmd/castaways/internal/session"
	"github.com/castaways/castaways/cmd/internal/chart"
	"github.com/castaways/castaways/cmd/internal/replayfile"
	"github.com/castaways/castaways/cmd/internal/screen"
	"github.com/castaways/castaways/sim"
)

// Limits on a harbour.
const (
	MaxGuests = 100 // in one room, spectators included

	// The oldest recordings make way for new ones.
	MaxRecordings     = 500
	MaxRecordingBytes = 200 << 20

	// AbandonTime is how long rivals row on in a room that everybody has left.
	AbandonTime = 3 * time.Minute
)

const beatTime = play.TicksPerFrame * play.TickTime

// Options set up a harbour.
type Options struct {
	Setup     sim.Setup    // of each room's first round; its Boats are ignored
	Chart     *chart.Chart // if Setup is a chart's, whose sea and mode then never change
	FixedMode bool         // only the host may change the mode
	Folder    string       // for recordings; empty for none
	MaxRooms  int          // 0 for no limit
	Clock     screen.Clock

	// Settings, if set, returns the screen on which a guest changes their own.
	Settings func(*session.Session) screen.Screen

	// Finished and Log are called one at a time, and while no room is locked.
	Finished func(Result)
	Log      func(string)
}

// Result is a finished round.
type Result struct {
	Room      string   `json:"room"`
	Players   []Player `json:"players"`
	Recording string   `json:"recording"` // empty if it could not be written
}

// Player is a boat in a Result.
type Player struct {
	Name  string `json:"name"`
	Score int    `json:"score"`
	Bot   bool   `json:"bot"` // a rival had the oars at the end
}

// Harbour holds the rooms. Any goroutine may use it.
type Harbour struct {
	options Options
	opened  time.Time
	races   sync.WaitGroup
	office  sync.Mutex // is held to write a recording and tell of it

	mutex  sync.Mutex // is taken before a room's
	rooms  map[string]*room
	closed bool
}

// NewHarbour returns a harbour without rooms.
func NewHarbour(options Options) *Harbour {
	if options.Clock == nil {
		options.Clock = screen.WallClock{}
	}
	if options.Log == nil {
		options.Log = func(string) {}
	}
	options.Setup.Mode = cmp.Or(options.Setup.Mode, sim.Calm)
	return &Harbour{options: options, opened: options.Clock.Now(), rooms: map[string]*room{}}
}

// Join enters a room, and opens it if need be. The identity, which may be empty,
// is how a guest is known when they come back. An error is a sentence for the guest.
func (h *Harbour) Join(name string, s *session.Session, identity string) (*Visit, error) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if h.closed {
		return nil, errors.New(s.Words().Phrase("The host has closed the game."))
	}
	r := h.rooms[name]
	if r == nil {
		if !h.makeSpace() {
			return nil, errors.New(s.Words().Phrase("All %d rooms are in use. Try again later.", h.options.MaxRooms))
		}
		r = newRoom(h, name)
		h.rooms[name] = r
	}
	g := &guest{identity: identity, names: [2]string(s.Prefs.Names[:2])}
	if !r.admit(g) {
		return nil, errors.New(s.Words().Phrase("This room is full, with %d guests. Try again later.", MaxGuests))
	}
	return &Visit{session: s, room: r, guest: g}, nil
}

// makeSpace reports whether another room may open, and gives up an abandoned one for it.
func (h *Harbour) makeSpace() bool {
	if h.options.MaxRooms == 0 || len(h.rooms) < h.options.MaxRooms {
		return true
	}
	for name, r := range h.rooms {
		if r.shutIf(func() bool { return len(r.guests) == 0 }) {
			delete(h.rooms, name)
			return true
		}
	}
	return false
}

// sweep forgets a room in which there is neither a guest nor a round.
func (h *Harbour) sweep(r *room) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if h.rooms[r.name] == r && r.shutIf(func() bool { return len(r.guests) == 0 && !r.racing() }) {
		delete(h.rooms, r.name)
	}
}

// Rooms returns how many rooms are open.
func (h *Harbour) Rooms() int {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	return len(h.rooms)
}

// Close ends every round, and returns when they are recorded.
func (h *Harbour) Close() {
	h.mutex.Lock()
	h.closed = true
	for _, r := range h.rooms {
		r.shutIf(func() bool { return true })
	}
	clear(h.rooms)
	h.mutex.Unlock()
	h.races.Wait()
}

// lastBeat returns when the rooms last drew. They all draw at once, as waking
// the process costs a small server nearly as much as a frame does.
func (h *Harbour) lastBeat() time.Time {
	now := h.options.Clock.Now()
	return now.Add(-now.Sub(h.opened) % beatTime)
}

// file records a round that has stopped, and tells of it if it was finished.
func (h *Harbour) file(roomName string, stopped *race) {
	h.office.Lock()
	defer h.office.Unlock()
	result := Result{Room: roomName, Players: stopped.players()}
	if h.options.Folder != "" && len(stopped.commands) > 0 {
		folder := replayfile.Folder{Path: h.options.Folder, MaxRounds: MaxRecordings, MaxBytes: MaxRecordingBytes}
		var err error
		if result.Recording, err = stopped.record(folder); err != nil {
			h.options.Log(fmt.Sprintf("a round in room %q was not recorded: %v", roomName, err))
		}
	}
	if stopped.Round.Over() && h.options.Finished != nil {
		h.options.Finished(result)
	}
}
