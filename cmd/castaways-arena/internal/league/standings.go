package league

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/referee"
	"github.com/castaways/castaways/cmd/internal/console"
)

// topGrade goes to the most points; other grades are in proportion.
const topGrade = 10

// Standings is a league's table. The JSON names are for scripts, and stay.
type Standings struct {
	Game          string  `json:"game"`
	Matches       int     `json:"matches"` // in the whole league
	Played        int     `json:"played"`
	Missing       int     `json:"missing"`
	MissingShards []Shard `json:"missing_shards"` // those with matches left, if it has shards
	Players       []Row   `json:"players"`        // best first

	repeats int // results for a match that had been counted already
}

// Row is one player's line.
type Row struct {
	Rank         int      `json:"rank"` // shared by equal points
	Name         string   `json:"name"`
	Points       int      `json:"points"`
	Played       int      `json:"played"`
	Wins         int      `json:"wins"`
	Ties         int      `json:"ties"`
	Losses       int      `json:"losses"`
	Forfeits     int      `json:"forfeits"` // among the losses
	Rating       *Rating  `json:"rating"`
	Grade        float64  `json:"grade"`
	FirstForfeit *Trouble `json:"first_forfeit,omitempty"`
}

// ReadStandings merges the journals of some folders, counting each match once.
func ReadStandings(dirs ...string) (Standings, error) {
	l, err := readLedger(dirs...)
	if err != nil {
		return Standings{}, err
	}
	if l.source == "" {
		return Standings{}, console.Usagef("no league has a journal in %s; name the folder that was given to --out", strings.Join(dirs, ", "))
	}
	s := Standings{Game: l.plan.Game, Matches: l.plan.matches(), MissingShards: []Shard{}, Players: l.rows(), repeats: l.repeats}
	unfinished := make([]bool, l.shards+1)
	for match := 1; match <= s.Matches; match++ {
		if !l.has(match) {
			s.Missing++
			unfinished[shardOf(match, l.shards).K] = true
		}
	}
	for k := range unfinished {
		if unfinished[k] && l.shards > 1 {
			s.MissingShards = append(s.MissingShards, Shard{k, l.shards})
		}
	}
	s.Played = s.Matches - s.Missing
	rank(s.Players)
	return s, nil
}

// rows returns the players' totals, in the order of the plan.
func (l *ledger) rows() []Row {
	rows := make([]Row, len(l.plan.Players))
	pairs := make([]meetings, len(rows))
	for match, game := range l.matches {
		if !game.known {
			continue
		}
		for seat, player := range l.plan.fixture(match).players {
			points := referee.Points(game.points[seat])
			rows[player].count(points)
			if swapped := l.matches[match-1]; match%2 == 0 && swapped.known {
				pairs[player].add(points, referee.Points(swapped.points[1-seat]))
			}
		}
	}
	for i := range rows {
		rows[i].Name, rows[i].Rating = l.plan.Players[i].Name, rate(pairs[i])
		if trouble := l.troubles[i]; trouble.forfeits > 0 {
			rows[i].Forfeits, rows[i].FirstForfeit = trouble.forfeits, &trouble
		}
	}
	return rows
}

func (r *Row) count(points referee.Points) {
	r.Played++
	r.Points += int(points)
	switch points {
	case referee.Win:
		r.Wins++
	case referee.Tie:
		r.Ties++
	default:
		r.Losses++
	}
}

// rank sorts the rows, and gives each its rank and grade.
func rank(rows []Row) {
	slices.SortStableFunc(rows, func(a, b Row) int { return cmp.Compare(b.Points, a.Points) })
	best := max(rows[0].Points, 1)
	for i := range rows {
		rows[i].Rank = i + 1
		if i > 0 && rows[i].Points == rows[i-1].Points {
			rows[i].Rank = rows[i-1].Rank
		}
		rows[i].Grade = math.Round(100*topGrade*float64(rows[i].Points)/float64(best)) / 100
	}
}
