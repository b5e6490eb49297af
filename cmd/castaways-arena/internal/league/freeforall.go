package league

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/game"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/rating"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/referee"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/verdict"
	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/jobs"
)

// ReplaysIn lists the replays of some folders, unless any has a journal, which then tells what counts.
func ReplaysIn(dirs []string) (paths []string) {
	if journals, err := journalsIn(dirs); err != nil || len(journals) > 0 {
		return nil
	}
	for _, dir := range dirs {
		names, _ := fs.Glob(os.DirFS(dir), "*.replay") // the pattern is sound
		for _, name := range names {
			paths = append(paths, filepath.Join(dir, name))
		}
	}
	slices.SortFunc(paths, func(a, b string) int { return cmp.Compare(filepath.Base(a), filepath.Base(b)) })
	return paths
}

// ReadFreeForAll totals, by name, the finished matches of a game that all play at once.
// The references, like the arena's own players, get no rank or grade.
func ReadFreeForAll(ctx context.Context, g game.Game, replays, references []string) (Standings, []Match, error) {
	type stored struct {
		game.Ending
		path   string
		digest [sha256.Size]byte
	}
	read := func(i int) (stored, error) {
		data, err := os.ReadFile(replays[i])
		if err != nil {
			return stored{}, err
		}
		ending, err := g.ReadEnding(ctx, replays[i])
		return stored{ending, replays[i], sha256.Sum256(data)}, err
	}
	s := Standings{Game: g.Name, FreeForAll: true, MissingShards: []jobs.Shard{}}
	var matches []Match
	rows, builtIn, seen := map[string]*Row{}, map[string]bool{}, map[[sha256.Size]byte]bool{}
	for replay, err := range jobs.InOrder(len(replays), read) {
		switch {
		case err != nil:
			return s, nil, err
		case !replay.Finished:
			s.notes = append(s.notes, replay.path+" was stopped early, and does not count")
		case !seen[replay.digest]:
			seen[replay.digest] = true
			m := Match{Number: len(matches) + 1, Seed: replay.Seed, Replay: replay.path}
			m.Map, m.Players = fmt.Sprint("match ", m.Number), s.judge(replay.path, replay.Scores)
			matches = append(matches, m)
			for _, name := range replay.BuiltIn {
				builtIn[name] = true
			}
		}
	}
	for _, m := range matches {
		for _, result := range m.Players {
			row := cmp.Or(rows[result.Name], &Row{Name: result.Name})
			rows[row.Name], row.Played, row.Points = row, row.Played+1, row.Points+result.Score
			row.Add(rating.OutcomeOf(result.Points, referee.Tie))
		}
	}
	for _, name := range references {
		if rows[name] == nil {
			return s, nil, cli.Usagef("--reference %q is no player's name, as 'standings' prints them", name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(rows)) {
		if builtIn[name] || slices.Contains(references, name) {
			s.References = append(s.References, *rows[name])
		} else {
			s.Players = append(s.Players, *rows[name])
		}
	}
	if len(matches) == 0 {
		return s, nil, cli.Usagef("none of the %d matches of %s was played to its end", len(replays), g.Name)
	}
	s.Matches, s.Played = len(matches), len(matches)
	s.rank()
	return s, matches, nil
}

// judge returns a match's results, best first. Of those that share a name, only the first to arrive counts.
func (s *Standings) judge(replay string, scores []game.Score) (results []referee.Result) {
	for _, score := range scores {
		if slices.ContainsFunc(results, func(r referee.Result) bool { return r.Name == score.Name }) {
			s.notes = append(s.notes, fmt.Sprintf("%s has %q twice; only the first counts", replay, score.Name))
			continue
		}
		results = append(results, referee.Result{
			Name: score.Name, Verdict: verdict.OK, Score: score.Points, Note: score.Note, Points: referee.Loss,
		})
	}
	slices.SortStableFunc(results, func(a, b referee.Result) int { return cmp.Compare(b.Score, a.Score) })
	for i := 0; i < len(results) && results[i].Score == results[0].Score; i++ {
		results[i].Points = referee.Win
		if i > 0 {
			results[0].Points, results[i].Points = referee.Tie, referee.Tie
		}
	}
	return results
}
