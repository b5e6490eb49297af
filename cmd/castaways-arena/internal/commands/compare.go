package commands

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/compare"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/league"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/player"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/rating"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/referee"
	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/render/grid"
)

const (
	defaultPairs = 400
	maxPairs     = 1_000_000
)

type compareFlags struct {
	*contestFlags
	comparison compare.Comparison
	against    string
	maps       []string
	format     cli.Format
}

// comparisonReport is what "compare --format json" prints. With one candidate,
// its fields stand at the top too.
type comparisonReport struct {
	Game    string   `json:"game"`
	Maps    []string `json:"maps"`
	Seed    uint64   `json:"seed"`
	Against string   `json:"against"`
	*compare.Result
	Candidates []compare.Result `json:"candidates,omitempty"` // under --against, in the order given
}

func compareCommand(catalog Catalog) *cobra.Command {
	command := &cobra.Command{
		Use:   "compare GAME {NEW OLD | CANDIDATE... --against PLAYER}",
		Short: "Find out whether one player is better than another",
		Long: `Play pairs of matches, each pair on one seed from both seats, until a sequential
test calls NEW better or worse than OLD, or --pairs have been played. Print the
gap in Elo with its 95% interval, and the mean margin. A player that is no better
is called better at most once in 40 comparisons, and likewise for worse.

A repeated match is no evidence. If only the map makes a difference, all maps are
played, unless --map is given, and each one's exact result is printed.`,
		Example: `  castaways-arena compare rescue new/player.py old/player.py --map sprint
  castaways-arena compare tanks bold.py careful.py sly.py --against hard --format json`,
		Args: arguments(2, -1),
	}
	f := &compareFlags{contestFlags: addContestFlags(command, catalog), format: cli.Text}
	f.comparison.MaxPairs = defaultPairs
	cli.IntFlag(command, &f.comparison.MaxPairs, "pairs", 1, maxPairs, "most pairs of matches for each candidate")
	command.Flags().BoolVar(&f.comparison.AllPairs, "all-pairs", false,
		"play on after the test has decided, for a narrower interval")
	command.Flags().StringVar(&f.against, "against", "", "measure each candidate against this `PLAYER`")
	f.addMapsFlag(&f.maps)
	addFixedSeedFlag(command, &f.comparison.FirstSeed, "seed of the first pair")
	addJobsFlag(command, &f.comparison.Jobs)
	cli.FormatFlag(command, &f.format, cli.Text, cli.JSON)
	command.RunE = func(_ *cobra.Command, args []string) error { return f.run(args[0], args[1:]) }
	return command
}

func (f *compareFlags) run(gameName string, args []string) error {
	r, err := f.catalog.referee(gameName)
	if err != nil {
		return err
	}
	if f.against != "" {
		if opponents, _ := player.Parse([]string{f.against}, r.Bots); len(opponents) > 1 {
			return cli.Usagef("--against takes one player, but %q matches %d", f.against, len(opponents))
		}
		args = append(args, f.against)
	}
	players, err := f.players(r, args)
	switch c := f.comparison; {
	case err != nil:
		return err
	case f.against == "" && len(players) != 2:
		return cli.Usagef("compare takes NEW and OLD, not %d players; for several candidates, add --against PLAYER",
			len(players))
	case len(players) > league.MaxPlayers:
		return cli.Usagef("compare takes at most %d players, not %d", league.MaxPlayers, len(players))
	case c.FirstSeed > cli.MaxSeed-uint64(c.MaxPairs-1):
		return cli.Usagef("%d pairs from seed %d go past the largest, %d",
			c.MaxPairs, c.FirstSeed, uint64(cli.MaxSeed))
	}
	maps, err := chosenMaps(r, f.maps)
	if err != nil {
		return err
	}
	if err := f.withContest(r, players, 2, maps, f.play); !errors.Is(err, errOnlyTheMapVaries) {
		return err
	}
	f.command.PrintErrf("Every pair on %s goes the same way, so all maps are played.\n", maps[0])
	f.maps = r.Maps
	return f.withContest(r, players, 2, f.maps, f.play)
}

var errOnlyTheMapVaries = errors.New("only the map varies")

