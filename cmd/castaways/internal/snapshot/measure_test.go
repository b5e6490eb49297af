package snapshot_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/stat"

	"github.com/castaways/castaways/cmd/internal/sea/frames"
	"github.com/castaways/castaways/sim"
)

// These tests measure the sea as a user would, from its JSON alone. Their seeds
// are fixed, and their tolerances are about five standard errors.

const sparseSea = "--seed 1 --width 20000 --height 5000 --reefs 0 --no-ship "

// eighths returns the compass point of a velocity, from -4 to 4.
func eighths(p frames.Passenger) int { return int(math.Round(math.Atan2(p.VY, p.VX) / (math.Pi / 4))) }

func TestTheChainAndTheSpeedsCanBeMeasured(t *testing.T) {
	var turns [8]float64
	var straight, diagonal, generated []float64
	previous := map[sim.PassengerID]frames.Passenger{}
	for _, frame := range jsonFrames(t, sparseSea+"--passengers 3000 --speed 5 --frames 21") {
		for _, p := range frame.Passengers {
			before, known := previous[p.ID]
			previous[p.ID] = p
			speed := math.Hypot(p.VX, p.VY)
			if !known {
				generated = append(generated, speed)
				continue
			}
			turns[(eighths(p)-eighths(before)+8)%8]++
			if ratio := speed / math.Hypot(before.VX, before.VY); eighths(before)%2 == 0 && eighths(p)%2 != 0 {
				diagonal = append(diagonal, ratio)
			} else {
				straight = append(straight, ratio)
			}
		}
	}

	draws := float64(len(straight) + len(diagonal))
	assert.InDelta(t, 0.65, turns[0]/draws, 0.01)
	for _, count := range turns[1:] {
		assert.InDelta(t, 0.05, count/draws, 0.005)
	}
	assert.InDelta(t, 1, stat.Mean(diagonal, nil), 0.002, "turning onto a diagonal changes no speed")
	assert.InDelta(t, 5, stat.Mean(generated, nil), 0.15)
}

func TestTheArrivalRateCanBeMeasured(t *testing.T) {
	last := jsonFrames(t, sparseSea+"--passengers 0 --max-passengers 9000 --rate 12.5 --frames 2 --every 200s")[1]
	assert.InDelta(t, 12.5, float64(len(last.Passengers))/last.T, 1.2)
}

func TestFramesShowNoOverlapAndNoMoreThanTheMaximum(t *testing.T) {
	all := jsonFrames(t,
		"--seed 1 --passengers 100 --max-passengers 300 --rate 100 --speed 40 "+
			"--frames 60 --every 100ms --p1 hard --p2 hard")
	var most int
	for _, frame := range all {
		discs, people := append([]frames.Circle{frame.Ship.Circle}, frame.Reefs...), len(frame.Passengers)
		for _, b := range frame.Boats {
			if people += b.Aboard; b.State != "sunk" {
				discs = append(discs, frames.Circle{X: b.X, Y: b.Y, Radius: b.Radius})
			}
		}
		for _, p := range frame.Passengers {
			discs = append(discs, frames.Circle{X: p.X, Y: p.Y, Radius: p.Radius})
		}
		narrowest := math.Inf(1)
		for i, a := range discs {
			for _, b := range discs[:i] {
				narrowest = min(narrowest, math.Hypot(a.X-b.X, a.Y-b.Y)-a.Radius-b.Radius)
			}
		}
		require.GreaterOrEqual(t, narrowest, -1e-9, "at t=%v", frame.T)
		most = max(most, people)
	}
	assert.Equal(t, 300, most)
}
