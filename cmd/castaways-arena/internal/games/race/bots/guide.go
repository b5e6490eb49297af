// Package bots holds the race's built-in players and the search that finds
// the shortest lap.
package bots

import (
	"sync"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/race/rules"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/race/track"
)

// Guide knows the shortest way home from anywhere on a track. It searches when
// first asked, once for any number of races and goroutines.
type Guide struct {
	track *track.Track
	plans [track.Quadrants]func() *plan // by the quadrant that a car starts in
}

// NewGuide returns a guide to the fastest laps there are.
func NewGuide(motions *track.Motions) *Guide {
	return newGuide(motions, track.MaxReach)
}

func newGuide(motions *track.Motions, topSpeed int) *Guide {
	g := &Guide{track: motions.Track}
	for home := range track.Quadrant(track.Quadrants) {
		g.plans[home] = sync.OnceValue(func() *plan { return newPlan(motions, home, topSpeed) })
	}
	return g
}

// Finish returns the best that a car can still do, alone on the track.
func (g *Guide) Finish(car rules.Car) Finish {
	if !car.OnTrack() {
		return Finish{Moves: never}
	}
	return g.plans[car.Start.Quadrant()]().finish(car)
}

// ShortestLap returns the best Finish from any cell of the line.
func (g *Guide) ShortestLap() Finish {
	best := Finish{Moves: never}
	for _, start := range g.track.Line {
		best = better(best, g.Finish(rules.Placed(start)))
	}
	return best
}

// option is a legal move and the car that it leaves.
type option struct {
	move track.Vec
	car  rules.Car
}

// options lists the legal moves of view.You.
func (g *Guide) options(view rules.View) []option {
	steps := track.Steps()
	options := make([]option, 0, len(steps))
	if view.You.Status == rules.Waiting {
		for _, start := range g.track.Line {
			if start != view.Rival.Position {
				options = append(options, option{start, rules.Placed(start)})
			}
		}
		return options
	}
	for _, acceleration := range steps {
		options = append(options, option{acceleration, view.You.After(acceleration, g.track, view.Rival)})
	}
	return options
}
