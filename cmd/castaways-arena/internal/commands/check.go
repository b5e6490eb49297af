package commands

import (
	"context"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/league"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/player"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/referee"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/verdict"
	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/render/grid"
)

// maxShownMessage is how many characters of a message check shows.
const maxShownMessage = 600

type checkFlags struct {
	*contestFlags
	mapName string
	seed    uint64
	jobs    int
	format  cli.Format
}

func checkCommand(catalog Catalog) *cobra.Command {
	command := &cobra.Command{
		Use:   "check GAME [PLAYER...] [--class DIR|ZIP]",
		Short: "Find out whether a player, or a whole class, is fit for a league",
		Long: `Play a player against the weakest built-in bot from both seats, and report how
near it came to the limits. If it forfeits, show why, the message that it failed
on and its standard error, and exit with 1. Several players, or a class, get one
table instead, and identical submissions are pointed out.`,
		Example: `  castaways-arena check rescue mine --sandbox
  castaways-arena check rescue --class download.zip --sandbox`,
		Args: arguments(1, -1),
	}
	f := &checkFlags{contestFlags: addContestFlags(command, catalog), format: cli.Text}
	f.addMapFlag(&f.mapName)
	f.addClassFlag()
	addFixedSeedFlag(command, &f.seed, "seed of both matches")
	addJobsFlag(command, &f.jobs)
	cli.FormatFlag(command, &f.format, cli.Text, cli.JSON)
	command.RunE = func(_ *cobra.Command, args []string) error { return f.run(args[0], args[1:]) }
	return command
}

func (f *checkFlags) run(gameName string, args []string) error {
	r, err := f.catalog.referee(gameName)
	if err != nil {
		return err
	}
	players, err := f.players(r, args)
	if err != nil {
		return err
	}
	if len(players) == 0 || len(players) > league.MaxPlayers {
		return cli.Usagef("check takes a PLAYER or --class DIR|ZIP: 1 to %d players, not %d",
			league.MaxPlayers, len(players))
	}
	work := f.checkAll
	if len(players) == 1 && len(f.entrants.Classes) == 0 && f.format == cli.Text {
		work = f.checkOne
	}
	rival := player.Player{Name: r.Bots[0], Bot: r.Bots[0]}
	return f.withContest(r, append(players, rival), 2, []string{f.mapName}, work)
}

// checkOne tries the contest's first player against its second.
func (f *checkFlags) checkOne(ctx context.Context, contest *referee.Contest) error {
	out, name := f.command.OutOrStdout(), grid.Printable(contest.Players[0].Name)
	fmt.Fprintf(out, "%s against %s: %s on %s, seed %d\n",
		name, contest.Players[1].Name, contest.Game.Name, grid.Printable(contest.Maps[0]), f.seed)
	for seat, players := range [][]int{{0, 1}, {1, 0}} {
		results, err := contest.Play(ctx, referee.Fixture{Players: players, Seed: f.seed})
		if err != nil {
			return err
		}
		own := results[seat]
		fmt.Fprintf(out, "seat %d: %s, score %d, %s\n", seat+1, own.Verdict, own.Score, grid.Printable(describe(own)))
		if own.DebugProblem != "" {
			printLog(out, "  warning: ", own.DebugProblem)
		}
		if own.Verdict != verdict.OK {
			diagnose(out, own)
			return fmt.Errorf("%s is not fit to play", name)
		}
		if own.Turns > 0 {
			fmt.Fprintf(out, "  start: %s\n", timeOfLimit(own.StartTime, contest.Limits.Start))
			fmt.Fprintf(out, "  slowest of %d moves: %s\n",
				own.Turns, timeOfLimit(own.SlowestMove, contest.Limits.Move))
		}
	}
	_, err := fmt.Fprintf(out, "%s is fit to play\n", name)
	return err
}

func diagnose(out io.Writer, result referee.Result) {
	printLog(out, "  ", result.Reason)
	if message := fmt.Sprintf("%.*s", maxShownMessage, result.LastMessage); message != "" {
		if message != result.LastMessage {
			message += "..."
		}
		fmt.Fprintln(out, "the last message sent to it:")
		printLog(out, "  ", message)
	}
	if result.Log != "" {
		heading := "its standard error:"
		if result.LastMessage == "" {
			heading = "the log of its build:"
		}
		fmt.Fprintln(out, heading)
		printLog(out, "  ", result.Log)
	}
}

func timeOfLimit(taken, limit time.Duration) string {
	text := fmt.Sprintf("%.1fms of %v", taken.Seconds()*1000, limit)
	if taken > limit/2 {
		text += ", which leaves little room for a busy machine"
	}
	return text
}
