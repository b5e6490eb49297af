package ui

import (
	"strings"

	"github.com/castaways/castaways/render/grid"
)

// BannerHeight is the rows that a banner takes.
const BannerHeight = 5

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

// Banner writes a word in large letters across the middle of the grid, from a
// row down. It is made of reversed spaces, which every terminal can show.
func Banner(g *grid.Grid, top int, word Span) {
	var rows [BannerHeight]string
	for _, char := range word.Text {
		for y, dots := range letter(char) {
			rows[y] += dots + "."
		}
	}
	width, _ := g.Size()
	dots, dotWidth := len(rows[0])-1, 2
	if dots*dotWidth > width {
		dotWidth = 1
	}
	left := (width - dots*dotWidth) / 2
	for y, row := range rows {
		for x, dot := range row {
			if dot == '#' {
				g.Fill(left+x*dotWidth, top+y, dotWidth, 1, grid.Cell{Glyph: " ", Style: grid.Style(word.Ink.Reversed())})
			}
		}
	}
}
