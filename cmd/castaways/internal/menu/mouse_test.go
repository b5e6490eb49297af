package menu_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/internal/sea/chart"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/input"
	"github.com/castaways/castaways/render"
)

func TestEveryMenuWorksWithClicksAlone(t *testing.T) {
	t.Parallel()
	u := start(t, inFolder(t.TempDir()))
	u.ClickOn("Play")
	u.ClickOn("Gale >")
	u.ClickOn("< Bento")
	u.ClickOn("More")
	u.Sees("< Calm >", "< Player 2 >", "Length")
	u.ClickOn("Length")
	u.Sees("as usual", "Only the usual length") // a click on a label changes nothing
	u.ClickOn("Enter start")
	u.Click(40, 12)
	u.ClickOn("Resume")
	u.sitOut()
	u.ClickOn("Tab table")
	u.ClickOn("Q menu")
	u.ClickOn("Esc back")

	u.ClickOn("Settings")
	u.ClickOn("ocean")
	assert.Equal(t, render.Night, u.session.Prefs.Palette)
	u.ClickOn("Player 1")
	u.ClickOn("turns")
	assert.Equal(t, input.Compass, u.session.Prefs.Bindings[0].Steering)
	u.ClickOn("Name")
	u.Type("Ana")
	u.ClickOn("Enter save")
	assert.Equal(t, "Ana", u.session.Prefs.Names[0])
	u.ClickOn("Esc back")
	u.ClickOn("Key test")
	u.ClickOn("Esc back")
	u.ClickOn("Default keys")
	u.ClickOn("Yes")
	u.ClickOn("Esc back")

	u.ClickOn("How to play")
	u.ClickOn("Survival")
	u.Sees("The anchor")
	u.ClickOn("Esc back")

	u.ClickOn("Ladder")
	u.ClickOn("Marina")
	u.ClickOn("< Gale >")
	u.Sees("Plans two swimmers", "< Calm >")
	u.Scroll(terminal.Down)
	u.ClickOn("Bruno")
	u.Sees("Nice boat.")
}

func TestTheVoyagesMapTakesClicks(t *testing.T) {
	t.Parallel()
	u := start(t, inFolder(t.TempDir()))
	u.ClickOn("Voyage")
	u.Click(27, 5)
	u.Sees("2. " + chart.All()[1].Title.In("en"))
	u.ClickOn("←")
	u.ClickOn("One player")
	u.Sees("1. First Strokes", "Two together")
}

func TestChartsOfOnesOwnAreListedWithTheirMistakes(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	assert.NotContains(t, start(t, inFolder(folder)).Text(), "Your charts")

	own := strings.NewReplacer("First Strokes", "My Pond", "untimed = true", "duration = 1").
		Replace(chart.All()[0].Source)
	require.NoError(t, os.Mkdir(filepath.Join(folder, "charts"), 0o700))
	texts := map[string]string{"pond.TOML": own, "bad.toml": "version = 1\nmode = 'x'", "notes.txt": ""}
	for name, text := range texts {
		require.NoError(t, os.WriteFile(filepath.Join(folder, "charts", name), []byte(text), 0o600))
	}
	u := start(t, inFolder(folder))
	u.ClickOn("Your charts")
	u.Sees("line 2: mode must be", "My Pond")
	assert.NotContains(t, u.Text(), "notes")
	u.Press(enter)
	u.Sees("This chart has a mistake")
	u.Press(enter, down, enter, enter)
	u.sitOut()
	u.Press(escape, escape)

	u.ClickOn("Replays")
	u.Sees("My Pond")
	assert.NotContains(t, u.Text(), "Seed")
	u.ClickOn("E seeds")
	u.Sees("Seed")
}
