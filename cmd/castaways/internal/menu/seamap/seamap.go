// Package seamap draws the map of the voyage: a route among islands, from the
// wreck of the Positronic to the harbour.
package seamap

import (
	"fmt"
	"image"
	"math"
	"strings"

	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/internal/sea/chart"
	"github.com/castaways/castaways/render"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

// The columns before the first stop, after the last, and at the least between two.
const (
	westMargin = 20
	eastMargin = 15
	leastGap   = 5
	roomyGap   = 7
)

// Stop is one chart on the route.
type Stop struct {
	Stars int
	Open  bool
}

// Map is what to draw.
type Map struct {
	Stops    []Stop
	Selected int
	Boats    int // that lie at the selected stop
	Rows     int // from the top that the route keeps to; the rest is only scenery
}

// layout places things on the whole map, which may be wider than the window. It
// counts in pixels, of which a cell has two, one above the other.
type layout struct {
	width, height int // of the part that the route keeps to
	stops         int
	left          int       // the first column in the window
	route         []float64 // how far down it lies in each column
}

func (m Map) layout(columns int) layout {
	l := layout{width: columns, height: 2 * m.Rows, stops: len(m.Stops)}
	if margins, gaps := westMargin+eastMargin, l.stops-1; columns < margins+leastGap*gaps {
		l.width = margins + roomyGap*gaps
	}
	for x := range l.width {
		l.route = append(l.route, l.meander(x))
	}
	l.left = max(0, min(l.stop(m.Selected).X-columns/2, l.width-columns))
	return l
}

// meander returns how far down the route lies in a column.
func (l layout) meander(x int) float64 {
	const above, below = 8, 4 // pixels for a boat, and for the stars
	along := float64(x-westMargin) / float64(l.width-westMargin-eastMargin)
	swing := 0.72*math.Sin(along*13.5+2.6) + 0.28*math.Sin(along*5+1)
	reach := float64(l.height-above-below) / 2
	return above + reach + swing*min(reach, float64(l.width)/10)
}

func (l layout) stop(index int) image.Point {
	x := westMargin + index*(l.width-westMargin-eastMargin)/max(l.stops-1, 1)
	return image.Pt(x, int(l.route[x]))
}

// NearestStop returns the stop that Draw puts nearest to a column, in a window of some width.
func (m Map) NearestStop(column, columns int) (nearest int) {
	l := m.layout(columns)
	distance := func(index int) float64 { return math.Abs(float64(l.stop(index).X - l.left - column)) }
	for index := range m.Stops {
		if distance(index) < distance(nearest) {
			nearest = index
		}
	}
	return nearest
}

// Draw fills a grid with the map.
func (m Map) Draw(g *grid.Grid, look render.Options) {
	columns, _ := g.Size()
	p := painter{Grid: g, layout: m.layout(columns), theme: ui.NewTheme(look), inks: inksOf(look)}
	p.known = p.width
	for i, stop := range m.Stops {
		if !stop.Open {
			p.known = p.stop(i).X - 2
			break
		}
	}
	p.drawTerrain()
	p.drawLandmarks()
	p.drawRoute(m)
	for boat := range m.Boats {
		p.drawBoat(p.stop(m.Selected).Add(image.Pt(8*boat-4*(m.Boats-1), 0)), sim.Player(boat))
	}
	for i, stop := range m.Stops {
		p.drawStop(i, stop, i == m.Selected)
	}
}

// painter draws on the window's part of the map.
type painter struct {
	*grid.Grid
	layout
	theme ui.Theme
	inks  inks
	known int // the column from which the map is only parchment
}

// drawRoute draws it unbroken as far as stars have been earned, and dotted from there.
func (p painter) drawRoute(m Map) {
	sailed := 0
	for i, stop := range m.Stops {
		if stop.Stars > 0 {
			sailed = p.stop(min(i+1, p.stops-1)).X
		}
	}
	step := 0
	for x := p.stop(0).X; x < p.stop(p.stops-1).X; x++ {
		from, to := int(p.route[x]), int(p.route[x+1])
		for y := min(from, to+1); y <= max(from, to-1); y++ {
			step++
			if !p.theme.Pixels && (y != from || x%2 != 0) {
				continue // a character is larger than a pixel
			}
			if x < sailed {
				p.dot(x, y, p.inks.wake, p.theme.Gold.Say(p.theme.Either("•", "o")))
			} else if !p.theme.Pixels || step%2 == 0 {
				p.drawUnsailed(x, y)
			}
		}
	}
}

func (p painter) drawUnsailed(x, y int) {
	if glyph := p.theme.Either("·", "."); p.isUnknown(x, y) {
		p.dot(x, y, redInk, p.theme.Faint.Say(glyph))
	} else {
		p.dot(x, y, p.inks.course, p.theme.Plain.Say(glyph))
	}
}

// dot colours a pixel or, in text, writes a character in its cell.
func (p painter) dot(x, y int, color grid.Color, text grid.Span) {
	if p.theme.Pixels {
		p.Plot(x-p.left, y, color)
	} else {
		p.Write(x-p.left, y/2, text)
	}
}

func (p painter) drawStop(index int, stop Stop, selected bool) {
	ink := p.theme.Strong
	switch {
	case selected:
		ink = p.theme.Players[0].Reversed()
	case !stop.Open && p.theme.Pixels:
		ink = grid.Style{Fg: 0x5f0000, Bg: p.inks.parchment[shallows], Bold: true}
	case !stop.Open:
		ink = p.theme.Faint
	case stop.Stars > 0:
		ink = p.theme.Gold
	}
	at := p.stop(index)
	label := fmt.Sprintf(" %d ", index+1)
	x, row := at.X-p.left-1, at.Y/2
	p.Write(x, row, ink.Say(label))
	if stop.Open {
		earned := p.theme.Stars(stop.Stars)
		missing := strings.Repeat(p.theme.Either("·", "-"), chart.MaxStars-stop.Stars)
		p.Write(x, row+1, p.theme.Gold.Say(earned), p.theme.Faint.Say(ui.Pad(missing, len(label)-stop.Stars)))
	}
}
