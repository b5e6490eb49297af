package room

import (
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"sync"

	"github.com/castaways/castaways/cmd/castaways/internal/ending"
	"github.com/castaways/castaways/cmd/castaways/internal/play"
	"github.com/castaways/castaways/cmd/internal/screen"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/bots"
)

const firstRival bots.Level = "rival3"

var errBrokeDown = errors.New("the round broke down")

// room is a lobby and, now and then, a race.
type room struct {
	harbour *Harbour
	name    string

	mutex  sync.Mutex
	guests []*guest // in the order in which they get boats
	setup  sim.Setup
	rivals int // asked for; see fewestBoats
	level  bots.Level
	bestOf int
	race   *race // the latest, or nil
	failed error // why the last race could not start
	shut   bool
}

func newRoom(h *Harbour, name string) *room {
	return &room{harbour: h, name: name, setup: h.options.Setup, level: firstRival, bestOf: 1}
}

// change makes a change under the lock, starts a race if that is now due, and tells everybody.
func (r *room) change(do func()) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	do()
	if r.racing() {
		r.race.reseat(r.guests, r.level)
	} else if r.allReady() {
		r.start()
	}
	r.wakeAll()
}

func (r *room) wakeAll() {
	for _, g := range r.guests {
		g.wake()
	}
}

func (r *room) racing() bool { return r.race != nil && !r.race.stopped }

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
	if r.racing() {
		r.race.handBack(g)
	}
}

func (r *room) namesInUse() (names []string) {
	for _, g := range r.guests {
		names = slices.Concat(names, g.names[:], g.nicknames[:])
	}
	if r.racing() {
		names = append(names, play.Names(r.race.Rowers)...)
	}
	return names
}

func (r *room) dismiss(leaver *guest) {
	r.change(func() {
		r.guests = slices.DeleteFunc(r.guests, func(g *guest) bool { return g == leaver })
		leaver.loop = nil
	})
	r.harbour.sweep(r)
}

func (r *room) allReady() bool {
	seats := r.lineUp()
	waitsFor := func(s seat) bool { return s.guest != nil && !s.guest.ready }
	return len(seats) > 0 && !r.shut && !slices.ContainsFunc(seats, waitsFor)
}

// unready asks everybody again, as what they agreed to has changed.
func (r *room) unready() {
	for _, g := range r.guests {
		g.ready = false
	}
}

// series returns the wins so far. They stand while the boats, the mode and the best of N are the same.
func (r *room) series(seats []seat) ending.Series {
	if last := r.race; last != nil && last.terms == r.terms() && slices.Equal(last.Rowers, rowersOf(seats)) {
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

func (r *room) start() {
	seats := r.lineUp()
	next, err := newRace(r.setup, seats, r.guests, r.series(seats))
	r.unready()
	if r.failed = err; err != nil {
		return
	}
	r.race, next.terms = next, r.terms()
	if played := r.harbour.options.Chart; played != nil {
		next.coach = played.NewCoach()
	}
	r.harbour.races.Go(func() {
		defer r.contain(next)
		r.conduct(next)
		r.harbour.sweep(r)
		r.harbour.file(r.name, next)
	})
}

func (r *room) nextSea() {
	if r.harbour.options.Chart == nil {
		r.setup = play.NextSea(r.setup)
	}
}

// contain keeps a panic in one race from ending every other room.
func (r *room) contain(broken *race) {
	if problem := recover(); problem != nil {
		r.change(func() {
			broken.stopped, r.failed = true, errBrokeDown
			r.nextSea() // as the same sea might break it again
		})
		r.harbour.sweep(r)
		r.harbour.office.Lock()
		defer r.harbour.office.Unlock()
		r.harbour.options.Log(fmt.Sprintf("a round in room %q broke down: %v\n%s", r.name, problem, debug.Stack()))
	}
}

// conduct keeps a race in time until it stops.
func (r *room) conduct(running *race) {
	clock := r.harbour.options.Clock
	pacer := screen.NewPacer(clock, play.TickTime)
	// With the ticks between the beats, waking a little late does not change how many are due.
	pacer.RestartAt(r.harbour.lastBeat().Add(-play.TickTime / 2))
	for goesOn := true; goesOn; {
		<-clock.After(r.harbour.lastBeat().Add(beatTime).Sub(clock.Now()))
		goesOn = r.advance(running, pacer)
	}
}

func (r *room) advance(running *race, pacer *screen.Pacer) (goesOn bool) {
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
