package room

import (
	"slices"

	"github.com/castaways/castaways/cmd/castaways/internal/match"
	"github.com/castaways/castaways/sim"
)

// seat is a place in the match, and which guest has it.
type seat struct {
	match.Seat        // its Keys are those of the first or the second person at the guest's keyboard
	guest      *guest // nil for a rival
}

func matchSeats(seats []seat) (plain []match.Seat) {
	for _, s := range seats {
		plain = append(plain, s.Seat)
	}
	return plain
}

// lineUp returns the boats of the next round: first come, first seated, and then the rivals.
func (r *room) lineUp() []seat { return r.lineUpOf(r.guests) }

func (r *room) lineUpOf(guests []*guest) (seats []seat) {
	add := func(s seat) {
		s.Name = match.Distinct(s.Name, match.Names(matchSeats(seats)))
		seats = append(seats, s)
	}
	for _, g := range guests {
		if len(seats)+g.people() > sim.MaxBoats {
			continue
		}
		for person := range sim.Player(g.people()) {
			add(seat{match.Seat{Name: g.name(person), Keys: person}, g})
		}
	}
	if len(seats) == 0 {
		return nil
	}
	for boats := min(max(len(seats)+r.rivals, fewestBoats(&r.plan.Setup)), sim.MaxBoats); len(seats) < boats; {
		add(seat{Seat: match.Seat{Name: r.level.Name(), Rival: r.level}})
	}
	return seats
}

// fewestBoats gives somebody who is alone a rival, but not on a friendly chart, which has no race to win.
func fewestBoats(setup *sim.Setup) int {
	if setup.Chart != nil && setup.Chart.Friendly {
		return 1
	}
	return 2
}

// takeTurns sends those who have just rowed to the back, if anybody is waiting for a boat.
func (r *room) takeTurns(ended *sharedRound) {
	var waiting, rowed []*guest
	people := 0
	for _, g := range r.guests {
		people += g.people()
		if len(ended.boatsOf(g)) > 0 {
			rowed = append(rowed, g)
		} else {
			waiting = append(waiting, g)
		}
	}
	if people > sim.MaxBoats {
		r.guests = slices.Concat(waiting, rowed)
	}
}

// A round starts when all who have a boat are ready. No one guest can put that off for ever,
// whether by changing the terms again and again or by never being ready.

// maxRecalls is how often, between two rounds, guests may take others' readiness back by changing the terms.
const maxRecalls = 3

func (r *room) allReady() bool {
	seats := r.lineUp()
	waitsFor := func(s seat) bool { return s.guest != nil && !s.guest.ready }
	return len(seats) > 0 && !r.shut && !slices.ContainsFunc(seats, waitsFor)
}

func (r *room) unready() {
	for _, g := range r.guests {
		g.ready = false
	}
}

func (r *room) anotherIsReady(me *guest) bool {
	return slices.ContainsFunc(r.guests, func(g *guest) bool { return g != me && g.ready })
}

// termsAreOpen reports whether a guest may change the mode, the series or the rivals.
func (r *room) termsAreOpen(me *guest) bool {
	return me.isHost || r.recalls < maxRecalls || !r.anotherIsReady(me)
}

// changeTerms makes such a change if it may, and asks everybody to be ready again.
func (r *room) changeTerms(me *guest, change func()) {
	if !r.termsAreOpen(me) {
		return
	}
	if r.anotherIsReady(me) && !me.isHost {
		r.recalls++
	}
	r.unready()
	change()
}

// mayGoAhead reports whether a guest is ready, and so are most of those who have a boat.
func (r *room) mayGoAhead(me *guest) bool {
	var voters, ready int
	for _, s := range r.lineUp() {
		if s.guest != nil && s.Keys == sim.Player1 { // a keyboard has one vote
			voters++
			if s.guest.ready {
				ready++
			}
		}
	}
	return me.ready && 2*ready > voters && !r.playing() && !r.shut
}

// goAhead starts a round for those who are ready. The others watch it.
func (r *room) goAhead(me *guest) {
	if r.mayGoAhead(me) {
		r.start(r.lineUpOf(slices.DeleteFunc(slices.Clone(r.guests), func(g *guest) bool { return !g.ready })))
	}
}
