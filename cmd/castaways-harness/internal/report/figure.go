package report

import (
	"fmt"
	"image/color"
	"math"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"
)

// Sizes, in points.
const (
	figureWidth  = 620
	figureHeight = 275
	keyWidth     = 140 // of the legend, which has a margin to itself so that it hides nothing
	labelSize    = 11
)

// Figure is one graph or map of the page. It is only data until it is drawn as
// SVG, so a report that is printed as text pays nothing for it.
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

	canvas := vgsvg.New(figureWidth, figureHeight)
	whole := draw.Crop(draw.New(canvas), 2, 0, 2, -labelSize)
	// A browser that lacks the font takes another, which may be a fifth wider.
	margin := min(max(1.2*key.Rectangle(whole).Size().X, keyWidth), figureWidth/2)
	p.Draw(draw.Crop(whole, 0, -margin-labelSize, 0, 0))
	key.Draw(draw.Crop(whole, figureWidth-margin, 0, 0, 0))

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

// MaxSeries is how many series a Graph can tell apart by colour.
const MaxSeries = 6

// shortestAxis keeps the marks of an axis apart when the speeds are next to nothing.
const shortestAxis = 1e-15

// Graph is some series on shared axes. Its Y axis starts at zero.
type Graph []Series

// Series is one entry of a Graph's legend.
type Series struct {
	Name     string
	Style    Style
	Points   []Point
	BarWidth float64 // along X, for Bars
}

// Point is a value, and for Intervals how far it may be off either way.
type Point struct{ X, Y, Margin float64 }

// Style is how a Series is drawn.
type Style int

// The styles.
const (
	Curve     Style = iota
	Theory          // a dashed black line
	Bars            // centred on X
	Dots            // unjoined
	Intervals       // joined dots, with error bars
)

// seriesColors are Okabe and Ito's, which the colour-blind can tell apart.
var seriesColors = [MaxSeries]color.RGBA{
	{0, 114, 178, 255}, {230, 159, 0, 255}, {0, 158, 115, 255},
	{204, 121, 167, 255}, {213, 94, 0, 255}, {86, 180, 233, 255},
}

func (g Graph) addTo(p *plot.Plot, key *plot.Legend) error {
	lines := plotter.NewGrid()
	lines.Vertical.Color, lines.Horizontal.Color = nil, color.Gray{Y: 225}
	p.Add(lines)
	for i, series := range g {
		if len(series.Points) == 0 {
			continue
		}
		sample, err := series.addTo(p, seriesColors[i%MaxSeries])
		if err != nil {
			return err
		}
		key.Add(series.Name, sample)
	}
	p.Y.Min, p.Y.Max = 0, max(1.05*p.Y.Max, shortestAxis)
	if p.X.Max > p.X.Min {
		p.X.Max = max(p.X.Max, p.X.Min+shortestAxis)
	}
	return nil
}

// addTo draws the series, and returns its sample for the legend.
func (s Series) addTo(p *plot.Plot, ink color.Color) (plot.Thumbnailer, error) {
	line, dots, err := plotter.NewLinePoints(points(s.Points))
	if err != nil {
		return nil, err
	}
	line.Color, line.Width = ink, 1.5
	dots.Color, dots.Shape, dots.Radius = ink, draw.CircleGlyph{}, 2.5

	switch s.Style {
	case Theory:
		line.Color, line.Dashes = color.Black, []vg.Length{5, 3}
	case Bars:
		bars := &plotter.Histogram{FillColor: ink, LineStyle: draw.LineStyle{Color: color.White, Width: 0.5}}
		for _, point := range s.Points {
			bars.Bins = append(bars.Bins,
				plotter.HistogramBin{Min: point.X - s.BarWidth/2, Max: point.X + s.BarWidth/2, Weight: point.Y})
		}
		p.Add(bars)
		return bars, nil
	case Dots:
		p.Add(dots)
		return dots, nil
	case Intervals:
		margins, err := plotter.NewYErrorBars(points(s.Points))
		if err != nil {
			return nil, err
		}
		margins.Color, margins.Width = ink, 1
		p.Add(margins, dots)
	}
	p.Add(line)
	return line, nil
}

// points hands Points to the library.
type points []Point

func (p points) Len() int                         { return len(p) }
func (p points) XY(i int) (x, y float64)          { return p[i].X, p[i].Y }
func (p points) YError(i int) (low, high float64) { return p[i].Margin, p[i].Margin }
