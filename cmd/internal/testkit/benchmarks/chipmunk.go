//go:build chipmunk

package benchmarks

// #cgo LDFLAGS: -lchipmunk -lm
// #include <chipmunk/chipmunk.h>
import "C"

import (
	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/sim"
)

type chipmunk struct{ space *C.cpSpace }

// NewChipmunk returns the passengers of a view as elastic discs in a closed
// box. Its memory is never freed, which a benchmark can afford.
func NewChipmunk(view *sim.View) (engine Engine, installed bool) {
	space := C.cpSpaceNew()
	// Chipmunk at its fastest: one solver pass, and its default tree, which beats
	// its spatial hash on a large sea.
	C.cpSpaceSetIterations(space, 1)
	add := func(shape *C.cpShape) { C.cpShapeSetElasticity(C.cpSpaceAddShape(space, shape), 1) }

	size := view.Rules.Sea.Size()
	corners := []physics.Vec{
		{X: -2, Y: -2}, {X: size.X + 2, Y: -2}, {X: size.X + 2, Y: size.Y + 2}, {X: -2, Y: size.Y + 2},
	}
	for i, corner := range corners {
		add(C.cpSegmentShapeNew(C.cpSpaceGetStaticBody(space), vect(corner), vect(corners[(i+1)%len(corners)]), 1))
	}
	for _, p := range view.Passengers {
		body := C.cpSpaceAddBody(space, C.cpBodyNew(C.cpFloat(view.Rules.Passengers.Mass(p.Build)), 1))
		C.cpBodySetPosition(body, vect(p.Position))
		C.cpBodySetVelocity(body, vect(p.Velocity))
		add(C.cpCircleShapeNew(body, C.cpFloat(view.Rules.Passengers.Radius), C.cpVect{}))
	}
	return chipmunk{space}, true
}

func (c chipmunk) Step() { C.cpSpaceStep(c.space, 1.0/sim.TicksPerSecond) }

func vect(v physics.Vec) C.cpVect { return C.cpVect{x: C.cpFloat(v.X), y: C.cpFloat(v.Y)} }
