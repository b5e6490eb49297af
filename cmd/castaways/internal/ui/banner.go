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

// Banner writes a word in large letters, on a plate across the middle of the
// grid from a row down. They are reversed spaces, which every terminal can show.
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
	plate.Y = top
	g.Fill(plate.X, plate.Y, plate.Width, plate.Height, grid.Cell{Glyph: " ", Style: grid.Style(t.Plain)})
	for y, row := range rows {
		for x, dot := range row {
			if dot == '#' {
				Write(g, plate.X+margin+x*dotWidth, top+1+y, word.Ink.Reversed().Say(strings.Repeat(" ", dotWidth)))
			}
		}
	}
}
