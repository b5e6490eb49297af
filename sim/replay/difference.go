package replay

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// differenceFrom words the first difference between a recorded sample and a
// simulated one. It is empty if they agree.
func (s *sample) differenceFrom(simulated sample) string {
	for player, b := range s.Boats {
		if difference := b.differenceFrom(simulated.Boats[player]); difference != "" {
			return fmt.Sprintf("player %d's %s", player+1, difference)
		}
	}
	if difference := s.Passengers.differenceFrom(&simulated.Passengers); difference != "" {
		return difference
	}
	switch {
	case s.Tick != simulated.Tick:
		return "the simulated round is over, and the recorded one is not"
	case !slices.Equal(s.Events, simulated.Events):
		return differ("the list of events", describeEvents(s.Events), describeEvents(simulated.Events))
	case !reflect.DeepEqual(s.Sea, simulated.Sea):
		return "the happenings, the icebergs, the rafts, the current or the ship are not as they were recorded"
	case s.Checksum != simulated.Checksum:
		return "a position or a velocity differs by less than the track shows"
	}
	return ""
}

func (b boat) differenceFrom(other boat) string {
	return cmp.Or(
		differ("state", b.State, other.State),
		differ("heading", b.Heading.Degrees(), other.Heading.Degrees()),
		differ("notch of the oars", b.Oars, other.Oars),
		differ("position", b.position(), other.position()),
		differ("velocity", b.velocity(), other.velocity()),
		differ("safety", b.Safe, other.Safe),
		differ("hull", b.Hull, other.Hull),
		differ("number aboard", b.Aboard, other.Aboard),
		differ("number delivered", b.Delivered, other.Delivered),
		differ("score", b.Score, other.Score),
		differ("state in this mode", b.modeState, other.modeState),
	)
}

func (c *crowd) differenceFrom(other *crowd) string {
	if len(c.IDs) != len(other.IDs) {
		return differ("the number at sea", len(c.IDs), len(other.IDs))
	}
	for i, id := range c.IDs {
		difference := cmp.Or(
			differ("id", id, other.IDs[i]),
			differ("build", c.Builds[i], other.Builds[i]),
			differ("position", c.position(i), other.position(i)),
		)
		if difference != "" {
			return fmt.Sprintf("passenger %d's %s", id, difference)
		}
	}
	if !slices.Equal(c.Spilled, other.Spilled) {
		return differ("the list of the spilled", fmt.Sprint(c.Spilled), fmt.Sprint(other.Spilled))
	}
	return ""
}

func differ[T comparable](what string, recorded, simulated T) string {
	if recorded == simulated {
		return ""
	}
	return fmt.Sprintf("%s is %+v in the recording, but %+v in the simulation", what, recorded, simulated)
}

func describeEvents(events []event) string {
	descriptions := make([]string, len(events))
	for i, e := range events {
		descriptions[i] = fmt.Sprintf("%q of %d for player %d at tick %d at %+v, worth %d",
			e.Kind, e.People, e.Player, e.Tick, vec(e.X, e.Y), e.Points)
	}
	return "[" + strings.Join(descriptions, "; ") + "]"
}
