package physics

// Contact is two bodies at the instant when they touch.
type Contact struct {
	A, B   ID      // A is the lower ID, unless B is the Edge
	Normal Vec     // of length 1, from A toward B
	Speed  float64 // units/s at which they close along Normal
}

// A disc wedged exactly between two obstacles would bounce for ever without
// time passing. Past this many contacts in one step, far more than the densest
// and fastest crowd makes, bodies that meet are stopped instead.
const (
	jamContacts        = 10_000
	jamContactsPerBody = 32
)

// Step advances the world by one step.
//
// At each contact, in order of time and then of ID, it calls touch, unless that
// is nil. touch may add, remove and change bodies, but must not call Step. If
// the two are still there and still closing afterwards, they bounce elastically.
// Two that cannot, because both have infinite mass or one is wedged, stop.
func (w *World) Step(touch func(Contact)) {
	contactsLeft := jamContacts + jamContactsPerBody*len(w.bodies)
	var previous impact
	for next, ok := w.nextImpact(); ok; next, ok = w.nextImpact() {
		if next == previous {
			continue // foreseen twice, and too slight to have changed a course
		}
		previous, w.now = next, next.seconds
		contactsLeft--
		w.meet(next.a, next.b, touch, contactsLeft < 0)
	}
	w.integrate()
}

// nextImpact returns the earliest impact that is still to happen in this step.
func (w *World) nextImpact() (impact, bool) {
	for _, id := range w.awake {
		if w.exists(id) {
			w.lookAhead(id)
		} else {
			w.bodies[id].wakeStep = w.step + untilDisturbed
		}
	}
	w.awake = w.awake[:0]

	for len(w.agenda) > 0 {
		if next := w.agenda.pop(); next == w.impact(next.a, next.b, next.seconds) {
			return next, true // neither has changed course since it was foreseen
		}
	}
	return impact{}, false
}

// integrate moves every body to the end of the step.
func (w *World) integrate() {
	w.now = 0
	w.step++
	seconds, step, bodies := w.stepSeconds, w.step, w.bodies
	for id := range bodies {
		b := &bodies[id]
		b.Position = b.at(seconds)
		if b.wakeStep == step {
			w.awake = append(w.awake, ID(id))
		}
	}
}

func (w *World) exists(id ID) bool { return uint(id) < uint(len(w.bodies)) && w.bodies[id].Mass > 0 }
