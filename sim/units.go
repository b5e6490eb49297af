package sim

import (
	"math"

	"github.com/castaways/castaways/physics"
)

// TicksPerSecond is the fixed rate of the simulation, whatever the frame rate.
const TicksPerSecond = 60

// UnitsPerRow is the height of a character cell, whose width is one unit.
const UnitsPerRow = 2

// Tick counts steps of the simulation.
type Tick int64

// Ticks returns the whole number of ticks nearest to a time in seconds.
func Ticks(seconds float64) Tick { return Tick(math.Round(float64(seconds * TicksPerSecond))) }

// Seconds returns t in seconds.
func (t Tick) Seconds() float64 { return float64(t) / TicksPerSecond }

// Size returns the width and height of the sea in units.
func (s SeaRules) Size() physics.Vec {
	return physics.Vec{X: float64(s.Columns), Y: float64(s.Rows * UnitsPerRow)}
}

// Heading is one of the sixteen points of the compass, clockwise from north.
type Heading int

// The four cardinal headings, and how many headings there are.
const (
	North    Heading = 0
	East     Heading = 4
	South    Heading = 8
	West     Heading = 12
	Headings         = 16
)

// Turned returns the heading after one turn.
func (h Heading) Turned(turn Turn) Heading { return (h + Heading(turn) + Headings) % Headings }

// Degrees returns the heading clockwise from north, in [0, 360).
func (h Heading) Degrees() float64 { return float64(h) * 360 / Headings }

// Vec returns the vector of length 1 along the heading.
func (h Heading) Vec() physics.Vec {
	// A table, because math.Sin differs in its last bit between processors.
	const sin22, sin45, sin67 = 0.3826834323650898, math.Sqrt2 / 2, 0.9238795325112867
	sines := [Headings]float64{
		0, sin22, sin45, sin67, 1, sin67, sin45, sin22,
		0, -sin22, -sin45, -sin67, -1, -sin67, -sin45, -sin22,
	}
	return physics.Vec{X: sines[h], Y: sines[(h+West)%Headings]}
}
