package correctness

import (
	"fmt"
	"math"

	"github.com/castaways/castaways/cmd/castaways-harness/internal/figure"
)

// A gas's speeds are counted in bins, up to three times the starting speed.
const (
	speedBins     = 30
	speedBinWidth = 0.1 // of the starting speed
)

// speedShares is the share of a gas's sightings that fell in each bin.
type speedShares [speedBins]float64

func (s *speedShares) add(multiple, weight float64) {
	if bin := multiple / speedBinWidth; bin < speedBins {
		s[int(bin)] += weight
	}
}

// shareFasterThan is the closed form for the share of discs above a multiple of the starting speed.
func shareFasterThan(multiple float64) float64 {
	return math.Pow(1-multiple*multiple/gasDiscs, gasDiscs-1)
}

func speedsFigure(boxes []speedShares, speed float64) figure.Figure {
	measured := figure.Series{Name: "measured", Style: figure.Bars, BarWidth: speedBinWidth * speed}
	theory := figure.Series{Name: "closed form", Style: figure.Theory}
	for bin := range speedBins {
		var share float64
		for i := range boxes {
			share += boxes[i][bin] / float64(len(boxes))
		}
		from := float64(bin) * speedBinWidth
		middle, want := (from+speedBinWidth/2)*speed, shareFasterThan(from)-shareFasterThan(from+speedBinWidth)
		measured.Points = append(measured.Points, figure.Point{X: middle, Y: 100 * share})
		theory.Points = append(theory.Points, figure.Point{X: middle, Y: 100 * want})
	}
	return figure.Figure{
		Title: "Speeds against the closed form",
		Caption: fmt.Sprintf("In each of %d boxes, %d discs all start at %g units/s. "+
			"Collisions alone spread them into Maxwell's distribution.", len(boxes), gasDiscs, speed),
		XLabel: "speed (units/s)", YLabel: "share of the discs (%)", Picture: figure.Graph{measured, theory},
	}
}
