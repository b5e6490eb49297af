package room

import (
	"errors"
	"runtime/debug"
	"slices"
	"sync"

	"github.com/castaways/castaways/cmd/castaways/internal/play"
	"github.com/castaways/castaways/cmd/castaways/internal/play/ending"
	"github.com/castaways/castaways/cmd/internal/tui/screen"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/bots"
)

const firstRival bots.Level = "rival3"

var errBrokeDown = errors.New("the round broke down")

// room is a lobby and, now and then, a round.
type room struct {
	registry *Registry
	name     string

	mutex   sync.Mutex
	guests  []*guest // in the order in which they get boats
	setup   sim.Setup
	rivals  int // asked for; see fewestBoats
	level   bots.Level
	bestOf  int
	recalls int      // times that ready guests were asked again since the last round
	contest *contest // the latest, or nil
	failed  error    // why the last round could not start
	shut    bool
}

func newRoom(reg *Registry, name string) *room {
	return &room{registry: reg, name: name, setup: reg.options.Setup, level: firstRival, bestOf: 1}
}

// change makes a change under the lock, starts a round if that is now due, and tells everybody.
func (r *room) change(do func()) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	do()
	if r.playing() {
		r.contest.reseat(r.guests, r.level)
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

func (r *room) playing() bool { return r.contest != nil && !r.contest.stopped }

// shutIf closes the room for good if a condition holds under its lock, and reports whether it is closed.
func (r *room) shutIf(condition func() bool) (shut bool) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.shut = r.shut || condition()
	return r.shut
}

func (r *room) admit(newcomer *guest) (admitted bool) {
	r.change(func() {
		if admitted = len(r.guests) < MaxGuests; admitted {
			newcomer.nicknames[0] = nickname(r.namesInUse())
			r.guests = append(r.guests, newcomer)
			r.handBack(newcomer)
		}
	})
	return admitted
}

func (r *room) handBack(g *guest) {
	if r.playing() {
		r.contest.handBack(g)
	}
}

func (r *room) namesInUse() (names []string) {
	for _, g := range r.guests {
		names = append(append(names, g.names[:]...), g.nicknames[:]...)
	}
	if r.playing() {
		names = append(names, play.Names(r.contest.Rowers)...)
	}
	return names
}

func (r *room) dismiss(leaver *guest) {
	r.change(func() {
		r.guests = slices.DeleteFunc(r.guests, func(g *guest) bool { return g == leaver })
		leaver.loop = nil
	})
	r.registry.removeIfEmpty(r)
}

// series returns the wins so far. They stand while the boats, the mode and the best of N are the same.
func (r *room) series(seats []seat) ending.Series {
	if last := r.contest; last != nil && last.terms == r.terms() && slices.Equal(last.Rowers, rowersOf(seats)) {
		return last.series
	}
	return ending.Series{BestOf: r.bestOf}
}

// terms are what the guests have agreed to play.
type terms struct {
	mode   sim.Mode
	bestOf int
}

func (r *room) terms() terms { return terms{r.setup.Mode, r.bestOf} }

func (r *room) start(seats []seat) {
	next, err := newContest(r.setup, seats, r.guests, r.series(seats))
	r.unready()
	r.recalls = 0
	if r.failed = err; err != nil {
		return
	}
	r.contest, next.terms = next, r.terms()
	if played := r.registry.options.Chart; played != nil {
		next.coach = played.NewCoach()
	}
	r.registry.contests.Go(func() {
		defer r.recoverFrom(next)
		r.keepTime(next)
		r.registry.removeIfEmpty(r)
		r.registry.report(r.name, next)
	})
}

func (r *room) nextSea() {
	if r.registry.options.Chart == nil {
		r.setup = play.NextSea(r.setup)
	}
}

// recoverFrom keeps a panic in one round from ending every other room.
func (r *room) recoverFrom(broken *contest) {
	if problem := recover(); problem != nil {
		r.change(func() {
			broken.stopped, r.failed = true, errBrokeDown
			r.nextSea() // as the same sea might break it again
		})
		r.registry.removeIfEmpty(r)
		r.registry.reporting.Lock()
		defer r.registry.reporting.Unlock()
		r.registry.options.Logf("a round in room %q broke down: %v\n%s", r.name, problem, debug.Stack())
	}
}

// keepTime keeps a round in time until it stops.
func (r *room) keepTime(running *contest) {
	clock := r.registry.options.Clock
	pacer := screen.NewPacer(clock, play.TickTime)
	// With the ticks between the beats, waking a little late does not change how many are due.
	pacer.RestartAt(r.registry.lastBeat().Add(-play.TickTime / 2))
	for goesOn := true; goesOn; {
		<-clock.After(r.registry.lastBeat().Add(beatTime).Sub(clock.Now()))
		goesOn = r.advance(running, pacer)
	}
}

// advance plays the ticks that are due, and stops the round if it has ended.
func (r *room) advance(running *contest, pacer *screen.Pacer) (goesOn bool) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	pacer.Run(running.Step)
	if running.coach != nil && running.Countdown == 0 {
		running.coach.Update(running.Round.View())
	}
	if len(r.guests) > 0 {
		running.attended = running.Round.View().Tick
	}
	abandoned := running.Round.View().Tick-running.attended > sim.Ticks(AbandonTime.Seconds())
	if running.Round.Over() || abandoned || running.calledOff || r.shut {
		running.stop()
		r.nextSea()
		r.takeTurns(running)
	}
	r.wakeAll()
	return !running.stopped
}
