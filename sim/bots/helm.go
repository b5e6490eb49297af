package bots

import (
	"iter"
	"math"

	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/sim"
)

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
