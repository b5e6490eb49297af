package room

import (
	"slices"
	"time"

	"github.com/castaways/castaways/sim"
)

// A round starts when all who have a boat are ready. Nobody can put that off for ever,
// whether by changing the terms again and again or by never being ready.

const (
	// maxRecalls is how often, between two rounds, guests may take others' readiness back by changing the terms.
	maxRecalls = 3
	// patience is how long those who are ready wait, before idle boats give way.
	patience = 30 * time.Second
)

func (r *room) allReady() bool {
	seats := r.lineUp()
	waitsFor := func(s seat) bool { return s.guest != nil && !s.guest.ready }
	return len(seats) > 0 && !r.shut && !slices.ContainsFunc(seats, waitsFor)
}

func isReady(g *guest) bool { return g.ready }

// heedWait times those who are ready. Once they have waited long enough, they get the boats of those who are not.
func (r *room) heedWait() {
	switch {
	case r.shut || r.playing() || !slices.ContainsFunc(r.guests, isReady):
		r.waited = 0
	case r.waited >= patience:
		if slices.ContainsFunc(r.queue(), isReady) {
			r.moveUp(isReady)
		}
	case !r.timing && !r.allReady():
		r.timing = true
		second := r.registry.options.Clock.After(time.Second) // one at a time, so the host's own sleep is only one
		go func() {
			<-second
			r.change(func() { r.timing, r.waited = false, r.waited+time.Second })
		}()
	}
}

func (r *room) unready() {
	for _, g := range r.guests {
		g.ready = false
	}
}

func (r *room) anotherIsReady(me *guest) bool {
	return slices.ContainsFunc(r.guests, func(g *guest) bool { return g != me && g.ready })
}

// termsAreOpen reports whether a guest may change the mode, the chart, the series or the rivals.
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

// mayGoAhead reports whether a guest is ready, and so are most of those who have a boat,
// or else the others have had their time.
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
	return me.ready && (2*ready > voters || r.waited >= patience) && !r.playing() && !r.shut
}

// goAhead starts a round for those who are ready. The others watch it.
func (r *room) goAhead(me *guest) {
	if r.mayGoAhead(me) {
		r.start(r.lineUpOf(slices.DeleteFunc(slices.Clone(r.guests), func(g *guest) bool { return !g.ready })))
	}
}
