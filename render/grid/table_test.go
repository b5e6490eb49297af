package grid_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/castaways/castaways/render/grid"
)

func TestColumnsLineUpWhateverTheirText(t *testing.T) {
	rows := grid.NewTable("name", ">score", "note")
	rows.Add("海海海", 7, "")
	rows.Add("Zé", 123456, "won")
	assert.Equal(t, "name     score  note\n海海海       7\nZé      123456  won\n", rows.String())
}

func TestEmptyHeadingsAreLeftOutAndTextStaysText(t *testing.T) {
	rows := grid.NewTable("", ">")
	assert.Empty(t, rows.String())
	rows.Add("a\x1b[2J\n", 1)
	assert.Len(t, rows.Lines(), 1)
	assert.NotContains(t, rows.String(), "\x1b")
}

func TestATableFitsAWidthAndKeepsItsStyles(t *testing.T) {
	bold := grid.Style{Bold: true}
	rows := grid.Table{Columns: []grid.Column{
		{Heading: "name", Shrink: true}, {Heading: "pts", Right: true, Grow: true}, {MinWidth: 2, Gap: 1},
	}}
	rows.AddSpans(bold.Say("Anastasia"), grid.Span{Text: "7"})
	assert.Equal(t, 17, rows.Width())
	for width, want := range map[int][2]string{
		17: {"name       pts   ", "Anastasia    7   "},
		19: {"name         pts   ", "Anastasia      7   "},
		13: {"name   pts   ", "Anas…    7   "},
		0:  {"  pts   ", "    7   "},
	} {
		lines := rows.Layout(width)
		assert.Equal(t, want, [2]string{lines[0].String(), lines[1].String()})
	}
	assert.Contains(t, rows.Layout(19)[1], bold.Say("Anastasia"))
}
