package physics

import "math"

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

// meet reports a contact to touch, and bounces the two if both are still there.
func (w *World) meet(a, b ID, touch func(Contact), jammed bool) {
	line := w.line(a, b)
	w.meeting = meeting{a: a, b: b}
	if touch != nil {
		normal := line.Unit()
		touch(Contact{A: a, B: b, Normal: normal, Speed: w.velocity(a).Sub(w.velocity(b)).Dot(normal)})
	}
	if !w.meeting.cancelled {
		w.bounce(a, b, line, jammed)
	}
}

// meeting is the latest contact. Remove cancels it, because by the time of the
// bounce the removed body's ID may be a newcomer's.
type meeting struct {
	a, b      ID
	cancelled bool
}

// line points from a body's centre toward what it touches.
func (w *World) line(a, b ID) Vec {
	if b == Edge {
		_, normal := w.secondsToEdge(&w.bodies[a], 0)
		return normal
	}
	return w.bodies[b].at(w.now).Sub(w.bodies[a].at(w.now))
}

// bounce reverses the closing speed along a line, conserving momentum and energy.
//
// The line is not scaled to length 1, nor is a ratio of masses worked out
// first. Either would round the same way every time, and energy would creep.
func (w *World) bounce(a, b ID, line Vec, jammed bool) {
	closing := w.velocity(a).Sub(w.velocity(b)).Dot(line) / line.Dot(line)
	if closing <= 0 {
		return
	}
	massA, massB := w.mass(a), w.mass(b)
	switch fixedA, fixedB := math.IsInf(massA, 1), math.IsInf(massB, 1); {
	case jammed, fixedA && fixedB:
		w.push(a, w.velocity(a), -1)
		w.push(b, w.velocity(b), -1)
	case fixedA:
		w.push(b, line, 2*closing)
	case fixedB:
		w.push(a, line, -2*closing)
	default:
		w.push(a, line, -2*closing*massB/(massA+massB))
		w.push(b, line, 2*closing*massA/(massA+massB))
	}
}

func (w *World) push(id ID, along Vec, factor float64) {
	if id != Edge {
		w.SetVelocity(id, w.bodies[id].Velocity.Add(along.Scale(factor)))
	}
}

func (w *World) velocity(id ID) Vec {
	if id == Edge {
		return Vec{}
	}
	return w.bodies[id].Velocity
}

func (w *World) mass(id ID) float64 {
	if id == Edge {
		return math.Inf(1)
	}
	return w.bodies[id].Mass
}
