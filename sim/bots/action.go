package bots

import (
	"math"

	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/sim"
)

// Distances between two boats' centres, in units.
const (
	strikeRange = 11.0 // a sprint from here ends in the other boat
	dangerRange = 9.0  // a boat that heads this way from here may ram
)

// sprintRange is the least distance, in units, that is worth a sprint.
const sprintRange = 7.0

// wantsAction reports whether to tap the fifth key, which is ready.
func (b *Bot) wantsAction(s situation) bool {
	if s.Mode.Traits().FifthKey == sim.Anchor {
		return s.boat.Anchored != (s.boat.Aboard > 0 && s.gapToShip(s.boat.Position) < s.Rules.Rescue.UnloadRange)
	}
	if s.boat.State != sim.Afloat || s.skill.sprintShare == 0 {
		return false
	}
	// Shares are of chances that last about a second, however many decisions that takes.
	takes := func(share float64) bool { return share == 1 || b.chance.Float64() < 3*share*s.skill.reactionSeconds }
	offset := b.errand.place.Sub(s.boat.Position)
	underWay := b.order.oars == sim.Ahead || b.order.oars == sim.Rest && s.isAtPace()
	onCourse := underWay && b.order.heading == s.boat.Heading
	switch {
	case s.isAboutToBeRammed():
		return takes(s.skill.dodgeShare) && s.isSprintSafe()
	case b.errand.kind == ramming:
		return offset.Len() < strikeRange && s.wouldStrike(offset) && s.isSprintSafe()
	case b.errand.kind == waiting, s.isHunted(), !onCourse, offset.Len() < sprintRange+b.errand.brakingUnits():
		return false
	}
	return s.wouldStrike(offset.Scale(0.5)) && takes(s.skill.sprintShare) && s.isSprintSafe()
}

// brakingUnits is the room to leave for an errand that ends with a stop.
func (e errand) brakingUnits() float64 {
	if e.kind == fetching {
		return 0
	}
	return 6
}

func (s situation) isAtPace() bool {
	return s.boat.Velocity.Len() > s.skill.paceShare*s.Rules.Boat.CruiseSpeed
}

// wouldStrike reports whether the bow points within a boat's width of an offset.
func (s situation) wouldStrike(offset physics.Vec) bool {
	bow := s.boat.Heading.Vec()
	across, width := offset.Dot(bow.Right()), 1.2*s.Rules.Boat.Radius
	return offset.Dot(bow) > 0 && -width < across && across < width
}

// isHunted reports whether a sprint is better kept for a dodge.
func (s situation) isHunted() bool {
	offset := s.boat.Position.Sub(s.opponent.Position)
	worthIt := s.boat.Captain || s.boat.Aboard >= chaseFromLoad
	return s.skill.dodgeShare > 0 && !s.Friendly && !s.boat.Safe && worthIt &&
		offset.Len() < 2*dangerRange && s.opponent.Heading.Vec().Dot(offset.Unit()) > 0.7
}

func (s situation) isAboutToBeRammed() bool {
	offset := s.boat.Position.Sub(s.opponent.Position)
	if s.Friendly || s.boat.Safe || s.boat.Aboard < 2 && !s.boat.Captain || offset.Len() > dangerRange {
		return false
	}
	const cos30 = 0.87
	closing := s.opponent.Velocity.Sub(s.boat.Velocity).Dot(offset.Unit())
	return s.opponent.Heading.Vec().Dot(offset.Unit()) > cos30 && closing > s.Rules.Hazards.RamSpeed
}

// isSprintSafe rehearses a sprint, and the glide after it.
func (s situation) isSprintSafe() bool {
	if s.skill.ignoresReefs {
		return true
	}
	gale, bow := &s.Rules.Gale, s.boat.Heading.Vec()
	sprinter := *s.boat
	sprinter.Velocity = bow.Scale(gale.SprintSpeed)
	s.boat = &sprinter
	if s.rehearse(order{sprinter.Heading, sim.Ahead}) > 0 {
		return false
	}
	sprinter.Position = sprinter.Position.Add(sprinter.Velocity.Scale(gale.SprintSeconds / 2))
	return s.rehearse(order{sprinter.Heading, sim.Rest}) == 0
}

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
	opponent, offset := s.opponent, s.opponent.Position.Sub(s.boat.Position)
	tempting := s.skill.ramsFromLoad > 0 && opponent.Aboard >= s.skill.ramsFromLoad
	if !isExposed(opponent) || !tempting || offset.Len() > s.skill.ramRange {
		return physics.Vec{}, false
	}
	meeting := s.intercept(opponent, s.pace())
	line := meeting.Sub(s.boat.Position).Unit()
	const cos50 = 0.64
	sideOn := math.Abs(line.Dot(opponent.Heading.Vec())) < cos50
	linedUp := sideOn && s.boat.Velocity.Dot(line) > s.Rules.Hazards.RamSpeed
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
