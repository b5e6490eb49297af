package prefs_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/castaways/castaways/cmd/castaways/internal/prefs"
	"github.com/castaways/castaways/cmd/internal/terminal"
	"github.com/castaways/castaways/cmd/internal/tomlfile"
	"github.com/castaways/castaways/input"
	"github.com/castaways/castaways/render"
	"github.com/castaways/castaways/sim"
)

const sample = "../../../../testdata/formats/preferences-v1.toml"

func fileWith(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "preferences.toml")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func contentOf(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(content)
}

func TestVersion1LoadsHoweverItWasSaved(t *testing.T) {
	want := prefs.Preferences{
		Names:  [4]string{"Zoé", "太郎"},
		Keys:   input.Bindings{{"z", "s", "q", "d"}, {"home", "end", "delete", "pgdn"}},
		Rowing: prefs.Latch, Style: render.Text, Palette: render.Night, Effects: true, Language: "auto",
	}
	text := contentOf(t, sample)
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	require.NoError(t, err)
	for name, text := range map[string]string{
		"as written": text,
		"Notepad":    "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"),
		"UTF-16":     utf16,
		"capitals":   strings.NewReplacer("'night'", "' Night '", "'z'", "'Z '", "'pgdn'", "'PgDn'", "ahead", "Ahead").Replace(text),
	} {
		got, err := prefs.Load(fileWith(t, text))
		require.NoError(t, err, name)
		want.Layout = got.Layout
		assert.Equal(t, want, got, name)
	}
}

func TestMistakesNameTheLineTheKeyAndWhatIsAllowed(t *testing.T) {
	for text, want := range map[string]string{
		"[look]\nstyle = 'ascii'":                          `:2: look.style must be one of auto, pixel, text, not the text "ascii"`,
		"[look]\nstyle = nan":                              ":2: look.style must be one of auto, pixel, text, not NaN",
		"[look]\ncolour = 'red'":                           ":2: look.colour is not a setting; those allowed here are style, palette",
		"[player1]\nahead = 8":                             ":2: player1.ahead must be one character in quotes, or one of up, down",
		"[player1]\nahead = ''":                            ":2: player1.ahead must be one character",
		"[player1]\nahead = 'up'":                          `:2: player1.ahead must be a free key, but "up" is already player 2's ahead key`,
		"[player1]\nahead = 'x'\nastern = 'X'":             `:3: player1.astern must be a free key, but "x" is already player 1's ahead key`,
		"[player2]\nport = 'P'":                            `:2: player2.port must be a free key, but "p" pauses the game`,
		"player1.name = '" + strings.Repeat("a", 41) + "'": ":1: player1.name must be a text of at most 40 characters",
	} {
		path := fileWith(t, text)
		got, err := prefs.Load(path)
		assert.ErrorContains(t, err, path+want)
		assert.Equal(t, prefs.Default(), got)
	}
}

func TestAFileMaySwapKeys(t *testing.T) {
	got, err := prefs.Load(fileWith(t, "player1.ahead = 'up'\nplayer2.ahead = 'w'"))
	require.NoError(t, err)
	assert.Equal(t, input.Bindings{{"up", "s", "a", "d"}, {"w", "down", "left", "right"}}, got.Keys)
}

func TestWhatIsSavedLoadsAgain(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "preferences.toml")
	rapid.Check(t, func(t *rapid.T) {
		want := prefs.Default()
		want.Names[sim.Player2] = strings.TrimSpace(rapid.StringN(0, prefs.MaxNameLength, -1).Draw(t, "name"))
		if key, ok := terminal.ParseKey(string(rapid.Rune().Draw(t, "key"))); ok {
			_ = want.Bind(sim.Player1, input.Port, key) // a refusal must load too
		}
		_, err := want.Save(path)
		require.NoError(t, err)
		got, err := prefs.Load(path)
		require.NoError(t, err)
		want.Layout = got.Layout
		assert.Equal(t, want, got)
	})
}

func TestSavingLosesNothing(t *testing.T) {
	p := prefs.Default()
	path := fileWith(t, "")
	var asides []string
	for _, damage := range []string{"first [", "second ["} {
		require.NoError(t, os.WriteFile(path, []byte(damage), 0o600))
		aside, err := p.Save(path)
		require.NoError(t, err)
		asides = append(asides, aside)
	}
	assert.Equal(t, "first [", contentOf(t, asides[0]))
	assert.Equal(t, "second [", contentOf(t, asides[1]))

	const newer = "version = 2\nsound = true\n"
	path = fileWith(t, newer)
	_, err := p.Save(path)
	require.ErrorIs(t, err, tomlfile.ErrNewer)
	assert.Equal(t, newer, contentOf(t, path))
}
