// Package benchmarks holds what the sea's speed is measured against: a loop that
// only moves discs, and the Chipmunk2D engine. No program imports it.
package benchmarks

import (
	"github.com/castaways/castaways/sim"
)

// Engine advances some discs by one tick at a time.
type Engine interface {
	Step()
}

// Bare only moves discs. No engine that touches each of them can be faster.
type Bare []struct{ x, y, vx, vy float64 }

// NewBare returns a Bare with the passengers of a view.
func NewBare(view *sim.View) Bare {
	discs := make(Bare, len(view.Passengers))
	for i, p := range view.Passengers {
		d := &discs[i]
		d.x, d.y, d.vx, d.vy = p.Position.X, p.Position.Y, p.Velocity.X, p.Velocity.Y
	}
	return discs
}

// Step moves every disc.
func (discs Bare) Step() {
	const seconds = 1.0 / sim.TicksPerSecond
	for i := range discs {
		d := &discs[i]
		d.x += d.vx * seconds
		d.y += d.vy * seconds
	}
}
