package board_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/board"
)

func TestStepsAndTurns(t *testing.T) {
	start := board.Pos{X: 5, Y: 5}
	assert.Equal(t, board.Pos{X: 5, Y: 4}, start.Step(board.North))
	assert.Equal(t, board.Pos{X: 6, Y: 5}, start.Step(board.North.Right()))
	assert.Equal(t, board.Pos{X: 5, Y: 6}, start.Step(board.North.Opposite()))
	assert.Equal(t, board.Pos{X: 4, Y: 5}, start.Step(board.North.Left()))
	assert.Equal(t, 7, start.Distance(board.Pos{X: 2, Y: 9}))
}

func TestDirectionsInJSON(t *testing.T) {
	text, err := json.Marshal(board.Directions())
	require.NoError(t, err)
	assert.JSONEq(t, `["north","east","south","west"]`, string(text))

	var back [4]board.Direction
	require.NoError(t, json.Unmarshal(text, &back))
	assert.Equal(t, board.Directions(), back)
	assert.ErrorContains(t, json.Unmarshal([]byte(`["up"]`), &back), `"up" is not north`)
}

func TestRowsKeepTheirLineNumbers(t *testing.T) {
	assert.Equal(t, []board.Row{{Line: 2, Text: "##"}, {Line: 4, Text: " ."}}, board.Rows("\n## \t\n  \n .\n"))
	assert.Equal(t, []board.Row{{Line: 2, Text: "##"}}, board.Rows(" ; mine\n## ; a wall; thick\n"))
}

func TestLoad(t *testing.T) {
	builtIn := fstest.MapFS{"maps/cove.txt": {Data: []byte("#\n")}, "maps/bay.txt": {}}
	drawing, err := board.Load(builtIn, "Cove")
	require.NoError(t, err)
	assert.Equal(t, "#\n", drawing)

	file := filepath.Join(t.TempDir(), "mine.txt")
	require.NoError(t, os.WriteFile(file, []byte("\ufeff.\r\n"), 0o600))
	drawing, err = board.Load(builtIn, file)
	require.NoError(t, err)
	assert.Equal(t, ".\n", drawing)

	_, err = board.Load(builtIn, "reef")
	assert.EqualError(t, err, `map "reef" is neither a file nor one of bay, cove`)
}
