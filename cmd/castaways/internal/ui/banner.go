package ui

import (
	"image"
	"strings"

	"github.com/castaways/castaways/render/art"
	"github.com/castaways/castaways/render/grid"
)

// BannerHeight is the fewest rows in which Banner can use large letters on any terminal.
const BannerHeight = letterHeight + 2

// Banner writes a text in the middle of a box, in the largest letters that
// fit. A text that is too long, or in another alphabet, gets a plaque instead.
func (t Theme) Banner(g *grid.Grid, box image.Rectangle, text grid.Span) {
	sea := seeThroughPart(g, box)
	if title, ok := art.NewTitle(strings.ToUpper(text.Text), text.Style.Fg, sea.Size()); ok && 2*sea.Dy() > box.Dy() {
		g.Place(title, float64(sea.Min.X+sea.Max.X)/2, float64(sea.Min.Y+sea.Max.Y)/2)
		return
	}
	if word, ok := spell(text.Text); ok && t.drawLetters(g, box, word, text.Style) {
		return
	}
	name, style := grid.Clip(text.Text, box.Dx()-4*margin), text.Style.Reversed()
	plaque := grid.Centred(box, grid.Width(name)+4*margin, 3)
	g.Fill(plaque.Min.X, plaque.Min.Y, plaque.Dx(), plaque.Dy(), grid.Cell{Glyph: " ", Style: style})
	g.Print(plaque.Min.X+2*margin, plaque.Min.Y+plaque.Dy()/2, name, style)
}

// seeThroughPart returns the part of a box that lies on a sea of images, which may have margins.
func seeThroughPart(g *grid.Grid, box image.Rectangle) (part image.Rectangle) {
	for at := range grid.Points(box) {
		if cell := g.At(at.X, at.Y); cell.IsSeeThrough() {
			part = part.Union(grid.Rect(at.X, at.Y, 1, 1))
		}
	}
	return part
}

// drawLetters reports whether the word fits at any size.
func (t Theme) drawLetters(g *grid.Grid, box image.Rectangle, word lettering, style grid.Style) bool {
	// A dot's size in pixels, of which a cell has two.
	for _, dot := range []image.Point{{6, 6}, {4, 4}, {3, 3}, {2, 2}, {1, 2}, {1, 1}} {
		width, height := word.bounds.Dx()*dot.X, word.bounds.Dy()*dot.Y
		if width+2 > box.Dx() || height > 2*box.Dy() {
			continue
		}
		left := box.Min.X + (box.Dx()-width)/2
		if t.Pixels {
			top := box.Min.Y + (2*box.Dy()-height)/4 // on a whole cell, where no font leaves a seam
			t.paintLetters(g, word, image.Pt(left, 2*top), dot, style.Fg)
			return true
		}
		if dot.Y%2 == 0 {
			top := box.Min.Y + (box.Dy()-height/2)/2
			t.typeLetters(g, word, image.Pt(left, top), image.Pt(dot.X, dot.Y/2), style)
			return true
		}
	}
	return false
}

// paintLetters works in pixels, and gives the letters a dark outline.
func (t Theme) paintLetters(g *grid.Grid, word lettering, corner, dot image.Point, color grid.Color) {
	paint := func(grow int, color grid.Color) {
		for _, at := range word.dots {
			at = at.Sub(word.bounds.Min)
			for y := -grow; y < dot.Y+grow; y++ {
				for x := -grow; x < dot.X+grow; x++ {
					g.Plot(corner.X+at.X*dot.X+x, corner.Y+at.Y*dot.Y+y, color)
				}
			}
		}
	}
	paint(1, t.Plain.Bg)
	paint(0, color)
}

// typeLetters works in cells, on a plate. Reversed spaces are solid on every terminal.
func (t Theme) typeLetters(g *grid.Grid, word lettering, corner, dot image.Point, style grid.Style) {
	width, height := word.bounds.Dx()*dot.X, word.bounds.Dy()*dot.Y
	g.Fill(corner.X-margin, corner.Y-1, width+2*margin, height+2, grid.Cell{Glyph: " ", Style: t.Plain})
	for _, at := range word.dots {
		at = at.Sub(word.bounds.Min)
		g.Fill(corner.X+at.X*dot.X, corner.Y+at.Y*dot.Y, dot.X, dot.Y, grid.Cell{Glyph: " ", Style: style.Reversed()})
	}
}
