package ui

import (
	"image"

	"github.com/castaways/castaways/render/grid"
)

// BannerHeight is the rows that Banner takes.
const BannerHeight = letterHeight + 2

// Banner writes a word in large letters, across the middle of the grid from a row down.
func (t Theme) Banner(g *grid.Grid, top int, word grid.Span) {
	width, _ := g.Size()
	t.BannerIn(g, Box{0, top, width, BannerHeight}, word)
}

// BannerIn writes a text in the middle of a box, in the largest letters that
// fit. A text that is too long, or in another alphabet, gets a plaque instead.
func (t Theme) BannerIn(g *grid.Grid, box Box, text grid.Span) {
	if word, ok := spell(text.Text); ok {
		// A dot's size in pixels, of which a cell has two.
		for _, dot := range []image.Point{{6, 6}, {4, 4}, {3, 3}, {2, 2}, {1, 2}, {1, 1}} {
			width, height := word.bounds.Dx()*dot.X, word.bounds.Dy()*dot.Y
			switch left := box.X + (box.Width-width)/2; {
			case width+2 > box.Width || height > 2*box.Height:
			case t.Pixels:
				// On whole cells, where no font leaves a seam.
				t.paintLetters(g, word, image.Pt(left, 2*(box.Y+(2*box.Height-height)/4)), dot, text.Style.Fg)
				return
			case dot.Y%2 == 0:
				corner := image.Pt(left, box.Y+(box.Height-height/2)/2)
				t.typeLetters(g, word, corner, image.Pt(dot.X, dot.Y/2), text.Style)
				return
			}
		}
	}
	name, style := grid.Clip(text.Text, box.Width-4*margin), text.Style.Reversed()
	plaque := box.Centred(grid.Width(name)+4*margin, 3)
	g.Fill(plaque.X, plaque.Y, plaque.Width, plaque.Height, grid.Cell{Glyph: " ", Style: style})
	g.Print(plaque.X+2*margin, plaque.Y+plaque.Height/2, name, style)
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
