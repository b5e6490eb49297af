package balance

import (
	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/bots"
)

// stages is how many equal parts of a round are compared for liveliness.
const stages = 3

// round is the story of one round, in numbers.
type round struct {
	seed        uint64
	levels      [2]bots.Level
	boats       [2]boatLog
	leader      sim.Player // the latest; in the end the winner, if decided
	decided     bool
	leadChanges int
	pickUps     [stages]int
	lastAtSea   int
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

// play pits two bots against each other, exactly as `castaways snapshot` would.
func play(world *sim.World, seed uint64, levels [2]bots.Level) round {
	r := round{seed: seed, levels: levels}
	west, east := bots.New(levels[sim.Player1], sim.Player1, seed), bots.New(levels[sim.Player2], sim.Player2, seed)
	var view sim.View
	for world.View(&view); !view.Over(); {
		world.Step(sim.Commands{west.Command(&view), east.Command(&view)})
		world.View(&view)
		r.follow(&view)
	}
	return r
}

// follow takes in the view of one more tick.
func (r *round) follow(view *sim.View) {
	for i := len(view.Events) - 1; i >= 0 && view.Events[i].Tick == view.Tick; i-- {
		r.note(view.Events[i], view)
	}
	for player := range r.boats {
		r.boats[player].follow(&view.Boats[player], view)
	}
	leader, decided := view.Leader()
	// One pick-up ahead is no lead: early on, that changes hands every second.
	if gap := view.Boats[leader].Score - view.Boats[leader.Rival()].Score; decided && gap > view.Rules.Rescue.PickUpPoints {
		if r.decided && leader != r.leader {
			r.leadChanges++
		}
		r.leader, r.decided = leader, true
	}
	if view.Over() {
		r.leader, r.decided, r.lastAtSea = leader, decided, len(view.Passengers)
	}
}

func (r *round) note(event sim.Event, view *sim.View) {
	log := &r.boats[event.Player]
	switch event.Kind {
	case sim.PickedUp:
		r.pickUps[(event.Tick-1)*stages/(view.Tick+view.TicksLeft())]++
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
	idle := boat.State == sim.Sunk || boat.Aboard == 0 && len(view.Passengers) == 0
	if idle || boat.Position.Sub(log.spot).Len() > 2*view.Rules.Boat.Radius {
		log.spot, log.progressAt = boat.Position, view.Tick
	}
	log.longestStuck = max(log.longestStuck, view.Tick-log.progressAt)
}

func (r *round) wonBy(player sim.Player) bool { return r.decided && r.leader == player }

// seatOf returns a level's seat, or the first if it has both.
func (r *round) seatOf(level bots.Level) sim.Player {
	if r.levels[sim.Player1] == level {
		return sim.Player1
	}
	return sim.Player2
}

// margin is the winner's lead, as a share of the winner's score.
func (r *round) margin() float64 {
	high, low := r.boats[r.leader].score, r.boats[r.leader.Rival()].score
	return float64(high-low) / float64(max(high, 1))
}
