package bots

import (
	"math"

	"golang.org/x/exp/rand"

	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/sim"
)

// A boat is stuck when it has had work to do for a while, yet is still close to
// where it was. It then rows toward open water until it is well away, which
// ends any shoving match.
const (
	stuckRange  = 5.5 // units
	stuckTicks  = 3 * sim.TicksPerSecond
	escapeDraws = 6 // headings from which it picks
)

// progress watches for a boat that is getting nowhere.
type progress struct {
	place    physics.Vec
	since    sim.Tick
	escaping bool
	escape   sim.Heading
}

// unstick returns the wish, unless the boat is stuck.
func (p *progress) unstick(s situation, wish order, indulging bool, chance *rand.Rand) order {
	idle := len(s.Passengers)+s.boat.Aboard == 0
	excused := indulging || idle || s.boat.State == sim.Unloading || s.isResting() || s.isBoarding()
	if excused || s.boat.Position.Sub(p.place).Len() > stuckRange {
		*p = progress{place: s.boat.Position, since: s.Tick}
	}
	if s.Tick-p.since > stuckTicks {
		*p = progress{place: s.boat.Position, since: s.Tick, escaping: true, escape: s.wayOut(chance)}
	}
	if p.escaping {
		return order{p.escape, sim.Ahead}
	}
	return wish
}

// isBoarding reports whether people are climbing in from a raft.
func (s situation) isBoarding() bool {
	return len(s.Rafts) > 0 && s.pickedUpWithin(1)
}

// wayOut returns the most open of a few random headings. The best of all would
// be the same every time, and so would its failure.
func (s situation) wayOut(chance *rand.Rand) sim.Heading {
	best, widest := s.boat.Heading, math.Inf(-1)
	for range escapeDraws {
		heading := s.boat.Heading
		for range chance.Intn(sim.Headings) {
			heading = heading.Turned(favouriteTurn(s.player))
		}
		if room := s.roomAt(s.boat.Position.Add(heading.Vec().Scale(stuckRange))); room > widest {
			best, widest = heading, room
		}
	}
	return best
}

// roomAt returns the distance from a point to the nearest thing that stops a boat.
func (s situation) roomAt(point physics.Vec) float64 {
	size := s.Rules.Sea.Size()
	gap := func(c sim.Circle) float64 { return point.Sub(c.Centre).Len() - c.Radius }
	room := min(point.X, point.Y, size.X-point.X, size.Y-point.Y,
		gap(s.Ship), gap(sim.Circle{Centre: s.rival.Position, Radius: s.Rules.Boat.Radius}))
	for _, reef := range s.Reefs {
		room = min(room, gap(reef))
	}
	return room
}
