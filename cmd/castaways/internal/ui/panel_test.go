package ui_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/render/grid"
)

func TestFlowLeavesNoPartAloneInTheLastLine(t *testing.T) {
	var parts []grid.Line
	for word := range strings.FieldsSeq("one two six ten") {
		parts = append(parts, grid.Line{{Text: word}})
	}
	for width, want := range map[int][]int{15: {15}, 14: {7, 7}, 7: {7, 7}, 2: {3, 3, 3, 3}} {
		var widths []int
		for _, line := range ui.Flow(parts, grid.Span{Text: " "}, width) {
			widths = append(widths, line.Width())
		}
		assert.Equal(t, want, widths, width)
	}
}
