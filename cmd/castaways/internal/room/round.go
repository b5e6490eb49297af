package room

import (
	"errors"
	"runtime/debug"
	"slices"

	"github.com/castaways/castaways/cmd/castaways/internal/match"
	"github.com/castaways/castaways/cmd/internal/sea/replays"
	"github.com/castaways/castaways/cmd/internal/tui/screen"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/bots"
)

var errBrokeDown = errors.New("the round broke down")

// sharedRound is a round in a room, and which guests row in it.
// The room's mutex guards it.
type sharedRound struct {
	*match.Round
	*meeting
	away      [sim.MaxBoats]bool // a rival rows for the seat's guest
	standIns  int                // how often one has been seated
	attended  sim.Tick           // when it was last of use to a guest
	calledOff bool
	stopped   bool
	outcome   *match.Outcome // nil unless it was played to its end
	players   []Player       // once it has stopped
}

// start begins a round, on a goroutine of its own.
func (r *room) start(seats []seat) {
	plan, met := r.plan, r.meetingOf(seats)
	plan.Seats = matchSeats(seats)
	started, err := match.Start(plan, met.series)
	r.unready()
	r.recalls, r.waited, r.failed = 0, 0, err
	if err != nil {
		return
	}
	started.RecordIn(replays.Folder{Path: r.registry.options.Folder, MaxRounds: maxReplays, MaxBytes: maxReplayBytes})
	r.meet(met, seats)
	next := &sharedRound{Round: started, meeting: met}
	r.round = next
	r.registry.rounds.Go(func() {
		defer r.registry.report(r.name, next)
		defer r.registry.tidy(r)
		defer r.recoverFrom(next)
		r.keepTime(next)
	})
}

// recoverFrom keeps a panic in one round from ending every other room.
func (r *room) recoverFrom(broken *sharedRound) {
	if problem := recover(); problem != nil {
		r.change(func() {
			broken.stopped, r.failed = true, errBrokeDown
			r.plan = r.plan.Rematch() // as the same sea might break it again
		})
		r.registry.reporting.Lock()
		defer r.registry.reporting.Unlock()
		r.registry.options.Logf("a round in %s broke down: %v\n%s", r.registry.Label(r.name), problem, debug.Stack())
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
	rows := func(s seat) bool { return s.guest != nil && !s.guest.gone() }
	waits := func(g *guest) bool { return g.people() > 0 && !running.has(g) }
	if slices.ContainsFunc(running.seats, rows) && !slices.ContainsFunc(r.guests, waits) { // or else it takes a key
		running.attended = running.View().Tick
	}
	abandoned := running.View().Tick-running.attended > sim.Ticks(AbandonTime.Seconds())
	if running.Over() || abandoned || running.calledOff || r.shut {
		running.stop()
		r.plan = r.plan.Rematch()
		r.sailOn(running.outcome)
		r.takeTurns(running)
	}
	r.wakeAll()
	return !running.stopped
}

func (s *sharedRound) stop() {
	s.stopped = true
	if !s.Over() {
		return
	}
	s.outcome = new(s.Outcome())
	s.series = s.outcome.Series
	for boat, seat := range s.seats {
		s.players = append(s.players, Player{seat.Name, s.View().Boats[boat].Score, seat.guest == nil || s.away[boat]})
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

// mayCallOff reports whether a guest may end the round for everybody. Few may if another
// has a seat, even one who has gone, but a round without a clock must have a way out.
func (s *sharedRound) mayCallOff(g *guest) bool {
	another := slices.ContainsFunc(s.seats, func(other seat) bool { return other.guest != nil && other.guest != g })
	untimed := s.Plan.Setup.Chart != nil && s.Plan.Setup.Chart.Untimed
	return g.isHost || s.has(g) && (!another || untimed)
}

// reseat has rivals row for those who have gone. Whoever is back takes the oars with their next frame.
func (s *sharedRound) reseat(standIn bots.Level) {
	for boat, seat := range s.seats {
		gone := seat.guest != nil && seat.guest.gone()
		if gone && !s.away[boat] {
			s.standIns++
			s.SeatRival(sim.Player(boat), standIn)
		}
		s.away[boat] = gone
	}
}
