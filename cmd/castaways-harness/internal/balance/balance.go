// Package balance plays bots against bots, to see whether the rules and the
// rivals make a good game.
package balance

import (
	"fmt"
	"slices"

	"github.com/castaways/castaways/cmd/castaways-harness/internal/check"
	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/bots"
	"github.com/castaways/castaways/sim/round"
)

const method = `Each pairing plays %d rounds, a new seed each, and changes seats every round.
In brackets is the %g%% confidence interval. A verdict is "unsure" while that
reaches across a limit: more --rounds will settle it.`

// Suite returns the pairings that suit a setup's mode or chart, each for some rounds.
func Suite(setup sim.Setup, rounds int) check.Suite {
	s := check.Suite{Name: "balance", Method: fmt.Sprintf(method, rounds, 100*confidence)}
	for _, p := range pairings(setup) {
		s.Checks = append(s.Checks, check.Check{
			Name:  p.name,
			About: p.about,
			Jobs:  rounds,
			Run:   func(t *check.Trial) { p.try(t, setup, rounds) },
		})
	}
	return s
}

func (p pairing) try(t *check.Trial, setup sim.Setup, rounds int) {
	played := make([]roundLog, rounds)
	allPlayed := t.Each(rounds, func(i int, seed uint64) (err error) {
		seeded := setup
		seeded.Seed = seed
		if played[i], _, err = play(seeded, p.seated(seed)); err != nil {
			return fmt.Errorf("seed %d: %w", seed, err)
		}
		return nil
	})
	if !allPlayed {
		return
	}
	for _, measure := range p.goals {
		t.Lines = append(t.Lines, measure(sample{p, &setup.Rules, played})...)
	}
}

// roundLog is what happened in one round, in numbers.
type roundLog struct {
	seed        uint64
	levels      lineup // in seat order
	boats       [sim.MaxBoats]boatLog
	leader      sim.Player // the latest; in the end the winner, if decided
	decided     bool
	leadChanges int
	pickUps     [3]int // in each third of the round

	earlyLeader    sim.Player // after two thirds of the round
	hasEarlyLeader bool

	lastAtSea  int
	endedEarly bool
	metQuota   bool
}

type boatLog struct {
	score, delivered int
	trips            int // times that it emptied at the ship
	crashes          int // including wrecks
	rammed           int
	longestStuck     sim.Tick

	spot       physics.Vec // where it was when it last got anywhere
	progressAt sim.Tick
}

// play pits bots against each other, exactly as `castaways snapshot` would. It returns the last view too.
func play(setup sim.Setup, levels lineup) (roundLog, *sim.View, error) {
	setup.Boats = len(levels)
	var pilots []round.Pilot
	for player, level := range levels {
		pilots = append(pilots, bots.New(level, sim.Player(player), setup.Seed))
	}
	running, err := round.New(setup, pilots...)
	if err != nil {
		return roundLog{}, nil, err
	}
	log := roundLog{seed: setup.Seed, levels: levels}
	running.Watch(&log)
	end := running.Finish()
	return log, end, nil
}

// Observe takes in one more tick.
func (r *roundLog) Observe(step round.Step) {
	view := step.View
	for _, event := range step.Events {
		r.note(event, view)
	}
	for player := range view.Boats {
		r.boats[player].follow(&view.Boats[player], view)
	}
	leader, decided := view.Leader()
	// One pick-up ahead is no lead: early on, that changes hands every second.
	if decided && r.lead(leader) > view.Rules.Rescue.PickUpPoints {
		if r.decided && leader != r.leader {
			r.leadChanges++
		}
		r.leader, r.decided = leader, true
	}
	if view.Tick == (view.Tick+view.TicksLeft())*2/3 {
		r.earlyLeader, r.hasEarlyLeader = leader, decided
	}
	if view.Over() {
		score, _ := view.Totals()
		r.leader, r.decided, r.lastAtSea = leader, decided, len(view.Passengers)
		r.endedEarly, r.metQuota = view.EndedEarly, score >= view.Quota()
	}
}

// lead returns by how many points a player is ahead of the best of the others.
func (r *roundLog) lead(player sim.Player) int {
	best := 0
	for other := range r.boats {
		if sim.Player(other) != player {
			best = max(best, r.boats[other].score)
		}
	}
	return r.boats[player].score - best
}

// total adds up a count over all boats.
func (r *roundLog) total(count func(*boatLog) int) (sum float64) {
	for i := range r.boats {
		sum += float64(count(&r.boats[i]))
	}
	return sum
}

func (r *roundLog) note(event sim.Event, view *sim.View) {
	log := &r.boats[event.Player]
	switch event.Kind {
	case sim.PickedUp:
		r.pickUps[(event.Tick-1)*3/(view.Tick+view.TicksLeft())]++
		log.progressAt = event.Tick
	case sim.Delivered:
		if view.Boats[event.Player].Aboard == 0 {
			log.trips++
		}
		log.progressAt = event.Tick
	case sim.Crashed, sim.Wrecked:
		log.crashes++
	case sim.Rammed:
		log.rammed++
	}
}

// follow counts a boat as stuck while it stays within its own length of one
// spot, and neither picks up nor delivers, although there is work to do.
func (log *boatLog) follow(boat *sim.Boat, view *sim.View) {
	log.score, log.delivered = boat.Score, boat.Delivered
	keepsCaptain := boat.Captain && !view.Running(sim.Finale)
	idle := boat.State == sim.Sunk || keepsCaptain || boat.Aboard == 0 && len(view.Passengers) == 0
	if idle || boat.Position.Sub(log.spot).Len() > 2*view.Rules.Boat.Radius {
		log.spot, log.progressAt = boat.Position, view.Tick
	}
	log.longestStuck = max(log.longestStuck, view.Tick-log.progressAt)
}

func (r *roundLog) wonBy(player sim.Player) bool { return r.decided && r.leader == player }

// seatOf returns a level's seat, or the first if it has several.
func (r *roundLog) seatOf(level bots.Level) sim.Player {
	return sim.Player(slices.Index(r.levels, level))
}

// margin is the winner's lead, as a share of the winner's score.
func (r *roundLog) margin() float64 {
	return float64(r.lead(r.leader)) / float64(max(r.boats[r.leader].score, 1))
}
