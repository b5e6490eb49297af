package bots

import (
	"math"

	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/sim"
)

// berth is the open water, in units, that a route leaves beside an obstacle.
const berth = 1.0

// crawlSpeed, in units/s, is as good as lying still.
const crawlSpeed = 2.0

// slipShare is how hard it steers against sliding sideways, in 1/cruise speed.
const slipShare = 0.6

// rowTo returns the order that brings the boat to a point, round whatever is in the way.
func (s situation) rowTo(goal physics.Vec) order {
	way := s.wayTo(goal)
	side := way.Right()
	slip := s.boat.Velocity.Dot(side) / max(s.Rules.Boat.CruiseSpeed, 1)
	heading := nearestHeading(way.Sub(side.Scale(slipShare * slip)))

	points := pointsBetween(s.boat.Heading, heading)
	forward := s.boat.Velocity.Dot(s.boat.Heading.Vec())
	switch {
	case points > sim.Headings*3/8:
		return order{heading, sim.Astern}
	case points > sim.Headings/4, forward > s.skill.paceShare*s.Rules.Boat.CruiseSpeed:
		return order{heading, sim.Rest}
	default:
		return order{heading, sim.Ahead}
	}
}

// wayTo returns the direction of the goal, or else of the nearer side of the
// first obstacle on the way.
func (s situation) wayTo(goal physics.Vec) physics.Vec {
	offset := goal.Sub(s.boat.Position)
	straight, free := offset.Unit(), offset.Len()-s.Rules.Boat.Radius
	way := straight
	consider := func(obstacle sim.Circle) {
		centre := obstacle.Centre.Sub(s.boat.Position)
		along, across := centre.Dot(straight), centre.Dot(straight.Right())
		reach := obstacle.Radius + s.Rules.Boat.Radius + berth
		if 0 < along && along < free && math.Abs(across) < reach {
			free, way = along, s.tangent(centre, reach, across)
		}
	}
	if goal != s.Ship.Centre {
		consider(s.Ship)
	}
	if !s.skill.ignoresReefs || s.boat.Velocity.Len() < crawlSpeed {
		for _, reef := range s.Reefs {
			consider(reef)
		}
	}
	for _, berg := range s.Icebergs {
		soon := berg.Centre.Add(berg.Velocity.Scale(foresightSeconds))
		consider(sim.Circle{Centre: soon, Radius: berg.Radius + berth})
	}
	for _, raft := range s.Rafts {
		if goal != raft.Centre {
			consider(raft.Circle)
		}
	}
	// A rival that stands still is in the way; one that moves will be gone.
	if s.rival.State != sim.Sunk && s.rival.Velocity.Len() < crawlSpeed {
		consider(sim.Circle{Centre: s.rival.Position, Radius: s.Rules.Boat.Radius})
	}
	return way
}

// tangent returns the direction that grazes a circle, passing to port of one
// that lies to starboard (across is positive), and the other way about.
func (s situation) tangent(centre physics.Vec, radius, across float64) physics.Vec {
	sin := min(radius/centre.Len(), 1)
	cos := math.Sqrt(1 - float64(sin*sin))
	if across > 0 || across == 0 && favouriteTurn(s.player) == sim.Port {
		sin = -sin
	}
	toward := centre.Unit()
	return toward.Scale(cos).Add(toward.Right().Scale(sin))
}
