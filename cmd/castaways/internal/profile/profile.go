// Package profile holds one person's preferences, scores and progress. A [Session] is a
// profile in use. Sessions share nothing, so any number of them can run in one process.
package profile

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/adrg/xdg"

	"github.com/castaways/castaways/cmd/castaways/internal/career"
	"github.com/castaways/castaways/cmd/castaways/internal/profile/prefs"
	"github.com/castaways/castaways/cmd/castaways/internal/profile/progress"
	"github.com/castaways/castaways/cmd/castaways/internal/profile/scores"
	"github.com/castaways/castaways/cmd/internal/lang"
	"github.com/castaways/castaways/cmd/internal/sea/replays"
	"github.com/castaways/castaways/cmd/internal/tui"
	"github.com/castaways/castaways/cmd/internal/tui/screen"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/render"
	"github.com/castaways/castaways/sim"
)

// Session is one person's preferences, store and language. Only the
// goroutine of its screen loop may use it.
type Session struct {
	Prefs    prefs.Preferences
	PrefsErr error // why some or all of Prefs are the defaults, whatever the file says
	Store    Store
	Scores   *scores.Book
	Progress *progress.File
	Locale   lang.Locale
	Language lang.Language   // from --lang: if set, it goes before the preferences
	Listen   func(lang.Said) // lets a test hear every phrase

	Results  []string // to print once the terminal is restored
	Warnings []string // likewise, on standard error

	words *lang.Words
}

// New starts a session with the preferences that a store holds.
func New(store Store, locale lang.Locale) *Session {
	s := &Session{Prefs: prefs.Default(), Store: store, Locale: locale}
	s.Scores, s.Progress = scores.NewBook(store.scoresPath()), progress.NewFile(store.progressPath())
	if path := store.PrefsPath(); path != "" {
		s.Prefs, s.PrefsErr = prefs.Load(path)
	}
	return s
}

// Run shows a screen on a driver, until the last screen has closed or ctx has ended.
func (s *Session) Run(ctx context.Context, driver screen.Driver, first screen.Screen) error {
	return screen.New(driver, screen.Options{TooSmall: s.tooSmall}).Run(ctx, first)
}

// tooSmall asks for a larger window.
func (s *Session) tooSmall(width, height int) []string {
	return []string{
		s.Words().Phrase("Needs %dx%d", terminal.MinWidth, terminal.MinHeight),
		s.Words().Phrase("This window is %dx%d.", width, height),
	}
}

// Words returns the words of the language in force, which a setting can change.
func (s *Session) Words() *lang.Words {
	if language := s.language(); s.words == nil || s.words.Language() != language {
		s.words = lang.New(language)
	}
	s.words.Listen = s.Listen
	return s.words
}

func (s *Session) language() lang.Language {
	for _, chosen := range []lang.Language{s.Language, s.Prefs.Language} {
		if slices.Contains(lang.Spoken(), chosen) {
			return chosen
		}
	}
	return s.Locale.Language()
}

// ChangePrefs makes a change, which holds for this session even if it cannot be
// stored. It returns what prefs.Save does.
func (s *Session) ChangePrefs(change func(*prefs.Preferences)) (aside string, err error) {
	before := s.Prefs
	change(&s.Prefs)
	if s.Prefs == before || s.Store.PrefsPath() == "" {
		return "", nil
	}
	return prefs.Save(s.Store.PrefsPath(), before, s.Prefs)
}

// PlayerName returns what to call one of the four people at this keyboard.
func (s *Session) PlayerName(player sim.Player) string {
	if name := s.Prefs.Names[player]; name != "" {
		return name
	}
	return s.Words().Phrase("Player %d", player.Number())
}

// Career returns what the person has achieved, and may add to.
func (s *Session) Career() career.Career {
	return career.Career{
		Progress: s.Progress, Scores: s.Scores, GhostFolder: s.Store.GhostFolder(),
		Words: s.Words, Names: func() [sim.MaxBoats]string { return s.Prefs.Names }, Warn: s.Warn,
	}
}

// Look returns how to draw the sea on a terminal.
func (s *Session) Look(can tui.Abilities) render.Options {
	look := s.Prefs.Look(can)
	look.Words = s.Words()
	return look
}

// Report keeps a line for standard output.
func (s *Session) Report(result string) { s.Results = append(s.Results, result) }

// Warn keeps a line for standard error, once however many rounds repeat it.
func (s *Session) Warn(warning string) {
	if !slices.Contains(s.Warnings, warning) {
		s.Warnings = append(s.Warnings, warning)
	}
}

// Store says where one person's files are. The zero Store keeps nothing on
// disk: what it is given lasts as long as its session.
type Store struct {
	ConfigDir string // preferences
	DataDir   string // scores, progress and replays
}

// Home returns the store of the user who started the program.
func Home() Store {
	return Store{filepath.Join(xdg.ConfigHome, "castaways"), filepath.Join(xdg.DataHome, "castaways")}
}

// Memory returns a store that writes no file.
func Memory() Store { return Store{} }

// PrefsPath returns the file of the preferences. Like the other paths, it is empty in memory.
func (s Store) PrefsPath() string { return within(s.ConfigDir, "preferences.toml") }

// scoresPath returns the file of the best rounds.
func (s Store) scoresPath() string { return within(s.DataDir, "scores.json") }

// progressPath returns the file of stars, beaten rivals and other lasting things.
func (s Store) progressPath() string { return within(s.DataDir, "progress.json") }

// ChartFolder holds the charts of one's own that the menu offers.
func (s Store) ChartFolder() string { return within(s.ConfigDir, "charts") }

// ReplayFolder returns where the latest rounds are kept.
func (s Store) ReplayFolder() string { return within(s.DataDir, "replays") }

// HostFolder returns where a host keeps its key, its guests' settings and its rounds.
func (s Store) HostFolder() string { return within(s.DataDir, "host") }

// Replays lists the rounds that were played here, hosted ones too, newest first.
func (s Store) Replays() ([]replays.Entry, error) {
	hosted := replays.Folder{Path: within(s.HostFolder(), "replays")}
	return replays.Folder{Path: s.ReplayFolder()}.ListWith(hosted)
}

// GhostFolder returns where the best runs on the daily seas are kept.
func (s Store) GhostFolder() string { return within(s.DataDir, "daily") }

func within(folder, name string) string {
	if folder == "" {
		return ""
	}
	return filepath.Join(folder, name)
}
