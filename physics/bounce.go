package physics

import "math"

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
	massA, massB := w.mass(a), w.mass(b)
	switch fixedA, fixedB := math.IsInf(massA, 1), math.IsInf(massB, 1); {
	case closing <= 0:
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
