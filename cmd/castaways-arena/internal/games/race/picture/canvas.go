package picture

import (
	"image"
	"strconv"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/art"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/game"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/race/rules"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/race/track"
	"github.com/castaways/castaways/render/grid"
)

// canvas draws on the track: pixels and lines of Braille dots if it can, or else ASCII.
type canvas struct {
	projection
	art.Pen
	grid *grid.Grid
}

// paint colours some pixels.
func (c canvas) paint(pixels image.Rectangle, color grid.Color) {
	for y := max(pixels.Min.Y, 2*c.area.Min.Y); y < min(pixels.Max.Y, 2*c.area.Max.Y); y++ {
		for x := pixels.Min.X; x < pixels.Max.X; x++ {
			c.grid.Plot(x, y, color)
		}
	}
}

// write puts a glyph over what is painted at a column and row.
func (c canvas) write(at image.Point, glyph string, style grid.Style) {
	if !at.In(c.area) {
		return
	}
	if style.Bg == grid.Default {
		style.Bg = c.grid.At(at.X, at.Y).Bg
	}
	c.grid.Set(at.X, at.Y, grid.Cell{Glyph: glyph, Style: style})
}

func (c canvas) ground(t *track.Track) {
	if !c.Pixels() {
		c.plainGround(t)
		return
	}
	c.paint(image.Rect(0, 0, c.area.Max.X, 2*c.area.Max.Y), grass)
	for cell := range t.Bounds().All() {
		if t.Surface(cell) == track.Verge && c.shrink == 1 { // thinner than a pixel, it would be specks
			c.paint(c.square(cell), kerb)
		}
	}
	for _, cell := range t.Road {
		c.paint(c.square(cell), chequered(c.pixel(cell).Sub(c.corner).Div(c.zoom), asphalt, paleAsphalt))
	}
	for _, cell := range t.Line {
		side := max(1, c.zoom/2)
		for _, quarter := range []image.Point{{0, 0}, {1, 0}, {0, 1}, {1, 1}} {
			corner := c.pixel(cell).Add(quarter.Mul(c.zoom / 2))
			c.paint(image.Rect(0, 0, side, side).Add(corner), chequered(corner.Div(side), chequerDark, chequerLight))
		}
	}
	c.write(c.spot(track.Vec{}), "+", grid.Style{Fg: kerb})
}

func chequered(square image.Point, even, odd grid.Color) grid.Color {
	if (square.X+square.Y)%2 == 0 {
		return even
	}
	return odd
}

func (c canvas) plainGround(t *track.Track) {
	for _, cell := range t.Road {
		c.write(c.spot(cell), ".", grid.Style{})
	}
	for _, cell := range t.Line {
		c.write(c.spot(cell), "=", grid.Style{})
	}
}

// options shows where each acceleration would take view.You, and at what price.
func (c canvas) options(view rules.View, t *track.Track) {
	if view.You.Status != rules.Racing {
		return
	}
	for _, acceleration := range track.Steps() {
		target := view.You.Target(acceleration)
		look := outcomeOf(view.You, view.You.After(acceleration, t, view.Opponent)).look()
		if c.Pixels() {
			c.paint(c.square(target), look.tile)
		}
		if !c.Pixels() || c.zoom > 1 {
			c.write(c.spot(target), look.glyph, grid.Style{Fg: look.mark, Bold: true})
		}
	}
}

// car shows a car's number, and its damage if there is room.
func (c canvas) car(seat game.Seat, car rules.Car) {
	if !car.OnTrack() {
		return
	}
	at, style := c.spot(car.Position), badge(seat)
	if c.Pixels() && c.zoom > 2 {
		c.paint(c.square(car.Position), carColor(seat))
	}
	c.write(at, strconv.Itoa(seat.Number()), style)
	if c.zoom > 1 {
		c.write(at.Add(image.Pt(1, 0)), c.emblem(car), style)
	}
}

// emblem is an arrow along the car's velocity, unless it is damaged.
func (c canvas) emblem(car rules.Car) string {
	if car.Damage > 0 {
		return damaging.look().glyph
	}
	if !c.Pixels() {
		return " "
	}
	// A component counts if it is at least half of the other.
	lean := func(component int) int { return max(-1, min(1, 2*component/max(1, car.Velocity.Size()))) }
	arrows := [3][3]string{{"↖", "↑", "↗"}, {"←", " ", "→"}, {"↙", "↓", "↘"}}
	return arrows[1-lean(car.Velocity.Y)][1+lean(car.Velocity.X)]
}

// badge is the style of a car's number. Reversed, it stands out without colour too.
func badge(seat game.Seat) grid.Style {
	return grid.Style{Fg: carColor(seat), Bg: ink, Bold: true, Reverse: true}
}
