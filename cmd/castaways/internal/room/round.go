package room

import (
	"errors"
	"runtime/debug"
	"slices"

	"github.com/castaways/castaways/cmd/castaways/internal/match"
	"github.com/castaways/castaways/cmd/internal/tui/screen"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/bots"
)

var errBrokeDown = errors.New("the round broke down")

// sharedRound is a round in a room, and which guests row in it.
// The room's mutex guards it until it has stopped; after that it never changes.
type sharedRound struct {
	*match.Round
	log       *match.Log
	seats     []seat
	away      [sim.MaxBoats]bool // a rival rows for the seat's guest
	present   []*guest           // at the start, so none of them is somebody coming back
	attended  sim.Tick           // when there was last a guest in the room
	calledOff bool
	stopped   bool
	outcome   *match.Outcome // nil unless it was played to its end
}

// start begins a round, on a goroutine of its own.
func (r *room) start(seats []seat) {
	plan := r.plan
	plan.Seats = matchSeats(seats)
	started, err := match.Start(plan, r.series(seats))
	r.unready()
	r.recalls, r.failed = 0, err
	if err != nil {
		return
	}
	next := &sharedRound{Round: started, log: started.NewLog(), seats: seats, present: slices.Clone(r.guests)}
	r.round = next
	r.registry.rounds.Go(func() {
		defer r.recoverFrom(next)
		r.keepTime(next)
		r.registry.removeIfEmpty(r)
		r.registry.report(r.name, next)
	})
}

// series returns the wins so far. They stand while the players, the mode and the best of N are the same.
func (r *room) series(seats []seat) match.Series {
	samePlayer := func(a, b seat) bool { return a.Name == b.Name && a.Rival == b.Rival }
	switch last := r.round; {
	case last == nil, last.Plan.Setup.Mode != r.plan.Setup.Mode, last.Plan.BestOf != r.plan.BestOf,
		!slices.EqualFunc(last.seats, seats, samePlayer):
		return match.Series{BestOf: r.plan.BestOf}
	case last.outcome != nil:
		return last.outcome.Series
	default:
		return last.Series
	}
}

// recoverFrom keeps a panic in one round from ending every other room.
func (r *room) recoverFrom(broken *sharedRound) {
	if problem := recover(); problem != nil {
		r.change(func() {
			broken.stopped, r.failed = true, errBrokeDown
			r.plan = r.plan.Rematch() // as the same sea might break it again
		})
		r.registry.removeIfEmpty(r)
		r.registry.reporting.Lock()
		defer r.registry.reporting.Unlock()
		r.registry.options.Logf("a round in room %q broke down: %v\n%s", r.name, problem, debug.Stack())
	}
}

// keepTime plays a round at its proper speed until it stops.
func (r *room) keepTime(running *sharedRound) {
	clock := r.registry.options.Clock
	pacer := screen.NewPacer(clock, match.TickTime)
	// Ticks fall due half a tick before a frame, so waking a little late does not change how many are due.
	pacer.RestartAt(r.registry.lastFrame().Add(-match.TickTime / 2))
	for goesOn := true; goesOn; {
		<-clock.After(r.registry.lastFrame().Add(frameTime).Sub(clock.Now()))
		goesOn = r.advance(running, pacer)
	}
}

// advance plays the ticks that are due, and stops the round if it has ended.
func (r *room) advance(running *sharedRound, pacer *screen.Pacer) (goesOn bool) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	pacer.Run(running.Step)
	if len(r.guests) > 0 {
		running.attended = running.View().Tick
	}
	abandoned := running.View().Tick-running.attended > sim.Ticks(AbandonTime.Seconds())
	if running.Over() || abandoned || running.calledOff || r.shut {
		running.stop()
		r.plan = r.plan.Rematch()
		r.takeTurns(running)
	}
	r.wakeAll()
	return !running.stopped
}

func (s *sharedRound) stop() {
	s.stopped, s.present = true, nil
	if s.Over() {
		s.outcome = new(s.Outcome())
	}
}

// boatsOf returns the boats that a guest rows.
func (s *sharedRound) boatsOf(g *guest) (boats []sim.Player) {
	for boat, seat := range s.seats {
		if seat.guest == g && !s.away[boat] {
			boats = append(boats, sim.Player(boat))
		}
	}
	return boats
}

// belongsTo reports whether no other guest has a seat, not even one who has gone and may come back.
func (s *sharedRound) belongsTo(g *guest) bool {
	return !slices.ContainsFunc(s.seats, func(other seat) bool { return other.guest != nil && other.guest != g })
}

// reseat gives the boats of those who have gone to rivals. A new connection may well come
// before the old one is known to be dead, and then it gets them, if a key proves whose it is.
func (s *sharedRound) reseat(guests []*guest, standIn bots.Level) {
	for boat, seat := range s.seats {
		wasAway := s.away[boat]
		s.away[boat] = seat.guest != nil && (seat.guest.absent || !slices.Contains(guests, seat.guest))
		if s.away[boat] && !wasAway {
			s.SeatRival(sim.Player(boat), standIn)
		}
	}
	for _, g := range guests {
		if g.identity != "" {
			s.handBack(g)
		}
	}
}

// formerSelf returns who has gone, and may have come back as this guest. That is nil for most.
func (s *sharedRound) formerSelf(g *guest) *guest {
	if slices.Contains(s.present, g) || len(s.boatsOf(g)) > 0 {
		return nil
	}
	for boat, seat := range s.seats {
		if s.away[boat] && seat.guest.identity == g.identity {
			return seat.guest
		}
	}
	return nil
}

// handBack gives a guest the boats of their former self, if they have one.
func (s *sharedRound) handBack(back *guest) {
	gone := s.formerSelf(back)
	if gone == nil {
		return
	}
	back.paired, back.nicknames = gone.paired, [2]string{gone.name(0), gone.name(1)}
	for _, boat := range s.boatsOf(gone) {
		s.seats[boat].guest, s.away[boat] = back, false
	}
}

func (s *sharedRound) players() (players []Player) {
	for boat, seat := range s.seats {
		players = append(players, Player{seat.Name, s.View().Boats[boat].Score, seat.guest == nil || s.away[boat]})
	}
	return players
}
