package table_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/castaways/castaways/cmd/internal/table"
)

func TestColumnsLineUpWhateverTheirText(t *testing.T) {
	rows := table.New("name", ">score", "note")
	rows.Add("海海海", 7, "")
	rows.Add("Zé", 123456, "won")
	assert.Equal(t, "name     score  note\n海海海       7\nZé      123456  won\n", rows.String())
}

func TestEmptyHeadingsAreLeftOutAndTextStaysText(t *testing.T) {
	rows := table.New("", ">")
	assert.Empty(t, rows.String())
	rows.Add("a\x1b[2J\n", 1)
	assert.Len(t, rows.Lines(), 1)
	assert.NotContains(t, rows.String(), "\x1b")
}
