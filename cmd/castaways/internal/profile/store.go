package profile

import (
	"path/filepath"

	"github.com/adrg/xdg"
)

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

// ReplayFolder returns where the latest rounds are kept.
func (s Store) ReplayFolder() string { return within(s.DataDir, "replays") }

// GhostFolder returns where the best runs on the daily seas are kept.
func (s Store) GhostFolder() string { return within(s.DataDir, "daily") }

func within(folder, name string) string {
	if folder == "" {
		return ""
	}
	return filepath.Join(folder, name)
}
