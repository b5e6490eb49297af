//go:build unix

package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/internal/testkit/termtest"
)

// Rows of the main menu and of the settings, counted up from the first, round the top.
const (
	playRow     = 0
	settingsRow = 3
	replaysRow  = 5
	player1Row  = 6
)

func choose(s *termtest.Session, row int) {
	s.Send(termtest.Home, strings.Repeat(termtest.Up, row), termtest.Enter)
}

func TestARoundFromTheMenuIsListedAfterwards(t *testing.T) {
	t.Parallel()
	home := homeWith(t, rulesFile, "gale.duration = 1")
	s := termtest.Start(t, termtest.Options{Width: 60, Height: 20, Home: home})
	still := s.WaitFor(menuText, "Quit", "Enter choose")
	s.WaitUntil("the sea to drift", func(screen string) bool { return screen != still })
	choose(s, playRow)
	s.Send(termtest.Enter)
	s.WaitFor(resultText)
	s.Send("q", "q")
	choose(s, replaysRow)
	s.WaitFor("Played", "Gale", ", Bento")
	s.Send("q", "q")
	s.AssertRestored()

	stdout, _, _ := runPiped(t, home, "scores", "--mode", "gale")
	assert.Regexp(t, `^gale, 2 boats\n.*\n  - +\d+  Player 1 +Bento`, stdout)
}

func TestAPasteIntoANameDoesNotDriveTheMenu(t *testing.T) {
	t.Parallel()
	s := termtest.Start(t, termtest.Options{}, "--lang", "pt-BR")
	s.WaitFor("Como jogar")
	choose(s, settingsRow)
	choose(s, player1Row)
	s.Send(termtest.Enter, "\x1b[200~João\rss\rx\r\x1b[201~")
	s.WaitFor("Nome do jogador 1", "João")
	s.Send(termtest.Enter, "q", "q", "q")
	s.AssertRestored()
	saved := contentOf(t, s.Home, preferencesFile)
	assert.Contains(t, saved, "name = 'João'\nsteering = 'turns'\nahead = 'w'")
	assert.Contains(t, saved, "language = 'auto'")
}

func TestCtrlCIsAnsweredAfterAFloodOfKeys(t *testing.T) {
	t.Parallel()
	s := termtest.Start(t, termtest.Options{})
	s.WaitFor(menuText)
	// S moves down. An arrow's code could be split by a stall, and its first byte then be taken for Esc.
	s.Send(strings.Repeat("s", 45_000), termtest.CtrlC)
	s.AssertRestored()
}

func TestAResultLineRowsTheSameSea(t *testing.T) {
	t.Parallel()
	s := termtest.Start(t, termtest.Options{}, strings.Fields("daily 2026-03-01 # 900 pts")...)
	s.WaitFor("Daily sea 2026-03-01")
	s.Send("p")
	s.WaitFor("Paused", "Seed 20260301.")

	_, stderr, exitCode := runPiped(t, t.TempDir(), "daily", "01/03/2026")
	assert.Equal(t, 2, exitCode)
	assert.Contains(t, stderr, `"01/03/2026" is not a date such as 2026-03-01`)
}

func TestScoresPrintsEveryRoundInOneShape(t *testing.T) {
	t.Parallel()
	const samples = "../../testdata/formats"
	home := homeWith(t, scoresFile, contentOf(t, samples, "scores-v1.json"))
	second := filepath.Join(home, filepath.Dir(scoresFile), "scores-modes.json")
	require.NoError(t, os.WriteFile(second, []byte(contentOf(t, samples, "scores-v2.json")), 0o600))

	text, stderr, _ := runPiped(t, home, "scores")
	assert.Empty(t, stderr)
	assert.Equal(t, `calm, 2 boats
  #  Score  Player        Rival        Score  Date        Seed
  1   2010  太郎          Zoé           1840  2026-03-DD  7
  -   5400  Zoé           Hard bot      7260  2026-03-DD  0

gale, 3 boats
  #  Score  Player        Rival        Score  Date        Seed
  1   1210  太郎          Iara          1500  2026-03-DD  7

survival, alone
  #  Score  Player        Rival        Score  Date        Seed
  -   2040  Zoé           -                -  2026-03-DD  9

crew, 2 boats
  #  Score  Player        Rival        Score  Date        Seed
  1   2450  Zoé           Player 2      1150  2026-03-DD  8
`, regexp.MustCompile(`-03-0\d`).ReplaceAllString(text, "-03-DD")) // the day depends on the time zone
	stdout, _, _ := runPiped(t, home, "scores", "--lang", "pt")
	assert.Equal(t, text, stdout)

	stdout, _, _ = runPiped(t, home, "scores", "--format", "json")
	assert.Contains(t, stdout, `"version": 2`)
	assert.Equal(t, 5, strings.Count(stdout, `"mode"`))
	stdout, _, _ = runPiped(t, home, "scores", "--mode", "calm", "--format", "json")
	assert.Equal(t, 2, strings.Count(stdout, `"mode": "calm"`))
	assert.Equal(t, 2, strings.Count(stdout, `"mode"`))
}
