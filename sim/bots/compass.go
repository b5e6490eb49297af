package bots

import (
	"math"

	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/sim"
)

const halfCircle = sim.Headings / 2

func nearestHeading(direction physics.Vec) sim.Heading {
	nearest, best := sim.North, math.Inf(-1)
	for heading := range sim.Heading(sim.Headings) {
		if alignment := heading.Vec().Dot(direction); alignment > best {
			nearest, best = heading, alignment
		}
	}
	return nearest
}

func pointsClockwise(from, to sim.Heading) int { return int(to-from+sim.Headings) % sim.Headings }

func pointsBetween(a, b sim.Heading) int { return min(pointsClockwise(a, b), pointsClockwise(b, a)) }

// turnToward returns the shorter way round, or favourite if there is none.
func turnToward(from, to sim.Heading, favourite sim.Turn) sim.Turn {
	switch points := pointsClockwise(from, to); {
	case points == 0:
		return sim.Straight
	case points == halfCircle:
		return favourite
	case points < halfCircle:
		return sim.Starboard
	default:
		return sim.Port
	}
}
