// Package figure draws the charts of a report as SVG. A Figure is only data
// until it is drawn, so a report that is printed as text pays nothing for it.
package figure

import (
	"fmt"
	"math"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"
)

// Sizes, in points.
const (
	width     = 620
	height    = 275
	keyWidth  = 140 // of the legend, which has a margin to itself so that it hides nothing
	labelSize = 11
)

// Figure is one chart.
type Figure struct {
	Title, Caption string
	XLabel, YLabel string
	Picture        Picture
}

// Picture is what lies between the axes: a Graph, Odds or a Map.
type Picture interface {
	addTo(p *plot.Plot, key *plot.Legend) error
}

// SVG returns the figure as an element for a web page. All text in it is escaped.
func (f Figure) SVG() (string, error) {
	p, key := plot.New(), plot.NewLegend()
	p.X.Label.Text, p.Y.Label.Text = f.XLabel, f.YLabel
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Label.TextStyle.Font, axis.Tick.Label.Font = sans(labelSize+1), sans(labelSize)
		axis.Label.Padding, axis.Tick.Marker = labelSize/2, plot.TickerFunc(roundTicks)
	}
	key.TextStyle.Font, key.Top, key.Left, key.Padding = sans(labelSize), true, true, labelSize/3.0
	if err := f.Picture.addTo(p, &key); err != nil {
		return "", fmt.Errorf("cannot draw %q: %w", f.Title, err)
	}

	canvas := vgsvg.New(width, height)
	whole := draw.Crop(draw.New(canvas), 2, 0, 2, -labelSize)
	// A browser that lacks the font takes another, which may be a fifth wider.
	margin := min(max(1.2*key.Rectangle(whole).Size().X, keyWidth), width/2)
	p.Draw(draw.Crop(whole, 0, -margin-labelSize, 0, 0))
	key.Draw(draw.Crop(whole, width-margin, 0, 0, 0))

	var file strings.Builder
	_, err := canvas.WriteTo(&file)
	_, element, _ := strings.Cut(file.String(), "<svg") // without the XML prologue
	return "<svg" + element, err
}

// roundTicks marks every 1, 2 or 5 times a power of ten. The library's own
// choice, such as 40, 160 and 280, is hard to read a value from.
func roundTicks(low, high float64) (ticks []plot.Tick) {
	const mostSteps = 8
	step := math.Pow(10, math.Ceil(math.Log10((high-low)/mostSteps)))
	if finer := step / 5; (high-low)/finer <= mostSteps {
		step = finer
	} else if finer := step / 2; (high-low)/finer <= mostSteps {
		step = finer
	}
	first := math.Ceil(low / step)
	for i := range mostSteps + 1 {
		if value := (first + float64(i)) * step; value <= high {
			ticks = append(ticks, plot.Tick{Value: value, Label: fmt.Sprintf("%.8g", value)})
		}
	}
	return ticks
}

func sans(size vg.Length) font.Font {
	return font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}
}
