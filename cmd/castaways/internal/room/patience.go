package room

import (
	"slices"
	"time"

	"github.com/castaways/castaways/sim"
)

// A round starts when all who have a boat are ready. Nobody can put that off for ever,
// whether by changing the terms again and again, by a link that keeps stalling or by never being ready.

const (
	// maxRecalls is how often, between two rounds, guests may take others' readiness back.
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
			r.passOver()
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

// passOver marks those who have a boat and have let their time run out, so that they hold up no later round.
func (r *room) passOver() {
	for _, s := range r.lineUp() {
		if s.guest != nil && !s.guest.ready && r.waited >= patience {
			s.guest.idle = true
		}
	}
}

func (r *room) unready() {
	for _, g := range r.guests {
		g.ready = false
	}
}

// lose notes that a guest has stalled or left. If they may well be back, no round starts just because they are
// no longer waited for: the others are asked again.
func (r *room) lose(g *guest) {
	g.ready = false
	expected := !g.left || r.missed() != nil
	if expected && !r.playing() && r.allReady() && r.recalls < maxRecalls {
		r.recalls++
		r.unready()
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
		if s.guest != nil && !s.guest.idle && s.Keys == sim.Player1 { // a keyboard has one vote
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
		r.passOver()
		r.start(r.lineUpOf(slices.DeleteFunc(slices.Clone(r.guests), func(g *guest) bool { return !g.ready })))
	}
}
