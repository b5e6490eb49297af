package room

import (
	"slices"

	"github.com/castaways/castaways/sim"
)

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
	lead := 0
	for _, s := range r.lineUp() {
		switch {
		case s.guest == nil || s.person != sim.Player1: // a keyboard has one vote
		case s.guest.ready:
			lead++
		default:
			lead--
		}
	}
	return me.ready && lead > 0 && !r.playing() && !r.shut
}

// goAhead starts a round for those who are ready. The others watch it.
func (r *room) goAhead(me *guest) {
	if r.mayGoAhead(me) {
		r.start(r.lineUpOf(slices.DeleteFunc(slices.Clone(r.guests), func(g *guest) bool { return !g.ready })))
	}
}
