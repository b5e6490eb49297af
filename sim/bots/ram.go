package bots

import (
	"math"

	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/sim"
)

// chaseFromLoad is the fewest people for whom a boat is worth a chase.
const chaseFromLoad = 3

// ramPoint returns where to strike another boat, if that is worth a try.
func (s situation) ramPoint() (physics.Vec, bool) {
	if s.Friendly || s.isLoaded() || s.isLate() {
		return physics.Vec{}, false
	}
	if s.Mode.Traits().FifthKey == sim.Sprint && s.skill.chaseRange > 0 {
		if meeting, ok := s.chase(); ok {
			return meeting, true
		}
	}
	rival, offset := s.rival, s.rival.Position.Sub(s.boat.Position)
	tempting := s.skill.ramsFromLoad > 0 && rival.Aboard >= s.skill.ramsFromLoad
	if !isExposed(rival) || !tempting || offset.Len() > s.skill.ramRange {
		return physics.Vec{}, false
	}
	meeting := s.intercept(rival, s.pace())
	line := meeting.Sub(s.boat.Position).Unit()
	const cos50 = 0.64
	linedUp := s.boat.Velocity.Dot(line) > s.Rules.Hazards.RamSpeed && math.Abs(line.Dot(rival.Heading.Vec())) < cos50
	return meeting, linedUp || s.skill.onlySpilled
}

// chase picks the boat that a sprint would catch soonest. The captain is worth a longer chase.
func (s situation) chase() (meeting physics.Vec, ok bool) {
	soonest := math.Inf(1)
	recharge := float64((1 - s.boat.Charge) * s.Rules.Gale.RechargeSeconds)
	for i := range s.Boats {
		other := &s.Boats[i]
		if other == s.boat || !isExposed(other) || other.Aboard < chaseFromLoad && !other.Captain {
			continue
		}
		point := s.intercept(other, s.Rules.Gale.SprintSpeed)
		seconds, patience := s.secondsTo(point), s.skill.chaseRange/s.pace()
		if other.Captain {
			patience *= 2
		}
		if ready := s.boat.Sprinting || recharge < seconds; ready && seconds < min(patience, soonest) {
			soonest, meeting, ok = seconds, point, true
		}
	}
	return meeting, ok
}

func isExposed(boat *sim.Boat) bool {
	return !boat.Safe && (boat.State == sim.Afloat || boat.State == sim.Aground)
}

// intercept returns where another boat will be when this one gets there at a speed.
func (s situation) intercept(other *sim.Boat, speed float64) physics.Vec {
	gap := other.Position.Sub(s.boat.Position).Len() - float64(2*s.Rules.Boat.Radius)
	return other.Position.Add(other.Velocity.Scale(min(gap/max(speed, 0.1), maxLeadSeconds)))
}
