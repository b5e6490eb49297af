package grid_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"pgregory.net/rapid"

	"github.com/castaways/castaways/render/grid"
)

func TestClipEndsInAnEllipsis(t *testing.T) {
	bold := grid.Style{Bold: true}
	line := grid.Line{bold.Say("João"), {Text: " à ré"}}
	assert.Equal(t, line, line.Clip(9))
	assert.Equal(t, grid.Line{bold.Say("João"), {Text: " à…"}}, line.Clip(7))
	assert.Equal(t, grid.Line{bold.Say("Joã…")}, line.Clip(4))
	assert.Empty(t, line.Clip(0))
	assert.Equal(t, "日…", grid.Clip("日本語", 4))
}

func TestWrapBreaksAtSpacesAndKeepsStyles(t *testing.T) {
	bold := grid.Style{Bold: true}
	assert.Equal(t, []grid.Line{
		{{Text: "leve os"}},
		{bold.Say("náufrago")},
		{bold.Say("s"), {Text: " ao"}},
		{{Text: "Asimov"}},
	}, grid.Line{{Text: "leve os  "}, bold.Say("náufragos"), {Text: " ao Asimov"}}.Wrap(8))
}

func TestClippedAndWrappedTextFits(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOf(rapid.RuneFrom([]rune("ab  ã日\x1b\n"))).Draw(t, "text")
		width := rapid.IntRange(2, 12).Draw(t, "width")
		assert.LessOrEqual(t, grid.Width(grid.Clip(text, width)), width)
		var all string
		for _, line := range (grid.Line{{Text: text}}).Wrap(width) {
			assert.LessOrEqual(t, line.Width(), width)
			all += line.String()
		}
		assert.Equal(t, strings.ReplaceAll(grid.Printable(text), " ", ""), strings.ReplaceAll(all, " ", ""))
	})
}

func TestCentredTextStaysOnTheGrid(t *testing.T) {
	g := grid.New(7, 2)
	g.WriteCentred(3, 0, grid.Span{Text: "abc"})
	g.WriteCentred(6, 1, grid.Span{Text: "abc"})
	assert.Equal(t, "  abc  \n    abc\n", g.String())
}

func TestPasteClipsAtEveryEdge(t *testing.T) {
	g, stamp := grid.New(3, 3), grid.New(2, 2)
	stamp.Print(0, 0, "ab", grid.Style{})
	stamp.Print(0, 1, "cd", grid.Style{})
	for _, corner := range []int{-5, -1, 2, 5} {
		g.Paste(corner, corner, stamp)
	}
	assert.Equal(t, "d  \n   \n  a\n", g.String())
}
