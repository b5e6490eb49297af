// Package physics moves discs in a box and bounces them off each other, exactly.
//
// Every contact is found by its time of impact and resolved in order of time,
// so discs never overlap or pass through each other at any speed. The same
// calls give the same bits on every processor.
//
// It is fast because of one idea: a disc looks ahead along its course when that
// course changes, and then sleeps until the step in which something can happen.
//
// These promises hold in a box of up to 100,000 units a side; further out,
// rounding exceeds Tolerance. A mass or a size that is not positive, a number
// that is not finite, and changing a removed body are a caller's mistakes, and panic.
package physics

import (
	"fmt"
	"math"
)

// Body is a disc.
type Body struct {
	Position Vec
	Velocity Vec // units/s
	Radius   float64
	Mass     float64 // positive; math.Inf(1) makes an obstacle that nothing can push

	// Overhangs lets the disc stick out of the box, so that it meets an edge
	// with its centre instead of its rim.
	Overhangs bool
}

// ID names a body. IDs count up from 0, and a removed body's is given out again.
type ID int32

// Edge stands for the sides of the box in a Contact.
const Edge ID = -1

// body is a Body with its bookkeeping. Its Position is where its present
// course would have put it at the start of the step, even if it has bounced
// since. That way all bodies share one origin of time.
type body struct {
	Body
	course   uint32 // counts changes of course, to tell stale impacts from live ones
	wakeStep int32  // in which it must look ahead again; the current one while it is on the awake list
}

func (b *body) at(seconds float64) Vec { return b.Position.Add(b.Velocity.Scale(seconds)) }

// World is a box of bodies, with its corners at zero and at its size.
type World struct {
	size        Vec
	stepSeconds float64
	step        int32   // the current one; it may wrap around, as it is only compared for equality
	now         float64 // seconds into the current step

	bodies  []body
	unused  []ID // of removed bodies
	awake   []ID // must look ahead before anything else happens
	grid    grid
	agenda  agenda
	meeting meeting
}

// NewWorld returns an empty box. It runs fastest with about expectedBodies in
// it, but that number changes no result and is no limit.
func NewWorld(size Vec, stepSeconds float64, expectedBodies int) *World {
	if valid := size.isFinite() && min(size.X, size.Y, stepSeconds) > 0 && expectedBodies >= 0; !valid {
		panic(fmt.Sprintf("physics: impossible box of %v, with steps of %v s and %d bodies",
			size, stepSeconds, expectedBodies))
	}
	return &World{
		size:        size,
		stepSeconds: stepSeconds,
		bodies:      make([]body, 0, expectedBodies),
		grid:        newGrid(size, expectedBodies),
	}
}

// Add puts a body in the box. It should be inside, and not overlap another.
func (w *World) Add(b Body) ID {
	finite := b.Position.isFinite() && b.Velocity.isFinite() && b.Radius < math.Inf(1)
	if valid := finite && b.Mass > 0 && b.Radius > 0; !valid {
		panic(fmt.Sprintf("physics: impossible body %+v", b))
	}
	id := ID(len(w.bodies))
	if last := len(w.unused) - 1; last >= 0 {
		id, w.unused = w.unused[last], w.unused[:last]
	} else {
		w.bodies = append(w.bodies, body{wakeStep: w.step + untilDisturbed})
	}
	w.bodies[id].Body = b
	w.grid.file(id, w.grid.cover(b.Position, b.Position, b.Radius))
	w.setCourse(id, b.Position, b.Velocity)
	return id
}

// Remove takes a body out of the box. Its place is kept, massless, for the next Add.
func (w *World) Remove(id ID) {
	b := w.body(id)
	*b = body{course: b.course + 1, wakeStep: w.step + untilDisturbed}
	w.grid.file(id, span{})
	w.unused = append(w.unused, id)
	if id == w.meeting.a || id == w.meeting.b {
		w.meeting.cancelled = true
	}
}

// Motion returns where a body is now, and its velocity.
func (w *World) Motion(id ID) (position, velocity Vec) {
	b := &w.bodies[id] // unchecked, as reading does no harm and is done most
	return b.at(w.now), b.Velocity
}

// SetVelocity changes a body's velocity from now on.
func (w *World) SetVelocity(id ID, velocity Vec) {
	b := w.body(id)
	if velocity == b.Velocity {
		return
	}
	if !velocity.isFinite() {
		panic(fmt.Sprintf("physics: impossible velocity %v", velocity))
	}
	w.setCourse(id, b.at(w.now), velocity)
}

// SetMass changes a body's mass, and leaves its velocity as it is.
func (w *World) SetMass(id ID, mass float64) {
	if positive := mass > 0; !positive {
		panic(fmt.Sprintf("physics: impossible mass %v", mass))
	}
	w.body(id).Mass = mass
}

// Tolerance is how deep rounding can press two touching bodies together.
const Tolerance = 1e-9

// Overlaps reports whether a disc would reach into any body by more than Tolerance.
func (w *World) Overlaps(centre Vec, radius float64) bool {
	for id := range w.grid.within(w.grid.cover(centre, centre, radius)) {
		b := &w.bodies[id]
		if b.at(w.now).Sub(centre).Len() < b.Radius+radius-Tolerance {
			return true
		}
	}
	return false
}

func (w *World) body(id ID) *body {
	if !w.exists(id) {
		panic(fmt.Sprintf("physics: no body has ID %d", id))
	}
	return &w.bodies[id]
}

func (w *World) setCourse(id ID, position, velocity Vec) {
	b := &w.bodies[id]
	b.Position, b.Velocity = position.Sub(velocity.Scale(w.now)), velocity
	b.course++
	w.wakeUp(id)
}

func (w *World) wakeUp(id ID) {
	if b := &w.bodies[id]; b.wakeStep != w.step {
		b.wakeStep = w.step
		w.awake = append(w.awake, id)
	}
}
