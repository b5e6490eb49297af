package markov_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"pgregory.net/rapid"

	"github.com/castaways/castaways/markov"
)

func ExampleNext() {
	direction := markov.North
	for _, draw := range []float64{0.9, 0.07, 0.5, 0.32} {
		direction = markov.Next(direction, draw)
		fmt.Print(direction, " ")
	}
	// Output: N E E NE
}

func TestEvenlySpacedDrawsKeep65AndTurn5PercentEach(t *testing.T) {
	const draws = 10_000
	for current := range markov.Direction(markov.Directions) {
		var counts [markov.Directions]int
		for i := range draws {
			counts[markov.Next(current, (float64(i)+0.5)/draws)]++
		}
		want := [markov.Directions]int{500, 500, 500, 500, 500, 500, 500, 500}
		want[current] = 6500
		assert.Equal(t, want, counts, "from %v", current)
	}
	assert.Equal(t, 0.65, markov.KeepChance)
}

func TestUnitsGoClockwiseFromNorthAndDiagonalsAreNoLonger(t *testing.T) {
	for direction := range markov.Direction(markov.Directions) {
		x, y := direction.Unit()
		sin, cos := math.Sincos(float64(direction) * math.Pi / 4)
		assert.InDelta(t, sin, x, 1e-15)
		assert.InDelta(t, -cos, y, 1e-15)
	}
}

func TestNearestIsNeverBeatenByAnotherDirection(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x, y := rapid.Float64Range(-100, 100).Draw(t, "x"), rapid.Float64Range(-100, 100).Draw(t, "y")
		alignment := func(d markov.Direction) float64 {
			dx, dy := d.Unit()
			return x*dx + y*dy
		}
		for other := range markov.Direction(markov.Directions) {
			assert.GreaterOrEqual(t, alignment(markov.Nearest(x, y))+1e-12, alignment(other))
		}
	})
}
