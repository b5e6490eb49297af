package commands

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/referee"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/verdict"
	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/jobs"
	"github.com/castaways/castaways/render/grid"
)

// classReport is what "check --format json" prints.
type classReport struct {
	Game      string     `json:"game"`
	Map       string     `json:"map"`
	Seed      uint64     `json:"seed"`
	Against   string     `json:"against"`
	Players   []fitness  `json:"players"`
	Identical [][]string `json:"identical"` // groups of names
}

// fitness is how one player did from both seats, or until it forfeited.
type fitness struct {
	Name      string          `json:"name"`
	ID        string          `json:"id,omitempty"`
	Language  string          `json:"language,omitempty"`
	Verdict   verdict.Verdict `json:"verdict"`
	Scores    []int           `json:"scores"` // by seat
	StartMS   int64           `json:"start_ms"`
	SlowestMS int64           `json:"slowest_move_ms"`
	Reason    string          `json:"reason,omitempty"`
	Log       string          `json:"log,omitempty"` // after a forfeit
}

// checkAll tries each of the contest's players against its last.
func (f *checkFlags) checkAll(ctx context.Context, contest *referee.Contest) error {
	rival := len(contest.Players) - 1
	report := classReport{
		Game: contest.Game.Name, Map: contest.Maps[0], Seed: f.seed, Against: contest.Players[rival].Name,
		Identical: identical(contest),
	}
	progress := cli.NewProgress(f.command.ErrOrStderr(), "checking players", rival)
	var err error
	report.Players, err = jobs.Collect(f.jobs, rival, func(i int) (fitness, error) {
		defer progress.Add(1)
		return tryBothSeats(ctx, contest, i, rival, f.seed)
	})
	progress.Close()
	if err != nil {
		return err
	}

	if f.format == cli.JSON {
		err = json.NewEncoder(f.command.OutOrStdout()).Encode(report)
	} else {
		err = printLines(f.command.OutOrStdout(), report.lines())
	}
	unfit := slices.DeleteFunc(report.Players, func(p fitness) bool { return p.Verdict == verdict.OK })
	if err == nil && len(unfit) > 0 {
		err = fmt.Errorf("%d of %d players cannot play; --format json has their logs", len(unfit), rival)
	}
	return err
}

func tryBothSeats(ctx context.Context, contest *referee.Contest, player, rival int, seed uint64) (fitness, error) {
	entrant := contest.Players[player]
	found := fitness{Name: entrant.Name, ID: entrant.ID, Language: contest.Programs()[player].Language, Scores: []int{}}
	for seat, players := range [][]int{{player, rival}, {rival, player}} {
		results, err := contest.Play(ctx, referee.Fixture{Players: players, Seed: seed})
		if err != nil {
			return found, err
		}
		own := results[seat]
		found.StartMS = max(found.StartMS, own.StartTime.Milliseconds())
		found.SlowestMS = max(found.SlowestMS, own.SlowestMove.Milliseconds())
		found.Verdict = own.Verdict
		if own.Verdict != verdict.OK {
			found.Reason, found.Log = own.Reason, own.Log
			break
		}
		found.Scores = append(found.Scores, own.Score)
	}
	return found, nil
}

func (r classReport) lines() []string {
	rows := grid.NewTable("player", "id", "language", "verdict", ">seat 1", ">seat 2", ">start", ">slowest move")
	var notes []string
	for _, p := range r.Players {
		scores, start, slowest := []any{"-", "-"}, "-", "-"
		for seat, score := range p.Scores {
			scores[seat] = score
		}
		if p.Verdict == verdict.OK {
			start, slowest = fmt.Sprint(p.StartMS, " ms"), fmt.Sprint(p.SlowestMS, " ms")
		} else {
			notes = append(notes, "", fmt.Sprintf("%s (%s):", p.Name, p.Verdict), "  "+p.Reason)
		}
		rows.Add(p.Name, cmp.Or(p.ID, "-"), cmp.Or(p.Language, "-"), p.Verdict, scores[0], scores[1], start, slowest)
	}
	if len(r.Identical) > 0 {
		notes = slices.Concat(notes, []string{""}, describeIdentical(r.Identical))
	}
	title := fmt.Sprintf("%s on %s, seed %d: scores against %s", r.Game, r.Map, r.Seed, r.Against)
	return slices.Concat([]string{title}, rows.Lines(), notes)
}
