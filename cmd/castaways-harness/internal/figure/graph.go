package figure

import (
	"image/color"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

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
	Line      Style = iota
	Theory          // a dashed black line
	Bars            // centred on X
	Dots            // unjoined
	Intervals       // joined dots, with error bars
)

// seriesColor takes Okabe and Ito's colours, which the colour-blind can tell apart.
func seriesColor(i int) color.Color {
	return [MaxSeries]color.RGBA{
		{0, 114, 178, 255}, {230, 159, 0, 255}, {0, 158, 115, 255},
		{204, 121, 167, 255}, {213, 94, 0, 255}, {86, 180, 233, 255},
	}[i%MaxSeries]
}

func (g Graph) addTo(p *plot.Plot, key *plot.Legend) error {
	lines := plotter.NewGrid()
	lines.Vertical.Color, lines.Horizontal.Color = nil, color.Gray{Y: 225}
	p.Add(lines)
	for i, series := range g {
		if len(series.Points) == 0 {
			continue
		}
		sample, err := series.addTo(p, seriesColor(i))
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

// addTo returns what stands for the series in the legend.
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
