package league

import (
	"cmp"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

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

	// FreeForAll says that all played at once, and that points are the sum of scores.
	FreeForAll bool `json:"-"`

	notes []string // of what was left out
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
	Grade        *float64       `json:"grade"` // nil until the league is finished
	FirstForfeit *Forfeit       `json:"first_forfeit,omitempty"`
	ID           string         `json:"id,omitempty"`        // from a course system
	Pseudonym    string         `json:"pseudonym,omitempty"` // a student's, on the site

	Share   float64  `json:"-"` // of the top grade, not rounded
	Members []string `json:"-"` // the ids of a group's, if they are known
}

// PlainName is the name without the id that tells namesakes apart.
func (r Row) PlainName() string { return identity{Name: r.Name, ID: r.ID}.plainName() }

// ReadStandings merges the journals of some folders, counting each match once.
func ReadStandings(dirs ...string) (Standings, error) {
	var t tally
	if err := t.readLeague(dirs); err != nil {
		return Standings{}, err
	}
	s := Standings{Game: t.plan.Game, Matches: t.plan.matches(), MissingShards: []jobs.Shard{}}
	if t.repeats > 0 {
		s.notes = []string{fmt.Sprintf("%d results were for matches already counted, and were left out", t.repeats)}
	}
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
	s.rank()
	return s, nil
}

// rows returns the players' totals, in the order of the plan.
func (t *tally) rows() []Row {
	rows := make([]Row, len(t.plan.Players))
	for match, result := range t.matches {
		if !result.known {
			continue
		}
		for seat, at := range t.plan.fixture(match).players {
			rows[at].Played++
			rows[at].Points += int(result.points[seat])
			rows[at].Add(result.outcome(seat))
		}
	}
	pairs, pseudonyms := t.pairs(), t.pseudonyms()
	for i, s := range t.plan.Players {
		row := &rows[i]
		row.Name, row.ID, row.Pseudonym, row.Members = s.Name, s.ID, pseudonyms[s.person()], strings.Fields(s.Members)
		row.Rating = pairs[i].Rate()
		if first := t.forfeits[i]; first.count > 0 {
			row.Forfeits, row.FirstForfeit = first.count, &first
		}
	}
	return rows
}

// pairs returns each player's pairs of matches. One is a repeat if it went as it did on another seed.
func (t *tally) pairs() []rating.Pairs {
	pairs := make([]rating.Pairs, len(t.plan.Players))
	perSeed := t.plan.matches() / t.plan.Seeds
	for first := 1; first < perSeed; first += 2 {
		players, seen := t.plan.fixture(first).players, map[[2]uint32]bool{}
		for match := first; match < len(t.matches); match += perSeed {
			one, swapped := t.matches[match], t.matches[match+1]
			if !one.known || !swapped.known {
				continue
			}
			courses := [2]uint32{one.course, swapped.course}
			for seat, at := range players {
				pairs[at].Add(one.outcome(seat), swapped.outcome(1-seat))
				if seen[courses] {
					pairs[at].Repeats++
				}
			}
			seen[courses] = one.course != 0 && swapped.course != 0
		}
	}
	return pairs
}

// rank sorts the players, and gives each its rank and, if no match is missing, its grade.
func (s Standings) rank() {
	rows := s.Players
	slices.SortStableFunc(rows, func(a, b Row) int { return cmp.Compare(b.Points, a.Points) })
	for i, rank := range rating.Ranks(rows, func(r Row) int { return r.Points }) {
		rows[i].Rank = rank
		if s.Missing == 0 {
			rows[i].Share = float64(max(rows[i].Points, 0)) / float64(max(rows[0].Points, 1))
			rows[i].Grade = new(math.Round(100*topGrade*rows[i].Share) / 100)
		}
	}
}

// Match is one that counts in a league's standings.
type Match struct {
	Number  int
	Map     string
	Seed    uint64
	Players []referee.Result // by seat
	Replay  string           // where it was recorded, or "" if it was not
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
		replay := ""
		if filepath.IsLocal(e.Replay) {
			replay = filepath.Join(filepath.Dir(journal), e.Replay)
		}
		matches = append(matches, Match{
			Number: e.Match, Map: e.Map, Seed: e.Seed, Players: e.Players, Replay: replay,
			Logs: []string{kept(logName(e.Replay, 0)), kept(logName(e.Replay, 1))},
		})
	}}
	if err := t.readLeague(dirs); err != nil {
		return nil, err
	}
	slices.SortFunc(matches, func(a, b Match) int { return cmp.Compare(a.Number, b.Number) })
	return matches, nil
}