// play measures each of the contest's players against its last. If it is
// interrupted it prints what it has: the sequential test holds wherever it stops.
func (f *compareFlags) play(ctx context.Context, contest *referee.Contest) (err error) {
	for i, p := range contest.Players {
		fault, err := contest.TryStart(ctx, i)
		if err != nil {
			return err
		}
		if fault != nil {
			printLog(f.command.ErrOrStderr(), p.Name+"| ", fault.Log)
			message := p.Name + " does not start, so there is nothing to compare: " + fault.Reason
			return errors.New(grid.Printable(message))
		}
	}
	c := f.comparison
	c.Contest, c.Opponent = contest, len(contest.Players)-1
	report := comparisonReport{
		Game: contest.Game.Name, Maps: contest.Maps, Seed: c.FirstSeed, Against: contest.Players[c.Opponent].Name,
	}
	f.command.PrintErrf("Playing up to %d matches, in pairs; Ctrl-C prints the result so far.\n", 2*c.MaxPairs)
	for c.Candidate = 0; c.Candidate < c.Opponent && err == nil; c.Candidate++ {
		label := grid.Printable(contest.Players[c.Candidate].Name) + ": pairs"
		progress := cli.NewProgress(f.command.ErrOrStderr(), label, c.MaxPairs)
		c.OnPair = func() { progress.Add(1) }
		var result compare.Result
		if result, err = c.Run(ctx); result.Pairs > 0 {
			report.Candidates = append(report.Candidates, result)
		}
		progress.Close()
		if err == nil && result.Exact != nil && len(f.maps) == 0 {
			return errOnlyTheMapVaries
		}
	}
	if len(report.Candidates) == 0 {
		return err
	}
	printErr := f.print(f.command.OutOrStdout(), report)
	return cmp.Or(err, printErr)
}

func (f *compareFlags) print(out io.Writer, report comparisonReport) error {
	candidates := report.Candidates
	if len(candidates) == 1 {
		report.Result = &candidates[0]
	}
	if f.against == "" {
		report.Candidates = nil
	}
	if f.format == cli.JSON {
		return json.NewEncoder(out).Encode(report)
	}

	rows := grid.NewTable("player", "verdict", ">Elo", ">95% interval", ">pairs",
		">wins", ">ties", ">losses", ">mean margin")
	var notes []string
	for _, c := range candidates {
		rows.Add(c.Name, c.Conclusion, fmt.Sprintf("%+d", c.Elo), eloBound(c.Low)+" to "+eloBound(c.High),
			c.Pairs, c.Wins, c.Ties, c.Losses, fmt.Sprintf("%+.1f", c.Margin))
		notes = append(notes, repeatsNote(c)...)
		notes = append(notes, forfeitNote(c.Name, c.Forfeits)...)
		notes = append(notes, forfeitNote(report.Against, c.OpponentForfeits)...)
	}
	if c := report.Result; c != nil {
		notes = append(notes, "", conclusion(*c, report.Against))
	}
	title := fmt.Sprintf("%s on %s, seeds from %d: against %s",
		report.Game, strings.Join(report.Maps, ", "), report.Seed, report.Against)
	return printLines(out, slices.Concat([]string{title}, rows.Lines(), notes))
}

func conclusion(c compare.Result, opponent string) string {
	switch {
	case len(c.Exact) == 1:
		return "undecided: one map cannot tell which player is better; use --map all"
	case len(c.Exact) > 1 && c.Conclusion == rating.Undecided:
		return "undecided: neither player is ahead on several maps and behind on none"
	case len(c.Exact) > 1:
		return fmt.Sprintf("%s is %s than %s on these maps", c.Name, c.Conclusion, opponent)
	case c.Conclusion == rating.Undecided:
		return fmt.Sprintf("undecided: %s may be better or worse than %s; more --pairs can find a smaller gap",
			c.Name, opponent)
	}
	return fmt.Sprintf("%s is %s than %s", c.Name, c.Conclusion, opponent)
}

func repeatsNote(c compare.Result) []string {
	if c.Repeats > 0 {
		return []string{"", fmt.Sprintf("%d of the pairs of %s repeated an earlier one, and are no evidence.",
			c.Repeats, c.Name)}
	}
	if c.Exact == nil {
		return nil
	}
	rows := grid.NewTable("map", ">wins", ">ties", ">losses", ">mean margin")
	for _, m := range c.Exact {
		rows.Add(m.Map, m.Wins, m.Ties, m.Losses, fmt.Sprintf("%+.1f", m.Margin))
	}
	return append([]string{"", "The seed changes nothing for " + c.Name + ", so these results are exact:"},
		rows.Lines()...)
}

func eloBound(elo int) string {
	switch elo {
	case rating.MaxElo:
		return "+inf"
	case -rating.MaxElo:
		return "-inf"
	}
	return fmt.Sprintf("%+d", elo)
}

func forfeitNote(name string, f compare.Forfeits) []string {
	if f.Count == 0 {
		return nil
	}
	return []string{
		"", fmt.Sprintf("%s forfeited %d of its matches, first on %s with seed %d, in seat %d:",
			name, f.Count, f.Map, f.Seed, f.Seat),
		"  " + f.Reason,
	}
}
