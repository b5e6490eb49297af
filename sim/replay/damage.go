package replay

import (
	"fmt"
	"slices"
	"strings"

	"github.com/castaways/castaways/sim"
)

// Limits on a sample, well above what a recorder writes.
const (
	maxTicksPerSample  = sim.TicksPerSecond
	maxThingsPerSample = 1000 // happenings, icebergs, rafts and captains
	maxCount           = 100  // of hull points, lives, people aboard, or per cent
)

// problemAfter says what would trip up the code that plays or draws a sample.
func (s *sample) problemAfter(earlier []sample) string {
	before := s
	if len(earlier) > 0 {
		before = &earlier[len(earlier)-1]
	}
	ticks := s.Tick - before.Tick
	badCommands := func(characters string) bool {
		return sim.Tick(len(characters)) != ticks || strings.Trim(characters, commandCharacters) != ""
	}
	switch {
	case len(earlier) == 0 && s.Tick != 0:
		return "it is not at tick 0"
	case len(earlier) > 0 && (ticks < 1 || ticks > maxTicksPerSample):
		return fmt.Sprintf("tick %d cannot follow tick %d", s.Tick, before.Tick)
	case len(s.Boats) != len(before.Boats) || len(s.Boats) > sim.MaxBoats:
		return "a recording has the same boats throughout, and at most four"
	case len(s.Commands) != len(s.Boats) || slices.ContainsFunc(s.Commands, badCommands):
		return "each boat needs one command, from 1 to 9 or from a to i, for each tick"
	}
	return s.problem()
}

func (s *sample) problem() string {
	c := &s.Passengers
	hasBoat := func(number int) bool { return 1 <= number && number <= len(s.Boats) }
	switch {
	case len(c.Builds) != len(c.IDs) || len(c.X) != len(c.IDs) || len(c.Y) != len(c.IDs) || len(c.Spilled) > len(c.IDs):
		return "its lists of passengers differ in length"
	case slices.ContainsFunc(c.Builds, func(build int8) bool { return build < 0 || sim.Build(build) > sim.Heavy }):
		return "a passenger has an unknown build"
	case slices.ContainsFunc(s.Boats, boat.impossible):
		return "a boat's heading, oars, state, hull or load is out of range"
	case len(s.Forfeits) > len(s.Boats):
		return "it has more forfeits than boats"
	case slices.ContainsFunc(s.Events, func(e event) bool { return !hasBoat(e.Player) || e.By != 0 && !hasBoat(e.By) }):
		return "an event happens to a player who has no boat"
	case slices.ContainsFunc(s.Forfeits, func(f forfeit) bool { return !hasBoat(f.Player) }):
		return "a player who has no boat forfeits"
	case s.Sea != nil && s.Sea.impossible():
		return "its happenings, icebergs or rafts are out of range"
	}
	return ""
}

func (b boat) impossible() bool {
	_, known := boatStates[b.State]
	return !known || b.Heading < 0 || b.Heading >= sim.Headings || b.Oars < sim.Astern || b.Oars > sim.Ahead ||
		min(b.Hull, b.Aboard) < 0 || max(b.Hull, b.Aboard, int(b.Lives), int(b.ChargePercent)) > maxCount
}

func (s *sea) impossible() bool {
	things := len(s.Happenings) + len(s.Icebergs) + len(s.Rafts) + len(s.Captains)
	return things > maxThingsPerSample || slices.ContainsFunc(s.Happenings, func(h happening) bool {
		_, known := happeningKinds[h.Kind]
		return !known || max(h.Position.restore().Len(), h.Velocity.restore().Len()) > maxDistance
	})
}
