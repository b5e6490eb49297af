package picture

import (
	"image"
	"strconv"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/race/rules"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/race/track"
	"github.com/castaways/castaways/cmd/internal/tui"
	"github.com/castaways/castaways/render/grid"
)

// painter draws on the track: pixels and lines of Braille dots if it can, or else ASCII.
type painter struct {
	projection
	tui.Abilities
	grid *grid.Grid
}

// paint colours some pixels, as far as they lie in the track's area.
func (p painter) paint(pixels image.Rectangle, color grid.Color) {
	shown := grid.Rect(p.area.Min.X, 2*p.area.Min.Y, p.area.Dx(), 2*p.area.Dy())
	p.grid.Paint(pixels.Intersect(shown), color)
}

// write puts a glyph over what is painted, if it lies in the track's area.
func (p painter) write(at image.Point, glyph string, style grid.Style) {
	if at.In(p.area) {
		p.grid.Overlay(at.X, at.Y, glyph, style)
	}
}

func (p painter) ground(t *track.Track) {
	if !p.Pixels() {
		p.plainGround(t)
		return
	}
	p.paint(p.grid.PixelBounds(), grass)
	for cell := range t.Bounds().All() {
		if t.Surface(cell) == track.Verge && p.shrink == 1 { // on a shrunken track it would be mere specks
			p.paint(p.square(cell), kerb)
		}
	}
	for _, cell := range t.Road {
		p.paint(p.square(cell), chequered(p.pixel(cell).Sub(p.corner).Div(p.zoom), asphalt, paleAsphalt))
	}
	for _, cell := range t.Line {
		side := max(1, p.zoom/2)
		for quarter := range grid.Points(image.Rect(0, 0, 2, 2)) {
			corner := p.pixel(cell).Add(quarter.Mul(p.zoom / 2))
			p.paint(grid.Rect(corner.X, corner.Y, side, side), chequered(corner.Div(side), chequerDark, chequerLight))
		}
	}
	p.write(p.spot(track.Vec{}), "+", grid.Style{Fg: kerb})
}

func chequered(square image.Point, even, odd grid.Color) grid.Color {
	if (square.X+square.Y)%2 == 0 {
		return even
	}
	return odd
}

func (p painter) plainGround(t *track.Track) {
	for _, cell := range t.Road {
		p.write(p.spot(cell), ".", grid.Style{})
	}
	for _, cell := range t.Line {
		p.write(p.spot(cell), "=", grid.Style{})
	}
}

// options shows where each acceleration would take view.You, and at what price.
func (p painter) options(view rules.View, t *track.Track) {
	if view.You.Status != rules.Racing {
		return
	}
	for _, acceleration := range track.Steps() {
		target := view.You.Target(acceleration)
		look := looks[outcomeOf(view.You, view.You.After(acceleration, t, view.Opponent))]
		if p.Pixels() {
			p.paint(p.square(target), look.tile)
		}
		if !p.Pixels() || p.zoom > 1 {
			p.write(p.spot(target), look.glyph, grid.Style{Fg: look.mark, Bold: true})
		}
	}
}

// car shows a car's number, and its damage if there is room.
func (p painter) car(seat int, car rules.Car) {
	if !car.OnTrack() {
		return
	}
	at, style := p.spot(car.Position), badge(seat)
	if p.Pixels() && p.zoom > 2 {
		p.paint(p.square(car.Position), carColors[seat])
	}
	p.write(at, strconv.Itoa(seat+1), style)
	if p.zoom > 1 {
		p.write(at.Add(image.Pt(1, 0)), p.emblem(car), style)
	}
}

// emblem is an arrow along the car's velocity, unless it is damaged.
func (p painter) emblem(car rules.Car) string {
	if car.Damage > 0 {
		return looks[damaging].glyph
	}
	if !p.Pixels() {
		return " "
	}
	// A component counts if it is at least half of the other.
	lean := func(component int) int { return max(-1, min(1, 2*component/max(1, car.Velocity.Size()))) }
	arrows := [3][3]string{{"↖", "↑", "↗"}, {"←", " ", "→"}, {"↙", "↓", "↘"}}
	return arrows[1-lean(car.Velocity.Y)][1+lean(car.Velocity.X)]
}

// badge is the style of a car's number. Reversed, it stands out without colour too.
func badge(seat int) grid.Style {
	return grid.Style{Fg: carColors[seat], Bg: ink, Bold: true, Reverse: true}
}

// The colours are among the fixed ones of a 256-colour terminal, so that they
// stay apart there.
const (
	grass        grid.Color = 0x005f00
	kerb         grid.Color = 0x5f875f
	asphalt      grid.Color = 0x262626
	paleAsphalt  grid.Color = 0x303030 // every other cell, to count speeds by
	chequerDark  grid.Color = 0x080808
	chequerLight grid.Color = 0xeeeeee
	ink          grid.Color = 0x080808 // on a car's own colour
	faint        grid.Color = 0x8a8a8a
)

var carColors = [rules.Seats]grid.Color{0x5fd7ff, 0xff87d7}

// look is how an outcome is shown, among the options and at the end of a leg.
type look struct {
	glyph      string
	mark, tile grid.Color
}

// style puts a glyph of the given colour on the tile, where there are colours
// enough to keep the two apart.
func (l look) style(color grid.Color, shaded bool) grid.Style {
	if shaded {
		return grid.Style{Fg: color, Bg: l.tile, Bold: true}
	}
	return grid.Style{Fg: color, Bold: true}
}

var looks = [...]look{
	safe:     {"+", 0x87ff87, 0x6c6c6c},
	damaging: {"!", 0xffd700, 0x875f00},
	fatal:    {"x", 0xff5f5f, 0x870000},
}
