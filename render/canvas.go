package render

import (
	"image"
	"math"

	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

// cell returns the cell that holds a pixel of the sea, or else nil.
func (s *scene) cell(p image.Point) *grid.Cell {
	if row := s.grid.Row(p.Y / pixelsPerRow); p.In(s.sea) && 0 <= p.X && p.X < len(row) {
		return &row[p.X]
	}
	return nil
}

// plot colours one pixel of the sea. It wipes any text from the pixel's cell.
func (s *scene) plot(p image.Point, color grid.Color) {
	if p.In(s.sea) {
		s.grid.Plot(p.X, p.Y, color)
	}
}

// plotBehind is plot for what matters less than text.
func (s *scene) plotBehind(p image.Point, color grid.Color) {
	if cell := s.cell(p); cell != nil && !cell.IsText() {
		cell.SetPixel(p.Y, color)
	}
}

// fill is plotBehind for an area.
func (s *scene) fill(area image.Rectangle, color grid.Color) {
	for p := range grid.Points(area) {
		s.plotBehind(p, color)
	}
}

// put sets the cell that holds a pixel of the sea. A style without a background
// keeps the one that is there.
func (s *scene) put(p image.Point, glyph string, style grid.Style) {
	if p.In(s.sea) {
		s.grid.Overlay(p.X, p.Y/pixelsPerRow, glyph, style)
	}
}

// speck draws the smallest thing there is: a pixel, or in text a glyph if it has one.
func (s *scene) speck(p image.Point, color grid.Color, glyph string) {
	if s.pixels {
		s.plotBehind(p, color)
	} else if glyph != "" {
		s.put(p, glyph, grid.Style{Fg: color})
	}
}

// onWater is speck for what must not cover a reef, or anything else that is solid.
func (s *scene) onWater(p image.Point, color grid.Color, glyph string) {
	cell := s.cell(p)
	if cell == nil {
		return
	}
	if !s.pixels {
		if !cell.Bold && !cell.Reverse && (cell.Bg == s.deep || cell.Bg == s.calm) {
			s.speck(p, color, glyph)
		}
		return
	}
	if cell.IsText() {
		return
	}
	switch cell.Pixel(p.Y) {
	case s.water, s.deep, s.calm, s.shallow, s.wave, s.foam, s.fog[0], s.fog[1]:
		cell.SetPixel(p.Y, color)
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
