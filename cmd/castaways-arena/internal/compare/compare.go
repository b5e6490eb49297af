// Package compare finds out whether one player is better than another. It plays
// pairs of matches, which differ only in the seats, until a sequential test decides.
package compare

import (
	"context"
	"math"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/rating"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/referee"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/verdict"
	"github.com/castaways/castaways/cmd/internal/jobs"
)

// repeatsForExact is how many pairs must repeat, with none that differs, to show that nobody uses chance.
const repeatsForExact = 10

// Comparison is a candidate to be measured against an opponent.
type Comparison struct {
	Contest             *referee.Contest
	Candidate, Opponent int // among the contest's players
	FirstSeed           uint64
	MaxPairs            int
	AllPairs            bool // play on after the test has decided
	Jobs                int
	OnPair              func() // is called as each pair is counted
}

// Result is how the candidate did. The JSON names are for scripts, and stay.
type Result struct {
	Name       string            `json:"name"`
	Conclusion rating.Conclusion `json:"verdict"`
	rating.Rating
	Pairs   int     `json:"pairs"`
	Repeats int     `json:"repeats"` // of those pairs, the ones that went as an earlier one did
	Margin  float64 `json:"margin"`  // its score less the opponent's, in the mean match
	rating.Record

	Forfeits         Forfeits `json:"forfeits"`
	OpponentForfeits Forfeits `json:"rival_forfeits"`

	// Exact has each map's result, if nothing but the map made any difference.
	Exact []MapResult `json:"exact,omitempty"`

	pairs rating.Pairs
	lead  int // the margins, added up
}

// MapResult is the one way in which a pair goes on a map.
type MapResult struct {
	Map string `json:"map"`
	rating.Record
	Margin float64 `json:"margin"`
}

// Forfeits is a player's, with the first as an example.
type Forfeits struct {
	Count int `json:"count"`
	*Forfeit
}

// Forfeit is where and why a player broke a rule.
type Forfeit struct {
	Map    string `json:"map"`
	Seed   uint64 `json:"seed"`
	Seat   int    `json:"seat"`
	Reason string `json:"reason"`
}

// pair is two matches, by the candidate's seat.
type pair struct {
	mapName string
	seed    uint64
	matches [2][]referee.Result
}

// course is the same for pairs that went the same way.
type course struct {
	mapName string
	matches [2]uint32
}

func (p pair) course() course {
	return course{p.mapName, [2]uint32{referee.Course(p.matches[0]), referee.Course(p.matches[1])}}
}

// Run plays until there is a conclusion, or MaxPairs have been played. Pairs count
// in the order of their seeds, so the number of jobs changes no result. After an
// error, the result is that of the pairs before it.
func (c Comparison) Run(ctx context.Context) (Result, error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	result := Result{Name: c.Contest.Players[c.Candidate].Name, Conclusion: rating.Undecided}
	timekeeper, maps := referee.NewTimekeeper(c.Contest), len(c.Contest.Maps)
	seen, firsts := map[course]bool{}, []pair{}
	play := func(number int) (pair, error) { return c.play(ctx, timekeeper, number) }
	for played, err := range jobs.InOrderOn(c.Jobs, c.MaxPairs, play) {
		if err == nil {
			result.addPair(played, seen[played.course()])
			seen[played.course()] = true
			if len(firsts) < maps {
				firsts = append(firsts, played)
			}
			c.OnPair()
		}
		if len(seen) == maps && result.Repeats >= max(repeatsForExact, maps) {
			stop()
			return exact(result.Name, firsts), err
		}
		if err != nil || result.Conclusion != rating.Undecided && !c.AllPairs {
			stop() // or the loop would wait for the matches that are still being played
			return result.withGap(), err
		}
	}
	if len(seen) == maps && result.Repeats >= maps {
		return exact(result.Name, firsts), nil
	}
	return result.withGap(), nil
}

// exact returns the result of one pair on each map. There is no luck to test
// for, so a player is better if it is ahead on several maps and behind on none.
func exact(name string, pairs []pair) Result {
	result := Result{Name: name}
	ahead, behind := 0, 0
	for _, p := range pairs {
		var one Result
		one.addPair(p, false)
		result.addPair(p, false)
		result.Exact = append(result.Exact, MapResult{p.mapName, one.Record, float64(one.lead) / 2})
		if one.Wins > one.Losses {
			ahead++
		} else if one.Wins < one.Losses {
			behind++
		}
	}
	switch {
	case ahead > 1 && behind == 0:
		result.Conclusion = rating.Better
	case behind > 1 && ahead == 0:
		result.Conclusion = rating.Worse
	}
	return result.withGap()
}

// withGap fills in the rating, which is too slow to work out after every pair, and the margin.
func (r Result) withGap() Result {
	if r.Pairs > 0 {
		r.Rating = r.pairs.Gap()
		r.Margin = math.Round(100*float64(r.lead)/float64(2*r.Pairs)) / 100
	}
	return r
}

// play gives each pair a seed of its own, and takes the maps in turn.
func (c Comparison) play(ctx context.Context, timekeeper *referee.Timekeeper, number int) (p pair, err error) {
	fixture := referee.Fixture{Map: number % len(c.Contest.Maps), Seed: c.FirstSeed + uint64(number)}
	p.mapName, p.seed = c.Contest.Maps[fixture.Map], fixture.Seed
	for seat, players := range referee.BothSeatings(c.Candidate, c.Opponent) {
		fixture.Players = players
		if p.matches[seat], err = timekeeper.Play(ctx, fixture); err != nil {
			return p, err
		}
	}
	return p, nil
}

func (r *Result) addPair(p pair, isRepeat bool) {
	var outcomes [2]rating.Outcome
	for seat, match := range p.matches {
		own, opponent := match[seat], match[1-seat]
		outcomes[seat] = rating.OutcomeOf(own.Points, opponent.Points)
		r.Add(outcomes[seat])
		r.lead += own.Score - opponent.Score
		r.Forfeits.add(p, seat, own)
		r.OpponentForfeits.add(p, 1-seat, opponent)
	}
	if isRepeat {
		r.Repeats++
	}
	r.pairs.Add(outcomes[0], outcomes[1])
	r.pairs.Repeats = r.Repeats
	r.Pairs, r.Conclusion = r.pairs.Count(), r.pairs.Conclude()
}

func (f *Forfeits) add(p pair, seat int, result referee.Result) {
	if result.Verdict == verdict.OK {
		return
	}
	f.Count++
	if f.Count == 1 {
		f.Forfeit = &Forfeit{p.mapName, p.seed, seat + 1, result.Reason}
	}
}
