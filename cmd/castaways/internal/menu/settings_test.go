package menu_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/castaways/internal/menu"
	"github.com/castaways/castaways/cmd/castaways/internal/profile/prefs"
	"github.com/castaways/castaways/cmd/internal/lang"
	"github.com/castaways/castaways/cmd/internal/testkit/screentest"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/input"
	"github.com/castaways/castaways/render"
)

// The rows of the settings, and of a player's.
const (
	styleRow = iota
	paletteRow
	rowingRow
	effectsRow
	bellRow
	languageRow
	player1Row
	keyTestRow     = player1Row + 4
	defaultKeysRow = keyTestRow + 1

	nameRow, steeringRow, rowKeyRow, fifthKeyRow = 0, 1, 2, 6
)

func openSettings(t *testing.T, folder string) *user {
	t.Helper()
	u := start(t, inFolder(folder))
	u.choose(settingsRow)
	return u
}

func TestSettingsAreSavedAsTheyChange(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	u := openSettings(t, folder)
	u.Press(left, down, right, down, right, down, enter, down, enter)
	assert.Equal(t, 1, u.Bells, "the bell is heard when it is chosen")
	u.choose(player1Row + 3)
	u.Press(enter)
	u.Type("Anq")
	u.Press(terminal.Backspace)
	u.Type("a 李 ")
	u.Press(enter, down, right)
	u.Sees("Ana 李", "< compass >", "North")
	u.choose(fifthKeyRow)
	u.Press("m")

	want := prefs.Default()
	want.Style, want.Palette, want.Rowing, want.Effects, want.Bell = render.Text, render.Night, prefs.Latch, false, true
	want.Names[3], want.Bindings[3].Steering, want.Bindings[3].Keys[input.Special] = "Ana 李", input.Compass, "m"
	assert.Equal(t, want, inFolder(folder).Prefs)

	u.Press(escape)
	u.choose(defaultKeysRow)
	u.Sees("Forget the keys")
	u.Press(enter, enter, right, escape)
	assert.Equal(t, want, inFolder(folder).Prefs, "only Yes changes them")
	u.Press(enter, "a", terminal.Space)
	want.Bindings[3].Keys = input.DefaultBindings()[3].Keys
	assert.Equal(t, want, inFolder(folder).Prefs)
}

func TestAKeyIsRefusedOrTakenFromAThirdPlayer(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	u := openSettings(t, folder)
	u.choose(player1Row)
	u.choose(rowKeyRow)
	u.Press(left)
	u.Sees("← is taken. Player 2: turn left.")
	u.Press("p")
	u.Sees("P pauses the game.")
	u.Press("i")
	u.Sees("I was theirs. They now have E instead.")
	layout := inFolder(folder).Prefs.Bindings
	assert.Equal(t, []input.Key{"i", "e"}, []input.Key{layout[0].Keys[input.Ahead], layout[2].Keys[input.Ahead]})
}

func TestAPasteIsTextAndNeverKeys(t *testing.T) {
	t.Parallel()
	const pasted = "Ana Maria\nss\nq\n"
	folder := t.TempDir()
	u := openSettings(t, folder)
	u.Paste(pasted)
	u.choose(player1Row)
	u.choose(rowKeyRow)
	u.Paste("x")
	u.Press(escape)
	u.choose(nameRow)
	u.Paste(pasted)
	u.Sees("Name of player 1")
	u.Press(enter)

	want := prefs.Default()
	want.Names[0] = "Ana Maria"
	assert.Equal(t, want, inFolder(folder).Prefs)
}

func TestTheLanguageIsTheFlagsThenTheSettingsThenTheLocales(t *testing.T) {
	t.Parallel()
	s := inFolder(t.TempDir())
	s.Locale.Lang, s.Language = "pt_BR.UTF-8", lang.English
	u := start(t, s)
	u.choose(settingsRow)
	u.Press(right)
	assert.Contains(t, contentOf(t, s.Store.PrefsPath()), "language = 'auto'", "the flag is not stored")
	u.goTo(languageRow)
	u.Press(left)
	u.Sees("Ajustes", "< auto >")
	u.Press(right)
	u.Sees("Settings", "< English >")
	u.Press(right, escape)
	u.Sees("Como jogar")
	assert.Contains(t, contentOf(t, s.Store.PrefsPath()), "language = 'pt'")
}

func TestPreferencesThatDoNotLoadAreKeptAside(t *testing.T) {
	t.Parallel()
	const mistaken = "look.palette = 'pink'"
	folder := folderWith(t, "preferences.toml", mistaken)
	u := start(t, inFolder(folder))
	u.Sees("Some settings did not load", "pink")
	u.Press(enter)
	u.choose(settingsRow)
	u.Press(right)
	u.Sees("The old file is kept as")
	assert.Equal(t, mistaken, contentOf(t, filepath.Join(folder, "preferences.toml.bad-1")))
	assert.Equal(t, render.Graphics, inFolder(folder).Prefs.Style)
}

func TestAChangeThatCannotBeSavedStillHolds(t *testing.T) {
	t.Parallel()
	folder := folderWith(t, "preferences.toml", "# mine\n")
	require.NoError(t, os.Chmod(filepath.Join(folder, "preferences.toml"), 0o400))
	u := openSettings(t, folder)
	u.Press(right)
	u.Sees("Not saved")
	u.Press(enter)
	u.Sees("< graphics >")
}

func TestAGuestIsToldNoPath(t *testing.T) {
	t.Parallel()
	folder := folderWith(t, "preferences.toml", "version = 99")
	u := screentest.Start(t, menu.GuestSettings(inFolder(folder)))
	u.Press(right)
	u.Sees("Not saved")
	assert.NotContains(t, u.Text(), "version")
}

func TestAPhoneIsOfferedNoKeys(t *testing.T) {
	t.Parallel()
	u := screentest.Start(t, menu.GuestSettings(inFolder(t.TempDir())))
	u.Press(terminal.End)
	u.Sees("Rowing", "Key test")
	u.Can.Touch = true
	u.Resize(60, 20)
	u.Sees("Palette", "Auto follows your system")
	assert.NotRegexp(t, "Rowing|Player 1|Key test", u.Text())
}

func TestTheKeyTestPassesOnlyKeysThatAreDownTogether(t *testing.T) {
	t.Parallel()
	u := openSettings(t, t.TempDir())
	u.Releases = true
	u.choose(keyTestRow)
	u.Press("w", "a")
	u.Release("a")
	u.Press(up, left)
	u.Sees("to try    *W*  A  *↑* *←*")
	u.Press("a")
	u.Sees("works     *W* *A* *↑* *←*")
	assert.Equal(t, 7, strings.Count(u.Text(), "to try"))
}
