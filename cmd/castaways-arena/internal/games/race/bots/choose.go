package bots

import (
	"cmp"

	"golang.org/x/exp/rand"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/race/rules"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/race/track"
)

// prospect is what a move promises.
type prospect struct {
	car     rules.Car // after the move
	clear   Finish    // if the rival keeps out of the way
	blocked Finish    // if the rival's next move is the worst for this car
	rival   Finish    // the best that the rival is left with
}

// compareSafety puts first a car that can finish. Failing that, it had best
// stay on the road and brake.
func (p prospect) compareSafety(q prospect) int {
	if p.clear.Possible() || q.clear.Possible() {
		return trueFirst(p.clear.Possible(), q.clear.Possible())
	}
	return cmp.Or(cmp.Compare(p.car.Damage, q.car.Damage), cmp.Compare(p.car.Velocity.Size(), q.car.Velocity.Size()))
}

// choose returns the move whose prospect comes first, by lot among equals.
func choose(
	options []option, random *rand.Rand, foresee func(rules.Car) prospect, compare func(a, b prospect) int,
) track.Vec {
	random.Shuffle(len(options), func(i, j int) { options[i], options[j] = options[j], options[i] })
	move, best := options[0].move, foresee(options[0].car)
	for _, o := range options[1:] {
		if p := foresee(o.car); compare(p, best) < 0 {
			move, best = o.move, p
		}
	}
	return move
}

// trueFirst is cmp.Compare for two truths.
func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	default:
		return 1
	}
}
