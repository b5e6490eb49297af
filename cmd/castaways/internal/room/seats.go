package room

import (
	"slices"

	"github.com/castaways/castaways/cmd/castaways/internal/play"
	"github.com/castaways/castaways/sim"
)

// seat is a boat, and whose it is.
type seat struct {
	play.Rower
	guest  *guest     // nil for a rival
	person sim.Player // the first or the second at the guest's keyboard
}

func rowersOf(seats []seat) (rowers []play.Rower) {
	for _, s := range seats {
		rowers = append(rowers, s.Rower)
	}
	return rowers
}

// lineUp returns the boats of the next round: first come, first seated, and then the rivals.
func (r *room) lineUp() []seat { return r.lineUpOf(r.guests) }

func (r *room) lineUpOf(guests []*guest) (seats []seat) {
	add := func(s seat) {
		s.Name = play.Distinct(s.Name, play.Names(rowersOf(seats)))
		seats = append(seats, s)
	}
	for _, g := range guests {
		if len(seats)+g.people() > sim.MaxBoats {
			continue
		}
		for person := range sim.Player(g.people()) {
			add(seat{play.Rower{Name: g.name(person)}, g, person})
		}
	}
	if len(seats) == 0 {
		return nil
	}
	for boats := min(max(len(seats)+r.rivals, fewestBoats(&r.setup)), sim.MaxBoats); len(seats) < boats; {
		add(seat{Rower: play.RivalRower(r.level)})
	}
	return seats
}

// fewestBoats gives somebody who is alone a rival, but not on a friendly chart, which has no race to win.
func fewestBoats(setup *sim.Setup) int {
	if isFriendlyChart(setup) {
		return 1
	}
	return 2
}

func isFriendlyChart(setup *sim.Setup) bool { return setup.Chart != nil && setup.Chart.Friendly }

// hasWinner reports whether the boats row against each other, as a best of N needs.
func hasWinner(setup *sim.Setup) bool { return setup.Mode != sim.Crew && !isFriendlyChart(setup) }

// takeTurns sends those who have just rowed to the back, if anybody is waiting for a boat.
func (r *room) takeTurns(ended *contest) {
	var waiting, rowed []*guest
	people := 0
	for _, g := range r.guests {
		people += g.people()
		if len(ended.hands(g)) > 0 {
			rowed = append(rowed, g)
		} else {
			waiting = append(waiting, g)
		}
	}
	if people > sim.MaxBoats {
		r.guests = slices.Concat(waiting, rowed)
	}
}
