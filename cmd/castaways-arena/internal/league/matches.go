package league

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/referee"
)

// Match is one that counts in a league's standings.
type Match struct {
	Number    int
	Map       string
	Seed      uint64
	Players   []referee.Result // by seat
	Recording string           // its path, or "" if there is none
	Logs      []string         // by seat: a path, or ""
}

// ReadMatches returns the matches that ReadStandings counts, by number.
func ReadMatches(dirs ...string) ([]Match, error) {
	var matches []Match
	t := tally{onMatch: func(journal string, e entry) {
		kept := func(name string) string {
			path := filepath.Join(filepath.Dir(journal), name)
			if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || !filepath.IsLocal(name) {
				return ""
			}
			return path
		}
		matches = append(matches, Match{
			Number: e.Match, Map: e.Map, Seed: e.Seed, Players: e.Players, Recording: kept(e.Recording),
			Logs: []string{kept(logName(e.Recording, 0)), kept(logName(e.Recording, 1))},
		})
	}}
	if err := t.readLeague(dirs); err != nil {
		return nil, err
	}
	slices.SortFunc(matches, func(a, b Match) int { return cmp.Compare(a.Number, b.Number) })
	return matches, nil
}
