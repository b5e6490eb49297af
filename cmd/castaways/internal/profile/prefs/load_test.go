package prefs_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/castaways/castaways/cmd/castaways/internal/profile/prefs"
	"github.com/castaways/castaways/cmd/internal/lang"
	"github.com/castaways/castaways/input"
	"github.com/castaways/castaways/render"
)

const samples = "../../../../../testdata/formats/"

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
	want := prefs.Default()
	want.Names = [4]string{"Zoé", "太郎"}
	want.Bindings[0].Keys = [5]input.Key{"z", "s", "q", "d", "space"}
	want.Bindings[1].Keys = [5]input.Key{"home", "end", "delete", "pgdn", "enter"}
	want.Rowing, want.Style, want.Palette = prefs.Latch, render.Text, render.Night
	text := contentOf(t, samples+"preferences-v1.toml")
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	require.NoError(t, err)
	capitals := strings.NewReplacer("'night'", "' Night '", "'z'", "'Z '", "'pgdn'", "'PgDn'", "ahead", "Ahead")
	for name, text := range map[string]string{
		"as written": text,
		"Notepad":    "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"),
		"UTF-16":     utf16,
		"capitals":   capitals.Replace(text),
	} {
		got, err := prefs.Load(fileWith(t, text))
		require.NoError(t, err, name)
		assert.Equal(t, want, got, name)
	}
}

func TestMistakesNameTheLineTheKeyAndWhatIsAllowed(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{"[look]\nstyle = 'ascii'", `:2: look.style must be one of auto, graphics, pixel, text, not the text "ascii"`},
		{"[sound]\nbell = 'yes'", ":2: sound.bell must be true or false"},
		{"[look]\nstyle = nan", ":2: look.style must be one of auto, graphics, pixel, text, not NaN"},
		{"[look]\ncolour = 'red'", ":2: look.colour is not a setting; those allowed here are language, style"},
		{"[player1]\nahead = 8", ":2: player1.ahead must be one character in quotes, or one of up, down"},
		{"[player1]\nahead = ''", ":2: player1.ahead must be one character"},
		{"[player1]\nahead = 'up'", `:2: player1.ahead must be a free key, but "up" is already player 2's ahead key`},
		{"[player1]\nahead = 'x'\nastern = 'X'",
			`:3: player1.astern must be a free key, but "x" is already player 1's ahead key`},
		{"[player2]\nport = 'P'", `:2: player2.port must be a free key, but "p" pauses the game`},
		{"player1.name = '" + strings.Repeat("a", 41) + "'",
			":1: player1.name must be a text of at most 40 characters"},
	} {
		path := fileWith(t, c.text)
		got, err := prefs.Load(path)
		assert.ErrorContains(t, err, path+c.want)
		want := prefs.Default()
		if strings.Contains(c.text, "ahead = 'x'") {
			want.Bindings[0].Keys[0] = "x"
		}
		assert.Equal(t, want, got)
	}
}

func TestVersion2Loads(t *testing.T) {
	got, err := prefs.Load(samples + "preferences-v2.toml")
	require.NoError(t, err)
	want := prefs.Preferences{
		Names: [4]string{"Zoé", "太郎", "Bia"}, Bindings: input.DefaultBindings(), Rowing: prefs.Latch,
		Style: render.Text, Palette: render.Night, Bell: true, Language: lang.Portuguese,
	}
	want.Bindings[0] = input.Controls{Keys: [5]input.Key{"z", "s", "q", "d", "e"}, Steering: input.Compass}
	want.Bindings[3] = input.Controls{Keys: [5]input.Key{"8", "5", "4", "6", "0"}, Steering: input.Compass}
	assert.Equal(t, want, got)
}

func TestALanguageMayBeWrittenAsALocale(t *testing.T) {
	got, err := prefs.Load(fileWith(t, "look.language = 'pt_BR'"))
	require.NoError(t, err)
	assert.Equal(t, lang.Portuguese, got.Language)
}

func TestAFileMaySwapKeys(t *testing.T) {
	got, err := prefs.Load(fileWith(t, "player1.ahead = 'up'\nplayer2.ahead = 'w'"))
	require.NoError(t, err)
	assert.Equal(t, [5]input.Key{"up", "s", "a", "d", "space"}, got.Bindings[0].Keys)
	assert.Equal(t, [5]input.Key{"w", "down", "left", "right", "enter"}, got.Bindings[1].Keys)
}

func TestAStoredKeyWinsOverEveryNewerDefault(t *testing.T) {
	for _, key := range []input.Key{"space", "enter", "i", "u", "t", "y"} {
		got, err := prefs.Load(fileWith(t, "version = 1\nplayer2.astern = '"+string(key)+"'"))
		require.NoError(t, err)
		assert.Equal(t, key, got.Bindings[1].Keys[input.Astern])
		bound := map[input.Key]bool{"": true}
		for _, controls := range got.Bindings {
			for _, key := range controls.Keys {
				assert.False(t, bound[key], "%q is empty or bound twice", key)
				bound[key] = true
			}
		}
	}
}
