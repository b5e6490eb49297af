package report

import (
	"fmt"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/palette/brewer"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"

	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/sim"
)

// shades is how many colours stand for the values of Odds and of a Map.
const shades = 8

// Odds is a square table of percentages, each written on a shaded cell.
type Odds struct {
	Names    []string  // of the rows, and of the columns
	Percents []float64 // row by row, from the top
}

func (o Odds) addTo(p *plot.Plot, key *legend) error {
	side := len(o.Names)
	table := cells{o.Percents, side, physics.Vec{X: 1, Y: 1}}
	if err := table.addTo(p, key, "%.0f%% to %.0f%%"); err != nil {
		return err
	}
	var written plotter.XYLabels
	for i, percent := range o.Percents {
		written.XYs = append(written.XYs, plotter.XY{X: table.X(i % side), Y: table.Y(i / side)})
		written.Labels = append(written.Labels, fmt.Sprintf("%.2f", percent))
	}
	labels, err := plotter.NewLabels(written)
	if err != nil {
		return err
	}
	for i, percent := range o.Percents {
		style := &labels.TextStyle[i]
		style.Font, style.XAlign, style.YAlign = sans(labelSize), text.XCenter, text.YCenter
		style.Color = color.Gray{Y: 20} // not black, which follows the page's theme while the cells do not
		if percent > slices.Max(o.Percents)/2 {
			style.Color = color.White
		}
	}
	p.Add(labels)

	var ticks plot.ConstantTicks
	for i, name := range o.Names {
		ticks = append(ticks, plot.Tick{Value: table.X(i), Label: name})
	}
	p.X.Tick.Marker, p.Y.Tick.Marker = ticks, ticks
	return nil
}

// Map is a sea seen from above, shaded by some value.
type Map struct {
	Size      physics.Vec
	Columns   int
	Values    []float64 // row by row, from the north
	Obstacles []sim.Circle
}

func (m Map) addTo(p *plot.Plot, key *legend) error {
	rows := len(m.Values) / m.Columns
	cell := physics.Vec{X: m.Size.X / float64(m.Columns), Y: m.Size.Y / float64(rows)}
	if err := (cells{m.Values, m.Columns, cell}).addTo(p, key, "%.2g to %.2g"); err != nil {
		return err
	}
	for i, obstacle := range m.Obstacles {
		outline, err := plotter.NewPolygon(around(obstacle))
		if err != nil {
			return err
		}
		outline.Color, outline.Width = color.RGBA{140, 110, 80, 255}, 0
		p.Add(outline)
		if i == 0 {
			key.add("reef or ship", outline)
		}
	}
	p.X.Min, p.X.Max, p.Y.Min, p.Y.Max = 0, m.Size.X, 0, m.Size.Y
	return nil
}

func around(circle sim.Circle) plotter.XYs {
	corners := make(plotter.XYs, 32)
	for i := range corners {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(corners)))
		corners[i] = plotter.XY{X: circle.Centre.X + circle.Radius*cos, Y: circle.Centre.Y + circle.Radius*sin}
	}
	return corners
}

// cells hands a grid of values to the library.
type cells struct {
	values  []float64
	columns int
	size    physics.Vec // of one cell
}

func (c cells) Dims() (columns, rows int) { return c.columns, len(c.values) / c.columns }
func (c cells) Z(column, row int) float64 { return c.values[row*c.columns+column] }
func (c cells) X(column int) float64      { return (float64(column) + 0.5) * c.size.X }
func (c cells) Y(row int) float64         { return (float64(row) + 0.5) * c.size.Y }

// addTo shades the cells with the first row on top. keyFormat writes the range of one shade.
func (c cells) addTo(p *plot.Plot, key *legend, keyFormat string) error {
	blues, err := brewer.GetPalette(brewer.TypeSequential, "Blues", shades)
	if err != nil {
		return err
	}
	// The library rounds to the nearest shade, so the first and last lie half a step inside the range.
	step := max(slices.Max(c.values), shortestAxis) / shades
	heat := plotter.NewHeatMap(c, blues)
	heat.Min, heat.Max = step/2, step*(shades-0.5)
	heat.Underflow, heat.Overflow = blues.Colors()[0], blues.Colors()[shades-1]
	p.Add(heat)
	p.Y.Scale = plot.InvertedScale{Normalizer: plot.LinearScale{}}

	for i, sample := range plotter.PaletteThumbnailers(blues) {
		key.add(fmt.Sprintf(keyFormat, float64(i)*step, float64(i+1)*step), sample)
	}
	return nil
}
