package league

import (
	"cmp"
	"math"
	"os"
	"path/filepath"
	"slices"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/rating"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/referee"
	"github.com/castaways/castaways/cmd/internal/jobs"
)

// topGrade goes to the most points; other grades are in proportion.
const topGrade = 10

// Standings is a league's table. The JSON names are for scripts, and stay.
type Standings struct {
	Game          string       `json:"game"`
	Matches       int          `json:"matches"` // in the whole league
	Played        int          `json:"played"`
	Missing       int          `json:"missing"`
	MissingShards []jobs.Shard `json:"missing_shards"`       // those with matches left, if it has shards
	Players       []Row        `json:"players"`              // best first
	References    []Row        `json:"references,omitempty"` // with no rank and no grade

	repeats int // results for a match that had been counted already
}

// Row is one player's line.
type Row struct {
	Rank   int    `json:"rank"` // shared by equal points
	Name   string `json:"name"`
	Points int    `json:"points"`
	Played int    `json:"played"`
	rating.Record
	Forfeits     int            `json:"forfeits"`
	Rating       *rating.Rating `json:"rating"`
	Grade        float64        `json:"grade"`
	FirstForfeit *Forfeit       `json:"first_forfeit,omitempty"`
	ID           string         `json:"id,omitempty"` // from a course system
}

// ReadStandings merges the journals of some folders, counting each match once.
func ReadStandings(dirs ...string) (Standings, error) {
	var t tally
	if err := t.readLeague(dirs); err != nil {
		return Standings{}, err
	}
	s := Standings{Game: t.plan.Game, Matches: t.plan.matches(), MissingShards: []jobs.Shard{}, repeats: t.repeats}
	for i, row := range t.rows() {
		if t.plan.Players[i].Reference {
			s.References = append(s.References, row)
		} else {
			s.Players = append(s.Players, row)
		}
	}
	unfinished := make([]bool, t.shards+1)
	for match := 1; match <= s.Matches; match++ {
		if !t.has(match) {
			s.Missing++
			unfinished[shardOf(match, t.shards).K] = true
		}
	}
	for k := range unfinished {
		if unfinished[k] && t.shards > 1 {
			s.MissingShards = append(s.MissingShards, jobs.Shard{K: k, N: t.shards})
		}
	}
	s.Played = s.Matches - s.Missing
	rank(s.Players)
	return s, nil
}

// rows returns the players' totals, in the order of the plan.
func (t *tally) rows() []Row {
	rows := make([]Row, len(t.plan.Players))
	pairs := make([]rating.Pairs, len(rows))
	for match, result := range t.matches {
		if !result.known {
			continue
		}
		for seat, at := range t.plan.fixture(match).players {
			rows[at].Played++
			rows[at].Points += int(result.points[seat])
			rows[at].Add(result.outcome(seat))
			if swapped := t.matches[match-1]; match%2 == 0 && swapped.known {
				pairs[at].Add(result.outcome(seat), swapped.outcome(1-seat))
			}
		}
	}
	for i := range rows {
		rows[i].Name, rows[i].ID, rows[i].Rating = t.plan.Players[i].Name, t.plan.Players[i].ID, pairs[i].Rate()
		if first := t.forfeits[i]; first.count > 0 {
			rows[i].Forfeits, rows[i].FirstForfeit = first.count, &first
		}
	}
	return rows
}

// rank sorts the rows, and gives each its rank and grade.
func rank(rows []Row) {
	slices.SortStableFunc(rows, func(a, b Row) int { return cmp.Compare(b.Points, a.Points) })
	best := max(rows[0].Points, 1)
	for i, rank := range rating.Ranks(rows, func(r Row) int { return r.Points }) {
		rows[i].Rank = rank
		rows[i].Grade = math.Round(100*topGrade*float64(rows[i].Points)/float64(best)) / 100
	}
}

// Match is one that counts in a league's standings.
type Match struct {
	Number  int
	Map     string
	Seed    uint64
	Players []referee.Result // by seat
	Replay  string           // its path, or "" if there is none
	Logs    []string         // by seat: a path, or ""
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
			Number: e.Match, Map: e.Map, Seed: e.Seed, Players: e.Players, Replay: kept(e.Replay),
			Logs: []string{kept(logName(e.Replay, 0)), kept(logName(e.Replay, 1))},
		})
	}}
	if err := t.readLeague(dirs); err != nil {
		return nil, err
	}
	slices.SortFunc(matches, func(a, b Match) int { return cmp.Compare(a.Number, b.Number) })
	return matches, nil
}
