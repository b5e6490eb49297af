package rules

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const cleanRow = "..............\n"

func walled(drawing string) string {
	wall := strings.Repeat("#", Size+2) + "\n"
	return wall + "#" + strings.ReplaceAll(strings.TrimSpace(drawing), "\n", "#\n#") + "#\n" + wall
}

func TestMapsAsPeopleDrawThem(t *testing.T) {
	clean := "#H..........E#\n" + strings.Repeat(cleanRow, 13)
	want, err := ParseMap(clean)
	require.NoError(t, err)
	for name, drawing := range map[string]string{
		"lower case":            strings.ToLower(clean),
		"with its wall":         walled(clean),
		"with comments":         "; mine\n" + clean + " ; the end",
		"indented, blank lines": strings.ReplaceAll(clean, "\n", " \n\n\t"),
	} {
		got, err := ParseMap(drawing)
		require.NoError(t, err, name)
		assert.Equal(t, want.String(), got.String(), name)
		assert.Equal(t, want.chargers, got.chargers, name)
	}
}

func TestBadMapsNameTheLineAndTheCause(t *testing.T) {
	for _, c := range []struct{ drawing, want string }{
		{"; nothing\n", "line 1: the map is empty"},
		{cleanRow + "\n....\n", "line 3: the row has 4 cells, not 14"},
		{cleanRow + "..é...........\n", `line 2: cell 3 is 'é', not # (obstacle), . (open)`},
		{". . . . . . . . . . . . . .\n", `line 1: cell 2 is ' ', not #`},
		{"H.............\n....h.........\n", "line 2: cell 5 is a second H"},
		{"E............E\n", "line 1: cell 14 is a second E"},
		{strings.Repeat(cleanRow, 13), "line 13: the map ends after 13 of its 14 rows"},
		{strings.Repeat(cleanRow, 15), "line 15: the map has more than 14 rows"},
		{strings.Replace(walled(openField()), ".#\n", "..\n", 1), `line 2: cell 16 is '.', a gap in the wall`},
		{"###...........\n" + strings.Repeat("##############\n", 13),
			"line 14: the map has 11 open cells, and needs at least 12"},
	} {
		_, err := ParseMap(c.drawing)
		assert.ErrorContains(t, err, c.want)
	}
}

func FuzzParseMap(f *testing.F) {
	f.Add(openField())
	f.Add(walled(openField()))
	f.Add(soarMap(openField()))
	f.Add("; tight\n#H.#.......E..\n" + strings.Repeat("##############\n", 13))
	f.Fuzz(func(t *testing.T, drawing string) {
		ground, err := ParseMap(drawing)
		if err != nil {
			require.Regexp(t, `^line \d+: `, err.Error())
			return
		}
		again, err := ParseMap(ground.String())
		require.NoError(t, err)
		require.Equal(t, ground.open, again.open)
		require.Equal(t, ground.chargers, again.chargers)

		// Whatever is accepted has room for the fullest match, and for all to respawn.
		w := New(ground, Standard(), MaxTanks, 0)
		for range stalemateTurns {
			w.Step(make([]Command, MaxTanks))
		}
		require.True(t, w.Sensors(0).Resurrected)
	})
}
