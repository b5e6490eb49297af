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
type account struct{ byKind map[sim.EventKind]entry }

type entry struct{ times, points int }

func (a *account) add(event sim.Event) {
	if event.Points == 0 {
		return
	}
	if a.byKind == nil {
		a.byKind = map[sim.EventKind]entry{}
	}
	before := a.byKind[event.Kind]
	a.byKind[event.Kind] = entry{before.times + 1, before.points + event.Points}
}

func (a *account) String() string {
	names := map[sim.EventKind]string{
		sim.PickedUp: "picked up", sim.Delivered: "delivered", sim.Crashed: "crashed", sim.Wrecked: "sunk",
		sim.Rammed: "was rammed", sim.FullLoad: "came home full", sim.CaptainSaved: "saved the captain",
	}
	var parts []string
	for _, kind := range slices.Sorted(maps.Keys(a.byKind)) {
		e := a.byKind[kind]
		parts = append(parts, fmt.Sprintf("%s %d (%+d)", cmp.Or(names[kind], kind.String()), e.times, e.points))
	}
	return cmp.Or(strings.Join(parts, ", "), "nothing won or lost")
}
