package report

import (
	"fmt"
	"html/template"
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

// Sizes, in points. A figure is narrow enough to be read on a phone, and two share the width of a page.
const (
	figureWidth, figureHeight = 380, 260
	mapHeight                 = 205    // at which the standard sea's reefs are round
	sampleWidth, sampleHeight = 32, 14 // in the legend
	labelSize                 = 12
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
	addTo(p *plot.Plot, key *legend) error
}

// drawing is a figure for a web page. Its legend is the page's own text, which wraps and is never cut.
type drawing struct {
	Plot   template.HTML
	Legend legend
}

type legend []legendEntry

type legendEntry struct {
	Name   string
	Sample template.HTML
}

func (l *legend) add(name string, layers ...plot.Thumbnailer) {
	*l = append(*l, legendEntry{name, svg(sampleWidth, sampleHeight, func(canvas draw.Canvas) {
		for _, layer := range layers {
			layer.Thumbnail(&canvas)
		}
	})})
}

func (f Figure) draw() (d drawing, err error) {
	p := plot.New()
	p.BackgroundColor = nil
	p.X.Label.Text, p.Y.Label.Text = f.XLabel, f.YLabel
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Label.TextStyle.Font, axis.Tick.Label.Font = sans(labelSize), sans(labelSize)
		axis.Label.Padding, axis.Tick.Marker = labelSize/2, plot.TickerFunc(roundTicks)
	}
	if err := f.Picture.addTo(p, &d.Legend); err != nil {
		return d, fmt.Errorf("cannot draw %q: %w", f.Title, err)
	}
	height := vg.Length(figureHeight)
	if _, isMap := f.Picture.(Map); isMap {
		height = mapHeight
	}
	d.Plot = svg(figureWidth, height, func(canvas draw.Canvas) {
		p.Draw(draw.Crop(canvas, 2, -labelSize, 2, -labelSize/2))
	})
	return d, nil
}

// svg returns an element in which all text is escaped. What is painted black takes the colour of the page's text.
func svg(width, height vg.Length, paint func(draw.Canvas)) template.HTML {
	canvas := vgsvg.New(width, height)
	paint(draw.New(canvas))
	var file strings.Builder
	_, _ = canvas.WriteTo(&file)                        // a Builder never fails
	_, element, _ := strings.Cut(file.String(), "<svg") // without the XML prologue
	return template.HTML("<svg" + strings.ReplaceAll(element, ":#000000", ":currentColor"))
}

// roundTicks marks every 1, 2 or 5 times a power of ten. The library's own
// choice, such as 40, 160 and 280, is hard to read a value from.
func roundTicks(low, high float64) (ticks []plot.Tick) {
	const mostSteps = 7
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

// MaxSeries is how many series a Graph can tell apart.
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
	Theory          // a dashed line in the colour of text
	Bars            // centred on X
	Dots            // unjoined
	Intervals       // joined dots, with error bars
)

// A pen is how one series differs from the others, also without colour. Later
// ones are thinner, with more gaps, so that lines which coincide all show.
type pen struct {
	ink    color.RGBA // Okabe and Ito's, which the colour-blind can tell apart
	width  vg.Length
	dashes []vg.Length
	shape  draw.GlyphDrawer
	radius vg.Length
}

var pens = [MaxSeries]pen{
	{color.RGBA{0, 114, 178, 255}, 2.5, nil, draw.CircleGlyph{}, 2.5},
	{color.RGBA{230, 159, 0, 255}, 2.2, []vg.Length{10, 3}, outline{4, math.Pi / 4}, 5.5},
	{color.RGBA{0, 158, 115, 255}, 1.9, []vg.Length{5, 4}, outline{3, math.Pi / 2}, 6},
	{color.RGBA{204, 121, 167, 255}, 1.6, []vg.Length{7, 3, 1.5, 3}, outline{4, 0}, 6},
	{color.RGBA{213, 94, 0, 255}, 1.6, []vg.Length{1.5, 2.5}, outline{3, -math.Pi / 2}, 6},
	{color.RGBA{86, 180, 233, 255}, 1.3, []vg.Length{3, 8}, outline{16, 0}, 6},
}

// outline marks a point with a hollow polygon. The library's own have hairlines.
type outline struct {
	corners int
	turn    float64
}

func (o outline) DrawGlyph(canvas *draw.Canvas, style draw.GlyphStyle, at vg.Point) {
	var corners []vg.Point
	for i := range o.corners + 1 {
		sin, cos := math.Sincos(o.turn + 2*math.Pi*float64(i)/float64(o.corners))
		corners = append(corners, at.Add(vg.Point{X: vg.Length(cos), Y: vg.Length(sin)}.Scale(style.Radius)))
	}
	canvas.StrokeLines(draw.LineStyle{Color: style.Color, Width: 1.2}, corners)
}

func (g Graph) addTo(p *plot.Plot, key *legend) error {
	lines := plotter.NewGrid()
	lines.Vertical.Color, lines.Horizontal.Color = nil, color.RGBA{128, 128, 128, 128}
	p.Add(lines)
	for i, series := range g {
		if len(series.Points) == 0 {
			continue
		}
		sample, err := series.addTo(p, pens[i%MaxSeries])
		if err != nil {
			return err
		}
		key.add(series.Name, sample...)
	}
	p.Y.Min, p.Y.Max = 0, max(1.05*p.Y.Max, shortestAxis)
	if p.X.Max > p.X.Min {
		p.X.Max = max(p.X.Max, p.X.Min+shortestAxis)
	}
	return nil
}

// addTo draws the series, and returns its sample for the legend.
func (s Series) addTo(p *plot.Plot, with pen) ([]plot.Thumbnailer, error) {
	line, dots, err := plotter.NewLinePoints(points(s.Points))
	if err != nil {
		return nil, err
	}
	line.Color, line.Width, line.Dashes = with.ink, with.width, with.dashes
	dots.Color, dots.Shape, dots.Radius = with.ink, with.shape, with.radius

	switch s.Style {
	case Theory:
		line.Color, line.Width, line.Dashes = color.Black, 1.5, []vg.Length{5, 3}
	case Bars:
		bars := &plotter.Histogram{FillColor: with.ink, LineStyle: draw.LineStyle{Color: color.Black, Width: 0.25}}
		for _, point := range s.Points {
			bars.Bins = append(bars.Bins,
				plotter.HistogramBin{Min: point.X - s.BarWidth/2, Max: point.X + s.BarWidth/2, Weight: point.Y})
		}
		p.Add(bars)
		return []plot.Thumbnailer{bars}, nil
	case Dots:
		p.Add(dots)
		return []plot.Thumbnailer{dots}, nil
	case Intervals:
		margins, err := plotter.NewYErrorBars(points(s.Points))
		if err != nil {
			return nil, err
		}
		margins.Color, margins.Width = with.ink, 1
		p.Add(line, margins, dots)
		return []plot.Thumbnailer{line, dots}, nil
	}
	p.Add(line)
	return []plot.Thumbnailer{line}, nil
}

// points hands Points to the library.
type points []Point

func (p points) Len() int                         { return len(p) }
func (p points) XY(i int) (x, y float64)          { return p[i].X, p[i].Y }
func (p points) YError(i int) (low, high float64) { return p[i].Margin, p[i].Margin }
