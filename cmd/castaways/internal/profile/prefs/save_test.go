package prefs_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/castaways/castaways/cmd/castaways/internal/profile/prefs"
	"github.com/castaways/castaways/cmd/internal/tomlfile"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/input"
	"github.com/castaways/castaways/render"
	"github.com/castaways/castaways/sim"
)

// darken changes the palette, as a game does that has just read the file.
func darken(path string) (aside string, err error) {
	before, _ := prefs.Load(path)
	after := before
	after.Palette = render.Night
	return prefs.Save(path, before, after)
}

func TestAChangeTouchesOneLineAndKeepsTheComments(t *testing.T) {
	for before, after := range map[string]string{
		"# mine\nversion = 1 # old\n[Look] # eyes\n  Palette = \"ocean\"  # blue\n": "" +
			"# mine\nversion = 2 # old\n[Look] # eyes\n  Palette = 'night'  # blue\n",
		"[look]\nstyle = 'text'\n\n# hers\n[player1]\nname = 'a # b'": "" +
			"version = 2\n[look]\nstyle = 'text'\npalette = 'night'\n\n# hers\n[player1]\nname = 'a # b'\n",
		"look.style = 'text' # plain\n": "version = 2\nlook.style = 'text' # plain\nlook.palette = 'night'\n",
		"# palette = 'lagoon'\n":        "version = 2\n# palette = 'lagoon'\n\n[look]\npalette = 'night'\n",
	} {
		path := fileWith(t, before)
		aside, err := darken(path)
		require.NoError(t, err)
		assert.Empty(t, aside)
		assert.Equal(t, after, contentOf(t, path))
	}
}

func TestAFileThatCannotBeEditedIsKept(t *testing.T) {
	const inline = "look = {style = 'text'} # mine\n"
	path := fileWith(t, inline)
	aside, err := darken(path)
	require.NoError(t, err)
	assert.Equal(t, inline, contentOf(t, aside))
	assert.Contains(t, contentOf(t, path), "style = 'text'\npalette = 'night'")
}

func TestWhatIsSavedLoadsAgain(t *testing.T) {
	path := filepath.Join(t.TempDir(), "preferences.toml")
	rapid.Check(t, func(t *rapid.T) {
		start := rapid.SampledFrom([]string{"", "# mine\n", "player1.ahead = 'space'\n[player2]\nport = 'i'"}).Draw(t,
			"file")
		require.NoError(t, os.WriteFile(path, []byte(start), 0o600))
		before, err := prefs.Load(path)
		require.NoError(t, err)

		after, player := before, sim.Player(rapid.IntRange(0, 3).Draw(t, "player"))
		after.Names[player] = strings.TrimSpace(rapid.StringN(0, prefs.MaxNameLength, -1).Draw(t, "name"))
		if key, ok := terminal.ParseKey(string(rapid.Rune().Draw(t, "key"))); ok {
			_ = after.Bind(player, input.Action(rapid.IntRange(0, 4).Draw(t, "action")), key) // a refusal must load too
		}
		aside, err := prefs.Save(path, before, after)
		require.NoError(t, err)
		assert.Empty(t, aside)
		got, err := prefs.Load(path)
		require.NoError(t, err)
		assert.Equal(t, after, got)
	})
}

func TestTwoGamesKeepEachOthersChanges(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "preferences.toml")
	_, err := darken(path)
	require.NoError(t, err)
	stale := prefs.Default()
	stale.Style = render.Text // as from a flag, which is not to be stored
	ringing := stale
	ringing.Bell = true
	_, err = prefs.Save(path, stale, ringing)
	require.NoError(t, err)

	want := prefs.Default()
	want.Palette, want.Bell = render.Night, true
	got, err := prefs.Load(path)
	require.NoError(t, err)
	assert.Equal(t, want, got)
}

func TestEveryFileThatDoesNotLoadIsKept(t *testing.T) {
	path := fileWith(t, "")
	var asides []string
	for _, damage := range []string{"first [", "second ["} {
		require.NoError(t, os.WriteFile(path, []byte(damage), 0o600))
		aside, err := darken(path)
		require.NoError(t, err)
		asides = append(asides, aside)
	}
	assert.Equal(t, "first [", contentOf(t, asides[0]))
	assert.Equal(t, "second [", contentOf(t, asides[1]))
}

func TestALinkSurvives(t *testing.T) {
	for name, target := range map[string]string{
		"good": fileWith(t, "# mine"), "mistaken": fileWith(t, "oops ["),
		"dangling": filepath.Join(t.TempDir(), "none"),
	} {
		link := filepath.Join(t.TempDir(), "preferences.toml")
		require.NoError(t, os.Symlink(target, link))
		aside, err := darken(link)
		require.NoError(t, err, name)
		leadsTo, err := os.Readlink(link)
		require.NoError(t, err, name)
		assert.Equal(t, target, leadsTo)
		assert.Contains(t, contentOf(t, target), "palette = 'night'")
		if name == "mistaken" {
			assert.Equal(t, "oops [", contentOf(t, aside))
		}
	}
}

func TestAReadOnlyOrNewerFileIsLeftAlone(t *testing.T) {
	for text, want := range map[string]error{
		"# mine\n": fs.ErrPermission, "oops [": fs.ErrPermission, "version = 3\nsound = true\n": tomlfile.ErrNewer,
	} {
		path := fileWith(t, text)
		require.NoError(t, os.Chmod(path, 0o400))
		_, err := darken(path)
		require.ErrorIs(t, err, want)
		assert.Equal(t, text, contentOf(t, path))
		files, err := os.ReadDir(filepath.Dir(path))
		require.NoError(t, err)
		assert.Len(t, files, 2, "only the file and its lock")
	}
}

func FuzzSave(f *testing.F) {
	f.Add("[look]\npalette = '''\nocean''' # mine")
	f.Add("'look'.\"style\" = 'text'\n[player1]\nname = \"\"\"\npalette = 'x'\"\"\"")
	f.Fuzz(func(t *testing.T, text string) {
		path := fileWith(t, text)
		want, _ := prefs.Load(path)
		want.Palette = render.Night
		if _, err := darken(path); err != nil {
			require.ErrorIs(t, err, tomlfile.ErrNewer)
			return
		}
		got, err := prefs.Load(path)
		require.NoError(t, err)
		assert.Equal(t, want, got)
	})
}

func TestAMistakeCostsOnlyItsOwnLine(t *testing.T) {
	want := prefs.Default()
	want.Names[0], want.Bell = "Ana", true
	for _, mistake := range []string{
		"steering = 'wheel'", "colour = 'red'", "port = q", "port = “q”", "port = 'q", "port = 'w'", "name = 'Bo'",
		"NAME = 'Bo'", "oops", "port = [", "port = '\x01'", "[player2\nport = 'x'", "player2]\nport = 'x'",
		"[player9]\nname = 'Bo'", "port = 1\nastern = 2", "[player1]",
	} {
		text := "[player1] # hers\nname = 'Ana'\n" + mistake + "\n[sound]\nbell = true\n"
		path := fileWith(t, text)
		want.Palette = render.Ocean
		got, err := prefs.Load(path)
		require.Error(t, err, mistake)
		assert.Equal(t, want, got, mistake)

		aside, err := darken(path)
		require.NoError(t, err)
		assert.Equal(t, text, contentOf(t, aside))
		want.Palette = render.Night
		got, err = prefs.Load(path)
		require.NoError(t, err)
		assert.Equal(t, want, got, mistake)
		assert.Contains(t, contentOf(t, path), "# hers")
	}
}
