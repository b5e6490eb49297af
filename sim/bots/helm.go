package bots

import (
	"iter"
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
	// An opponent that stands still is in the way; one that moves will be gone.
	if s.opponent.State != sim.Sunk && s.opponent.Velocity.Len() < crawlSpeed {
		consider(sim.Circle{Centre: s.opponent.Position, Radius: s.Rules.Boat.Radius})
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

// A rehearsal holds an order for the bot's reaction time and this much longer.
const (
	foresightSeconds = 0.7
	rehearsalMargin  = 0.3 // units, for what the rough model misses
	iceMargin        = 0.8 // likewise, as ice may bounce
)

// maxSwerve is how many points it will steer off its way before it slows down.
const maxSwerve = 3

// avoidReefs returns the wish if it is safe, or else the safe order most like
// it. Where nothing is safe it takes the softest blow.
func (s situation) avoidReefs(wish order) order {
	if s.skill.ignoresReefs || s.boat.State != sim.Afloat {
		return wish
	}
	best, softest := wish, math.Inf(1)
	for o := range s.alternatives(wish) {
		if hit := s.rehearse(o); hit < softest {
			best, softest = o, hit
		}
		if softest == 0 {
			break
		}
	}
	return best
}

// alternatives yields the wish and then the other orders, best first: swerve,
// then coast, then back off. A boat that lies still may not coast, since that
// is always safe and it would do so for ever.
func (s situation) alternatives(wish order) iter.Seq[order] {
	sense := favouriteTurn(s.player)
	coast := sim.Rest
	if s.boat.Velocity.Len() < crawlSpeed {
		coast = sim.Astern
	}
	return func(yield func(order) bool) {
		for _, tier := range []struct {
			oars   sim.Oars
			swerve int
		}{{wish.oars, maxSwerve}, {coast, maxSwerve}, {sim.Astern, halfCircle}, {sim.Ahead, halfCircle}} {
			one, other := wish.heading, wish.heading
			for range tier.swerve + 1 {
				if !yield(order{one, tier.oars}) || !yield(order{other, tier.oars}) {
					return
				}
				one, other = one.Turned(sense), other.Turned(-sense)
			}
		}
	}
}

// rehearse follows an order in a rough model of the boat, one turn at a time,
// and returns the speed at which it strikes a reef or ice, or 0 if it stays clear.
func (s situation) rehearse(o order) float64 {
	rules := &s.Rules.Boat
	stepSeconds := max(rules.TurnSeconds, 0.1)
	load := float64(float64(s.boat.Aboard) * s.Rules.Passengers.MediumMass)
	response := stepSeconds * rules.Mass / (rules.Mass + load)
	keelGrip := min(float64(rules.KeelDragPerSecond*response), 1)
	sideGrip := min(float64(rules.SideDragPerSecond*response), 1)
	speed := rules.CruiseSpeed * float64(o.oars)
	if o.oars == sim.Astern {
		speed *= rules.AsternShare
	}

	position, velocity, heading := s.boat.Position, s.boat.Velocity, s.boat.Heading
	for step := range int((s.skill.reactionSeconds + foresightSeconds) / stepSeconds) {
		keel := heading.Vec()
		lag, side := keel.Scale(speed).Add(s.Current).Sub(velocity), keel.Right()
		velocity = velocity.Add(keel.Scale(lag.Dot(keel) * keelGrip)).Add(side.Scale(lag.Dot(side) * sideGrip))
		position = position.Add(velocity.Scale(stepSeconds))
		heading = heading.Turned(turnToward(heading, o.heading, favouriteTurn(s.player)))
		for _, reef := range s.Reefs {
			offset := reef.Centre.Sub(position)
			if strikes(offset, velocity, reef.Radius+rules.Radius+rehearsalMargin) {
				return velocity.Dot(offset.Unit())
			}
		}
		for _, berg := range s.Icebergs {
			offset := berg.Centre.Add(berg.Velocity.Scale(float64(step+1) * stepSeconds)).Sub(position)
			if closing := velocity.Sub(berg.Velocity); strikes(offset, closing, berg.Radius+rules.Radius+iceMargin) {
				return closing.Dot(offset.Unit())
			}
		}
	}
	return 0
}

// strikes reports whether a boat closes on something that is within reach.
func strikes(offset, velocity physics.Vec, reach float64) bool {
	return offset.Dot(offset) < reach*reach && velocity.Dot(offset) > 0
}

const halfCircle = sim.Headings / 2

func nearestHeading(direction physics.Vec) sim.Heading {
	nearest, best := sim.North, math.Inf(-1)
	for heading := range sim.Heading(sim.Headings) {
		if alignment := heading.Vec().Dot(direction); alignment > best {
			nearest, best = heading, alignment
		}
	}
	return nearest
}

func pointsClockwise(from, to sim.Heading) int { return int(to-from+sim.Headings) % sim.Headings }

func pointsBetween(a, b sim.Heading) int { return min(pointsClockwise(a, b), pointsClockwise(b, a)) }

// turnToward returns the shorter way round, or favourite if there is none.
func turnToward(from, to sim.Heading, favourite sim.Turn) sim.Turn {
	switch points := pointsClockwise(from, to); {
	case points == 0:
		return sim.Straight
	case points == halfCircle:
		return favourite
	case points < halfCircle:
		return sim.Starboard
	default:
		return sim.Port
	}
}
