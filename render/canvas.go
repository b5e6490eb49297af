package render

import (
	"cmp"
	"math"
	"strings"

	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

// cell returns the cell that holds a pixel of the sea, or else nil.
func (s *scene) cell(p point) *grid.Cell {
	if row := s.grid.Row(p.y / pixelsPerRow); s.sea.contains(p) && 0 <= p.x && p.x < len(row) {
		return &row[p.x]
	}
	return nil
}

// plot colours one pixel of the sea. It wipes any text from the pixel's cell.
func (s *scene) plot(p point, color grid.Color) {
	if s.sea.contains(p) {
		s.grid.Plot(p.x, p.y, color)
	}
}

// plotBehind is plot for what matters less than text.
func (s *scene) plotBehind(p point, color grid.Color) {
	if cell := s.cell(p); cell != nil && !isText(cell) {
		recolor(cell, p, color)
	}
}

// recolor changes one pixel of a cell that holds no text.
func recolor(cell *grid.Cell, p point, color grid.Color) {
	if p.y%pixelsPerRow == 0 {
		*cell = grid.Halves(color, cmp.Or(cell.Fg, cell.Bg))
	} else {
		*cell = grid.Halves(cell.Bg, color)
	}
}

// isText reports whether a cell is anything but two pixels.
func isText(cell *grid.Cell) bool { return cell.Fg != grid.Default && cell.Glyph != "▄" }

// fill is plotBehind for a whole box.
func (s *scene) fill(area box, color grid.Color) {
	for p := range area.points {
		s.plotBehind(p, color)
	}
}

// put sets the cell that holds a pixel of the sea. A style without a background
// keeps the one that is there.
func (s *scene) put(p point, glyph string, style grid.Style) {
	if !s.sea.contains(p) {
		return
	}
	column, row := p.cell()
	if style.Bg == grid.Default {
		style.Bg = s.grid.At(column, row).Bg
	}
	s.grid.Set(column, row, grid.Cell{Glyph: glyph, Style: style})
}

// speck draws the smallest thing there is: a pixel, or in text a glyph if it has one.
func (s *scene) speck(p point, color grid.Color, glyph string) {
	if s.pixels {
		s.plotBehind(p, color)
	} else if glyph != "" {
		s.put(p, glyph, grid.Style{Fg: color})
	}
}

// onWater is speck for what must not cover a reef, or anything else that is solid.
func (s *scene) onWater(p point, color grid.Color, glyph string) {
	cell := s.cell(p)
	switch {
	case cell == nil:
	case !s.pixels:
		if !cell.Bold && !cell.Reverse && (cell.Bg == s.deep || cell.Bg == s.calm) {
			s.speck(p, color, glyph)
		}
	case !isText(cell):
		under := cell.Bg
		if p.y%pixelsPerRow == 1 {
			under = cmp.Or(cell.Fg, cell.Bg)
		}
		switch under {
		case s.water, s.deep, s.calm, s.shallow, s.wave, s.foam, s.fog[0], s.fog[1]:
			recolor(cell, p, color)
		}
	}
}

// either picks the glyph that the terminal can show.
func (s *scene) either(unicode, ascii string) string {
	if s.ascii {
		return ascii
	}
	return unicode
}

// noise returns a number in [0, 1) that looks random, but depends only on its
// arguments. The salt keeps different uses apart.
func noise(x, y, salt int) float64 {
	h := uint32(x)*0x9e3779b1 ^ uint32(y)*0x85ebca77 ^ uint32(salt)*0xc2b2ae3d
	h = (h ^ h>>15) * 0x2c1b3c6d
	h = (h ^ h>>12) * 0x297a2d39
	return float64((h^h>>15)>>8) / (1 << 24)
}

// drawRing draws a circle of evenly spaced specks, turned by a share of a gap.
func (s *scene) drawRing(circle sim.Circle, specks int, turn float64, color grid.Color, glyph string) {
	for i := range specks {
		spoke := bearing((float64(i) + turn) / float64(specks))
		s.onWater(s.project(circle.Centre.Add(spoke.Scale(circle.Radius))), color, glyph)
	}
}

// bearing returns the direction that lies a share of a turn clockwise from north.
func bearing(turns float64) physics.Vec {
	sin, cos := math.Sincos(2 * math.Pi * turns)
	return physics.Vec{X: sin, Y: -cos}
}

// sprite is a picture in a string: lines of equal length, each after a newline.
type sprite string

func (s sprite) size() (width, height int) {
	width = strings.IndexByte(string(s[1:]), '\n')
	return width, (len(s) - 1) / (width + 1)
}

// at returns the letter at x, y; a dot is a hole.
func (s sprite) at(x, y int) string {
	place := 1 + y*(strings.IndexByte(string(s[1:]), '\n')+1) + x
	return string(s[place : place+1])
}
