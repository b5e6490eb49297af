package ui

import (
	"strings"

	"github.com/castaways/castaways/render/grid"
)

const letterHeight = 5

// BannerHeight is the rows that a banner takes.
const BannerHeight = letterHeight + 2

// letter returns the rows of one of the few letters that banners use.
func letter(char rune) []string {
	return strings.Fields(map[rune]string{
		'A': ".#. #.# ### #.# #.#",
		'C': ".## #.. #.. #.. .##",
		'E': "### #.. ##. #.. ###",
		'I': "### .#. .#. .#. ###",
		'M': "#...# ##.## #.#.# #...# #...#",
		'S': ".## #.. .#. ..# ##.",
		'T': "### .#. .#. .#. .#.",
		'W': "#...# #...# #.#.# #.#.# .#.#.",
		'Y': "#.# #.# .#. .#. .#.",
		'1': ".#. ##. .#. .#. ###",
		'2': "### ..# ### #.. ###",
		'3': "### ..# .## ..# ###",
	}[char])
}

// Banner writes a word in large letters, across the middle of the grid from a
// row down. Where there are no pixels for their outline, they get a plate.
func (t Theme) Banner(g *grid.Grid, top int, word Span) {
	var rows [letterHeight]string
	for _, char := range word.Text {
		for y, dots := range letter(char) {
			rows[y] += dots + "."
		}
	}
	width, _ := g.Size()
	dots, dotWidth := len(rows[0])-1, 2
	if dots*dotWidth+2*margin > width {
		dotWidth = 1
	}
	plate := Centred(g, dots*dotWidth+2*margin, BannerHeight)
	var boxes []Box
	for y, row := range rows {
		for x, dot := range row {
			if dot == '#' {
				boxes = append(boxes, Box{plate.X + margin + x*dotWidth, top + 1 + y, dotWidth, 1})
			}
		}
	}

	if t.pixels {
		for _, dot := range boxes {
			outline(g, dot, t.Plain.Bg)
		}
	} else {
		g.Fill(plate.X, top, plate.Width, plate.Height, grid.Cell{Glyph: " ", Style: grid.Style(t.Plain)})
	}
	for _, dot := range boxes {
		// Reversed spaces are solid on every terminal.
		g.Fill(dot.X, dot.Y, dot.Width, dot.Height, grid.Cell{Glyph: " ", Style: grid.Style(word.Ink.Reversed())})
	}
}

// outline colours a box of cells, and one pixel more on each side.
func outline(g *grid.Grid, box Box, color grid.Color) {
	for y := 2*box.Y - 1; y <= 2*(box.Y+box.Height); y++ {
		for x := box.X - 1; x <= box.X+box.Width; x++ {
			g.Plot(x, y, color)
		}
	}
}
