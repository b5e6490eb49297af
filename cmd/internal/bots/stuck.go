package bots

import (
	"golang.org/x/exp/rand"

	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/sim"
)

// A boat is stuck when it has had work to do for a while, yet is still close to
// where it was. It then rows off on a whim, which ends any shoving match.
const (
	stuckRange  = 4.0 // units
	stuckTicks  = 3 * sim.TicksPerSecond
	escapeTicks = 3 * sim.TicksPerSecond / 2
)

// progress watches for a boat that is getting nowhere.
type progress struct {
	place       physics.Vec
	since       sim.Tick
	escape      sim.Heading
	escapeUntil sim.Tick
}

// unstick returns the wish, unless the boat is stuck.
func (p *progress) unstick(s situation, wish order, chance *rand.Rand) order {
	excused := s.boat.State != sim.Afloat || s.isResting() || len(s.Passengers)+s.boat.Aboard == 0
	if excused || s.boat.Position.Sub(p.place).Len() > stuckRange {
		p.place, p.since = s.boat.Position, s.Tick
	}
	if s.Tick-p.since > stuckTicks {
		p.escape = s.boat.Heading
		for range sim.Headings/4 + chance.Intn(halfCircle+1) {
			p.escape = p.escape.Turned(favouriteTurn(s.player))
		}
		p.since, p.escapeUntil = s.Tick, s.Tick+escapeTicks
	}
	if s.Tick < p.escapeUntil {
		return order{p.escape, sim.Ahead}
	}
	return wish
}
