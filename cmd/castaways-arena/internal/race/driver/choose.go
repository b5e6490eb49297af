package driver

import (
	"golang.org/x/exp/rand"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/race/rules"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/race/track"
)

// choose returns the move whose prospect comes first, by lot among equals.
func choose(options []option, random *rand.Rand, foresee func(rules.Car) prospect, compare func(a, b prospect) int) track.Vec {
	random.Shuffle(len(options), func(i, j int) { options[i], options[j] = options[j], options[i] })
	move, best := options[0].move, foresee(options[0].car)
	for _, o := range options[1:] {
		if p := foresee(o.car); compare(p, best) < 0 {
			move, best = o.move, p
		}
	}
	return move
}

// prefer compares two truths, and puts true first.
func prefer(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	default:
		return 1
	}
}

func better(f, g Finish) Finish {
	if g.compare(f) < 0 {
		return g
	}
	return f
}
