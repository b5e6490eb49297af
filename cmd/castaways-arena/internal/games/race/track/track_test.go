package track_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/race/track"
)

const sample = "../../../../../../testdata/formats/race-track-v1.txt"

func v(x, y int) track.Vec { return track.Vec{X: x, Y: y} }

func sampleText(tb testing.TB) string {
	tb.Helper()
	text, err := os.ReadFile(sample)
	require.NoError(tb, err)
	return string(text)
}

func TestVersion1Drawing(t *testing.T) {
	got, err := track.Load(sample)
	require.NoError(t, err)
	assert.Equal(t, "race-track-v1", got.Name)
	assert.Equal(t, 40, got.Limit)
	assert.Equal(t, []track.Vec{v(5, 0), v(6, 0), v(7, 0)}, got.Line)
	assert.True(t, got.LineOnAxis())
	bySize := map[int]track.Surface{4: track.Verge, 5: track.Road, 6: track.Road, 7: track.Road, 8: track.Verge}
	for cell := range (track.Box{Min: v(-12, -12), Max: v(12, 12)}).All() {
		require.Equal(t, bySize[cell.Size()], got.Surface(cell), "at %v", cell)
	}
}

func TestADrawingAsPeopleSaveIt(t *testing.T) {
	text := sampleText(t)
	want, err := track.Load(sample)
	require.NoError(t, err)
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	require.NoError(t, err)
	for how, saved := range map[string]string{
		"CRLF":            strings.ReplaceAll(text, "\n", "\r\n"),
		"byte-order mark": "\uFEFF" + text,
		"UTF-16":          utf16,
		"capitals":        strings.ToUpper(text),
		"double spacing":  strings.ReplaceAll(text, "\n", " \t\n\n"),
		"indented":        strings.ReplaceAll(text, "\n", "\n    "),
		"no-break spaces": strings.ReplaceAll(text, " ", "\u00a0"),
		"Latin-1 comment": strings.Replace(text, "===", "=== ; pr\xf3ximo", 1),
		"no version":      strings.Replace(text, "version 1", "", 1),
	} {
		path := filepath.Join(t.TempDir(), filepath.Base(sample))
		require.NoError(t, os.WriteFile(path, []byte(saved), 0o600))
		got, err := track.Load(path)
		require.NoError(t, err, how)
		assert.Equal(t, want.Layout, got.Layout, how)
	}
}

func TestABadDrawingNamesItsLineAndTheRule(t *testing.T) {
	text := sampleText(t)
	edit := func(old, replacement string) string { return strings.Replace(text, old, replacement, 1) }
	wide := strings.Repeat(strings.Repeat(".", 2*track.MaxReach)+"\n", 80) + strings.Repeat(" ", track.MaxReach)
	for _, bad := range []struct{ drawing, complaint string }{
		{edit("version 1", "version 2"), `line 2: the drawing has version "2", but this release reads only version 1`},
		{edit("limit 40", "limit 0"), `line 3: the limit is "0", but must be a whole number of moves from 1 to`},
		{edit("limit 40", "limit 10001"), `line 3: the limit is "10001"`},
		{edit("limit 40", "limit forty moves"), `line 3: the limit is "forty moves"`},
		{edit("limit 40", "limit 40\nlimit 50"), `line 4: the limit is given twice`},
		{edit("limit 40", ""), `a line such as "limit 60" must give`},
		{edit("+", " "), `a '+' must mark the origin`},
		{edit("+ ", "++"), `line 12: column 9: a second '+'`},
		{edit("+ ", "+\t"), `line 12: column 9: a tab has no set width`},
		{edit("===", "SSS"), `line 12: column 13: 'S' is not '.' (road)`},
		{edit("===", "..."), `the track has no line`},
		{edit("===", ".=."), `line 12: column 14: cell [6,0] is the whole line`},
		{edit("===", "==="+strings.Repeat(".", 300)),
			`line 12: column 209: cell [201,0] is road, but a track must end within 200`},
		{"limit 9\n  ..\n.+ ==", `line 2: column 3: cell [1,1] lets a car jump to [-1,0], in the opposite`},
		{"limit 9\n" + wide + "+==", `more than the limit of 30000 cells`},
	} {
		_, err := track.Parse("bad", bad.drawing)
		assert.ErrorContains(t, err, bad.complaint)
	}
}

// A module can break rules that a drawing cannot.
func TestABadLayoutNamesTheRule(t *testing.T) {
	line := []track.Vec{v(8, 0), v(9, 0)}
	for complaint, layout := range map[string]track.Layout{
		"the move limit is 0, but must be from 1 to 10000":      {Line: line, Road: line},
		"cell [9,0] is on the line, but not on the road":        {Limit: 9, Line: line, Road: line[:1]},
		"cell [0,0] is road, but a track goes round the origin": {Limit: 9, Line: line, Road: []track.Vec{v(0, 0)}},
	} {
		_, err := track.Explore(layout)
		assert.ErrorContains(t, err, complaint)
	}
}

func TestAnUnknownTrackListsOurs(t *testing.T) {
	_, err := track.Load("monaco")
	assert.ErrorContains(t, err, "grandprix, hairpins, kidney, needle, oval")
}

func TestQuadrantsHoldTheAxisThatOpensThem(t *testing.T) {
	for quadrant, cells := range [][]track.Vec{
		{v(5, 0), v(1, 3)}, {v(0, 5), v(-3, 1)}, {v(-5, 0), v(-1, -3)}, {v(0, -5), v(3, -1)},
	} {
		for i, cell := range cells {
			assert.EqualValues(t, quadrant, cell.Quadrant(), "%v", cell)
			assert.Equal(t, 3*i, cell.Depth(), "%v", cell)
		}
	}
}

func TestTopSpeedFitsItsRunUp(t *testing.T) {
	for span, speed := range []int{0, 1, 1, 2, 2, 2, 3, 3, 3, 3, 4} {
		assert.Equal(t, speed, track.TopSpeed(span), "span %d", span)
	}
}

func TestAVecIsExactlyTwoWholeNumbers(t *testing.T) {
	var got track.Vec
	require.NoError(t, json.Unmarshal([]byte("[ -3, 4 ]"), &got))
	assert.Equal(t, v(-3, 4), got)
	for _, text := range []string{
		"[]", "[1]", "[1,0,0]", "[0.5,1]", "[null,1]", `["1","1"]`, `{"X":1}`, "null", "[1e99,0]",
	} {
		assert.ErrorContains(t, json.Unmarshal([]byte(text), &got), "two whole numbers", text)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(sampleText(f))
	f.Add("limit 9\n  .\n.+ ==")
	f.Add("version 1\nlimit 3 ; few\n#\n+ =\n\n  =")
	f.Fuzz(func(t *testing.T, text string) {
		got, err := track.Parse("fuzzed", text)
		if err != nil {
			return
		}
		require.GreaterOrEqual(t, len(got.Line), 2)
		require.NotEqual(t, track.Road, got.Surface(track.Vec{}))
		for _, cell := range got.Line {
			_, numbered := got.At(cell).Number(track.Vec{})
			require.True(t, numbered && got.Surface(cell) == track.Road)
		}
	})
}
