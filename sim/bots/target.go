package bots

import (
	"math"

	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/sim"
)

// What a choice of passenger is weighed by, in seconds of rowing.
const (
	aboutTurnSeconds = 1.6 // to stop, turn round and gather way again
	loyaltySeconds   = 0.2 // in favour of the present target, against dithering
	contestSeconds   = 1.0 // against one whom the opponent would reach first
	reefSeconds      = 1.0 // against one who drifts close to a reef
	maxLeadSeconds   = 1.5 // the chain makes a longer forecast worthless
	habitSeconds     = 1.0 // against one whom a habit would pass by
	shadowShare      = 0.4 // how much the distance from its opponent counts for a shadow
	nextShare        = 0.7 // how much the pick-up after this one counts
)

// bestPassenger returns whom to fetch, and where to meet them.
func (s situation) bestPassenger(present sim.PassengerID) (id sim.PassengerID, meeting physics.Vec, ok bool) {
	best, pace, bow := math.Inf(1), s.pace(), s.boat.Heading.Vec()
	meeting = s.Ship.Centre
	for i := range s.Passengers {
		p := &s.Passengers[i]
		offset := p.Position.Sub(s.boat.Position)
		if reach := float64((best + loyaltySeconds) * pace); offset.Dot(offset) > reach*reach {
			continue // too far to win, whatever else speaks for them
		}
		seconds := rowingSeconds(offset, bow, pace)
		position := s.forecast(p, seconds)
		if !s.isWorthFetching(position) {
			continue
		}
		cost := seconds + s.drawbacks(p, position, seconds)
		if p.ID == present {
			cost -= loyaltySeconds
		}
		if cost < best {
			best, id, meeting, ok = cost, p.ID, position, true
		}
	}
	return id, meeting, ok
}

// rowingSeconds estimates the time to cover an offset, starting along bow.
func rowingSeconds(offset, bow physics.Vec, pace float64) float64 {
	distance := offset.Len()
	if distance == 0 {
		return 0
	}
	turning := 1 - offset.Dot(bow)/distance // 0 dead ahead, 2 dead astern
	return distance/pace + float64(turning*(aboutTurnSeconds/2))
}

func (s situation) forecast(p *sim.Passenger, seconds float64) physics.Vec {
	if !s.skill.leadsTarget {
		return p.Position
	}
	return p.Position.Add(p.Velocity.Scale(min(float64(0.8*seconds), maxLeadSeconds)))
}

func (s situation) isWorthFetching(position physics.Vec) bool {
	size := s.Rules.Sea.Size()
	switch {
	case position.X < 0 || position.Y < 0 || position.X > size.X || position.Y > size.Y:
		return false // they will be gone
	case s.skill.homeRange > 0:
		return position.Sub(s.Ship.Centre).Len() < s.skill.homeRange
	case s.skill.onlySpilled:
		return position.Sub(s.opponent.Position).Len() < 5*s.Rules.Boat.Radius
	}
	return true
}

// drawbacks is what speaks against a passenger, besides the time to get there.
func (s situation) drawbacks(p *sim.Passenger, position physics.Vec, seconds float64) (cost float64) {
	if !s.skill.ignoresReefs && s.isNearReef(position) {
		cost += reefSeconds
	}
	if s.skill.shunsHome > 0 && position.Sub(s.Ship.Centre).Len() < s.skill.shunsHome {
		cost += habitSeconds
	}
	if s.skill.shadows && s.opponent.State != sim.Sunk {
		cost += float64(shadowShare * position.Sub(s.opponent.Position).Len() / s.pace())
	}
	for _, berg := range s.Icebergs {
		if position.Sub(berg.Centre).Len() < berg.Radius+float64(2*s.Rules.Boat.Radius) {
			cost += reefSeconds
		}
	}
	if !s.skill.plansAhead {
		return cost
	}
	opponent := s.opponent
	hasRoom := opponent.State == sim.Afloat && opponent.Aboard < s.Rules.Boat.Capacity
	if hasRoom && rowingSeconds(position.Sub(opponent.Position), opponent.Heading.Vec(), s.pace()) < seconds {
		cost += contestSeconds
	}
	return cost + float64(nextShare*s.secondsOnward(p, position, seconds))
}

func (s situation) isNearReef(position physics.Vec) bool {
	for _, reef := range s.Reefs {
		offset, reach := position.Sub(reef.Centre), reef.Radius+s.Rules.Boat.Radius
		if offset.Dot(offset) < reach*reach {
			return true
		}
	}
	return false
}

// secondsOnward estimates the leg after a pick-up: to the next passenger, and
// more and more toward home as the boat fills.
func (s situation) secondsOnward(first *sim.Passenger, from physics.Vec, seconds float64) float64 {
	pace, bow := s.pace(), from.Sub(s.boat.Position).Unit()
	seatsLeft := s.Rules.Boat.Capacity - s.boat.Aboard
	home := rowingSeconds(s.Ship.Centre.Sub(from), bow, pace) / float64(max(seatsLeft, 1))
	if seatsLeft <= 1 {
		return home
	}
	next := 3 * aboutTurnSeconds
	for i := range s.Passengers {
		p := &s.Passengers[i]
		offset := s.forecast(p, seconds).Sub(from)
		if reach := float64(next * pace); p != first && offset.Dot(offset) < reach*reach {
			next = min(next, rowingSeconds(offset, bow, pace))
		}
	}
	return next + home
}
