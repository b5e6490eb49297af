//go:build unix

package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/castaways/castaways/cmd/internal/terminal/termtest"
)

// The rows of the main menu.
const (
	againstTheComputer = iota + 1
	watchTwoBots
	replays
	bestScores
	settings
	howToPlay
	quit
)

func choose(s *termtest.Session, row int) {
	s.Send(termtest.Home, strings.Repeat(termtest.Down, row), termtest.Enter)
}

func openSettings(t *testing.T, options termtest.Options) *termtest.Session {
	t.Helper()
	s := termtest.Start(t, options)
	s.WaitFor(menuText)
	choose(s, settings)
	s.WaitFor("Palette", "Key test")
	return s
}

func TestEveryScreenOfTheMenuFitsTheSmallestWindow(t *testing.T) {
	t.Parallel()
	s := termtest.Start(t, termtest.Options{Width: 60, Height: 20, Home: homeWith(t, rulesFile, "boat.capacity = 4")})
	still := s.WaitFor(menuText, "Quit", "Enter choose")
	s.WaitUntil("the sea to drift", func(screen string) bool { return screen != still })
	for row, texts := range map[int][]string{
		againstTheComputer: {"Your rival", "Hard bot"},
		replays:            {"Your last 20 rounds will be kept here."},
		bestScores:         {"No scores yet"},
		settings:           {"Style", "Default keys", "Esc back"},
		howToPlay:          {"A boat holds 4.", "spills your people,", "stop, back", "Esc back"},
	} {
		choose(s, row)
		s.WaitFor(texts...)
		s.Send(termtest.Escape)
		s.WaitFor(menuText)
	}
	choose(s, quit)
	s.AssertRestored()
}

func TestARoundFromTheMenuIsListedAfterwards(t *testing.T) {
	t.Parallel()
	s := termtest.Start(t, termtest.Options{Home: homeWith(t, rulesFile, "rescue.duration = 1")})
	s.WaitFor(menuText)
	choose(s, watchTwoBots)
	choose(s, 0)
	s.WaitFor(resultText)
	s.Send("q", "q")
	choose(s, bestScores)
	s.WaitFor("Rival", "Easy bot      Easy bot")
	s.Send("q")
	choose(s, replays)
	s.WaitFor("Easy bot v Easy bot")
	s.Send(termtest.Enter)
	s.WaitFor("Easy bot", "ended")
}

func TestAgainstTheComputerEitherSetOfKeysRows(t *testing.T) {
	t.Parallel()
	s := termtest.Start(t, termtest.Options{})
	s.WaitFor(menuText)
	choose(s, againstTheComputer)
	choose(s, 1)
	s.Send(termtest.Down)
	s.WaitFor("Normal bot", "Either set of keys steers.")
	waitForOars(s, "▼", "")
}

func TestSettingsAreSavedAsTheyChange(t *testing.T) {
	t.Parallel()
	s := openSettings(t, termtest.Options{})
	s.Send(termtest.Left, termtest.Down, termtest.Right)
	s.WaitFor("< text >", "< night >")
	choose(s, 3)
	s.Send("Anq", "\x7f", "a 李", termtest.Enter)
	choose(s, 4)
	s.Send(termtest.Left)
	s.WaitFor(`"left" is already player 2's port key`)
	s.Send("p")
	s.WaitFor(`"p" pauses the game`)
	s.Send("e", termtest.Escape, "q")
	s.AssertRestored()

	saved := contentOf(t, s.Home, preferencesFile)
	for _, line := range []string{"style = 'text'", "palette = 'night'", "name = 'Ana 李'", "ahead = 'e'"} {
		assert.Contains(t, saved, line)
	}
}

func TestPreferencesThatDoNotLoadAreKeptAside(t *testing.T) {
	t.Parallel()
	const mistaken = "look.palette = 'pink'"
	s := termtest.Start(t, termtest.Options{Home: homeWith(t, preferencesFile, mistaken)})
	s.WaitFor("Using the default settings", "look.palette", "pink")
	s.Send(termtest.Enter)
	choose(s, settings)
	s.Send(termtest.Right)
	s.WaitFor("The file that did not load is kept as")
	assert.Equal(t, mistaken, contentOf(t, s.Home, preferencesFile+".bad-1"))
	assert.Contains(t, contentOf(t, s.Home, preferencesFile), "style = 'pixel'")
}

func TestTheKeyTestPassesOnlyKeysThatAreDownTogether(t *testing.T) {
	t.Parallel()
	s := openSettings(t, termtest.Options{Releases: true})
	s.Send(termtest.End, termtest.Up, termtest.Enter)
	s.Send("\x1b[119u", "\x1b[97u", "\x1b[97;1:3u", termtest.Up, termtest.Left)
	assert.NotContains(t, s.WaitFor("*W*  A  *↑* *←*"), "works  ")
	s.Send("\x1b[97u")
	assert.Equal(t, 7, strings.Count(s.WaitFor("works    *W* *A* *↑* *←*", "Esc back"), "to try"))
}
