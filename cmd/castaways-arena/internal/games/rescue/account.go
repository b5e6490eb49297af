package rescue

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/castaways/castaways/sim"
)

// account says where a boat's score came from.
type account map[sim.EventKind]entry

type entry struct{ times, points int }

func (a account) add(event sim.Event) {
	if event.Points != 0 {
		a[event.Kind] = entry{a[event.Kind].times + 1, a[event.Kind].points + event.Points}
	}
}

func (a account) String() string {
	names := map[sim.EventKind]string{
		sim.PickedUp: "picked up", sim.Delivered: "delivered", sim.Crashed: "crashed", sim.Wrecked: "sunk",
		sim.Rammed: "was rammed", sim.FullLoad: "came home full", sim.CaptainSaved: "saved the captain",
	}
	var parts []string
	for _, kind := range slices.Sorted(maps.Keys(a)) {
		e := a[kind]
		parts = append(parts, fmt.Sprintf("%s %d (%+d)", cmp.Or(names[kind], kind.String()), e.times, e.points))
	}
	return cmp.Or(strings.Join(parts, ", "), "nothing won or lost")
}
