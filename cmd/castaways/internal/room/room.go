package room

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"github.com/castaways/castaways/cmd/castaways/internal/match"
	"github.com/castaways/castaways/cmd/internal/sea/chart"
	"github.com/castaways/castaways/cmd/internal/tui/screen"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/bots"
)

const firstRival bots.Level = "rival3"

// room is a lobby and, now and then, a round.
type room struct {
	registry *Registry
	name     string

	mutex    sync.Mutex
	guests   []*guest   // in the order in which they get boats
	plan     match.Plan // of the next round, but without seats
	rivals   int        // asked for; see fewestBoats
	level    bots.Level
	recalls  int                  // times that ready guests were asked again since the last round
	waited   time.Duration        // by those who are ready
	timing   bool                 // the next second of that is being timed
	round    *sharedRound         // the latest, or nil
	meetings []*meeting           // the latest first
	arrivals int                  // of guests, so far
	lastLeft time.Time            // when a guest last left
	openSea  sim.Setup            // to go back to from the voyage
	stars    map[*chart.Chart]int // the most that were earned here
	chat     []remark             // the latest last
	remarks  int                  // so far
	failed   error                // why the last round could not start
	shut     bool                 // for good: it starts no round, and stops the one that runs
}

func newRoom(reg *Registry, name string) *room {
	plan := match.Plan{Setup: reg.options.Setup, Chart: reg.options.Chart, BestOf: 1}
	return &room{registry: reg, name: name, plan: plan, level: firstRival, stars: map[*chart.Chart]int{}}
}

// change makes a change under the lock, starts a round if that is now due, and tells everybody.
func (r *room) change(do func()) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	do()
	r.welcomeBack()
	r.heedWait()
	if r.playing() {
		r.round.reseat(r.level)
	} else if r.allReady() {
		r.start(r.lineUp())
	}
	r.wakeAll()
}

func (r *room) wakeAll() {
	for _, g := range r.guests {
		g.wake()
	}
}

func (r *room) playing() bool { return r.round != nil && !r.round.stopped }

func (r *room) isEmpty() bool {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return len(r.guests) == 0
}

// isUnused reports whether the room has no guest, no round, and nothing that it still keeps for anybody.
func (r *room) isUnused() bool {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	earned := len(r.stars) > 0 || slices.ContainsFunc(r.meetings, (*meeting).hasWins)
	kept := earned && r.registry.options.Clock.Now().Sub(r.lastLeft) < KeepTime
	return len(r.guests) == 0 && !r.playing() && !kept
}

func (r *room) admit(newcomer *guest) (admitted bool) {
	r.change(func() {
		admitted = len(r.guests) < MaxGuests
		if admitted {
			newcomer.nicknames[0] = r.freeNickname()
			r.guests = append(r.guests, newcomer)
			r.arrivals++
			newcomer.arrival = r.arrivals
		}
	})
	return admitted
}

func (r *room) namesInUse() (names []string) {
	for _, g := range r.guests {
		names = append(names, g.names[0], g.names[1], g.nicknames[0], g.nicknames[1])
	}
	if r.playing() {
		names = append(names, match.Names(r.round.Plan.Seats)...)
	}
	return names
}

func (r *room) dismiss(leaver *guest) {
	r.change(func() {
		r.guests = slices.DeleteFunc(r.guests, func(g *guest) bool { return g == leaver })
		leaver.loop, leaver.left = nil, true
		r.lastLeft = r.registry.options.Clock.Now()
		if len(r.guests) == 0 {
			r.chat = nil // which is not for whoever comes next
		}
		r.lose(leaver)
	})
	r.registry.tidy(r)
}

// guest is one terminal in a room, with one or two people at it. The room's mutex guards it.
type guest struct {
	identity string
	arrival  int  // 1 for the room's first
	isHost   bool // set before its loop starts, which may then read it without the mutex

	names     [2]string // as chosen; empty for none
	nicknames [2]string // stand in for those
	paired    bool      // two people share the keyboard
	watching  bool      // wants no boat
	ready     bool
	idle      bool // was passed over, and has not been ready since
	absent    bool // their link is silent
	left      bool

	loop  *screen.Loop // nil until the visit is on the screen
	woken bool         // a message is on its way, so another would add nothing
}

// changed tells a guest's loop to look at the room again.
type changed struct{}

func (g *guest) wake() {
	if g.loop != nil && !g.woken {
		g.woken = true
		g.loop.Post(changed{})
	}
}

func (g *guest) gone() bool { return g.absent || g.left }

// people returns how many boats the guest would like.
func (g *guest) people() int {
	switch {
	case g.watching, g.absent:
		return 0
	case g.paired:
		return 2
	}
	return 1
}

func (g *guest) name(person sim.Player) string { return cmp.Or(g.names[person], g.nicknames[person]) }

// freeNickname returns a default name that nobody has, nor anybody who may come back to their wins.
// These read the same in both languages.
func (r *room) freeNickname() string {
	names := []string{"Marlin", "Orca", "Coral", "Beluga", "Manta", "Krill", "Piranha", "Barracuda"}
	taken := r.namesInUse()
	for _, m := range r.meetings {
		if m.hasWins() {
			taken = append(taken, match.Names(matchSeats(m.seats))...)
		}
	}
	free := slices.IndexFunc(names, func(name string) bool { return !slices.Contains(taken, name) })
	return match.Distinct(names[max(free, 0)], taken)
}
