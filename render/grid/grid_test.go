package grid_test

import (
	"fmt"
	"strings"
	"testing"
	"unicode"

	"github.com/stretchr/testify/assert"
	"pgregory.net/rapid"

	"github.com/castaways/castaways/render/grid"
)

func Example() {
	g := grid.New(10, 2)
	g.Fill(0, 0, 10, 2, grid.Cell{Glyph: "."})
	g.Print(2, 1, "Asimov", grid.Style{Fg: 0xE69F00, Bold: true})
	fmt.Print(g)
	// Output:
	// ..........
	// ..Asimov..
}

func TestUsersTextStaysTextAndStaysAligned(t *testing.T) {
	for text, want := range map[string]string{
		"\x1b[31m":    "?[31m \n",
		"a\nb\u202e":  "a?b?  \n",
		"e\u0301tude": "e\u0301tude \n",
		"a海難者":        "a海難 \n",
	} {
		g := grid.New(6, 1)
		g.Print(0, 0, text, grid.Style{})
		assert.Equal(t, want, g.String())
	}
	assert.Equal(t, "a海", grid.Truncate("a海難", 4))
}

func TestAnyTextPrintsAnywhere(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text, x := rapid.String().Draw(t, "text"), rapid.IntRange(-5, 15).Draw(t, "x")
		g := grid.New(10, 1)
		assert.Equal(t, x+grid.Width(text), g.Print(x, 0, text, grid.Style{}))
		assert.False(t, strings.ContainsFunc(strings.TrimSuffix(g.String(), "\n"), unicode.IsControl))
		assert.LessOrEqual(t, grid.Width(grid.Truncate(text, 4)), 4)
	})
}

func TestASliceCountsFromItsCornerAndClipsToItsEdges(t *testing.T) {
	g := grid.New(5, 3)
	part := g.Slice(grid.Rect(1, 1, 3, 9))
	part.Fill(-9, -9, 99, 99, grid.Cell{Glyph: "."})
	part.Print(-1, 0, "abcdef", grid.Style{})
	part.Slice(grid.Centred(part.Bounds(), 1, 2)).Print(0, 1, "xyz", grid.Style{})
	g.Slice(grid.Rect(7, 7, 2, 2)).Print(0, 0, "outside", grid.Style{})
	assert.Equal(t, "     \n bcd \n .x. \n", g.String())
	assert.Equal(t, "bcd\n.x.\n", part.String())
}
