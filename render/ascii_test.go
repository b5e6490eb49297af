package render_test

import (
	"bytes"
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/castaways/castaways/render"
	"github.com/castaways/castaways/sim"
)

func TestThePlainPictureKeepsItsFiveCharactersForTheirOwnUse(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		view := anyView(t)
		var text strings.Builder
		require.NoError(t, render.WriteASCII(&text, view))
		lines := strings.Split(strings.TrimSuffix(text.String(), "\n"), "\n")
		require.Len(t, lines, view.Rules.Sea.Rows)

		occupants := map[[2]int]byte{}
		for _, p := range view.Passengers {
			column, row := min(int(p.Position.X), view.Rules.Sea.Columns-1), min(int(p.Position.Y/2), len(lines)-1)
			occupants[[2]int{column, row}] = "@&#"[p.Build]
		}
		for row, line := range lines {
			require.Len(t, line, view.Rules.Sea.Columns)
			for column, glyph := range []byte(line) {
				want, occupied := occupants[[2]int{column, row}]
				if occupied && glyph != want || !occupied && !strings.ContainsRune(".^=ASIMOV1234*x%o:", rune(glyph)) {
					t.Fatalf("column %d of row %d is %q", column, row, glyph)
				}
			}
		}
		if len(view.Reefs) == 0 {
			assert.NotContains(t, text.String(), "^")
		}
	})
}

// census counts what is written to it.
type census struct{ reefs, people, bytes, largestWrite int }

func (c *census) Write(text []byte) (int, error) {
	c.reefs += bytes.Count(text, []byte("^"))
	c.people += bytes.Count(text, []byte("@"))
	c.bytes += len(text)
	c.largestWrite = max(c.largestWrite, len(text))
	return len(text), nil
}

func TestTheLargestSeaIsPrintedInSeamlessBands(t *testing.T) {
	view := &sim.View{Rules: sim.Rules{Sea: sim.SeaRules{Columns: 20000, Rows: 5000}}}
	// A reef of 8 cells on each boundary between rows, and someone in each row.
	for row := range 4999 {
		view.Reefs = append(view.Reefs, sim.Circle{Centre: at(float64(10+row%10*10), float64(2*row+2)), Radius: 2})
		view.Passengers = append(view.Passengers, sim.Passenger{Position: at(500, float64(2*row))})
	}
	var c census
	require.NoError(t, render.WriteASCII(&c, view))
	assert.Equal(t, 8*4999, c.reefs)
	assert.Equal(t, 4999, c.people)
	assert.Equal(t, 20001*5000, c.bytes)
	assert.Less(t, c.largestWrite, 5<<20)
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("disk full") }

func TestAFailedWriteIsReported(t *testing.T) {
	assert.EqualError(t, render.WriteASCII(fullDisk{}, calmView()), "disk full")
}
