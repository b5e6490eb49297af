package commands

import (
	"context"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/referee"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/verdict"
	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/console"
	"github.com/castaways/castaways/render/grid"
)

// maxShownMessage is how many characters of a message check shows.
const maxShownMessage = 600

func checkCommand(catalog Catalog) *cobra.Command {
	command := &cobra.Command{
		Use:   "check GAME PLAYER",
		Short: "Find out whether a player is fit for a league",
		Long: `Play a player against the weakest built-in bot from both seats, and report how
near it came to the limits. If it forfeits, show why, the message that it failed
on and its standard error, and exit with 1.`,
		Example: "  castaways-arena check rescue mine/player.py --sandbox",
		Args:    arguments(2, 2),
	}
	flags := addContestFlags(command, catalog)
	var mapName string
	flags.addMapFlag(&mapName)
	var seed uint64
	addFixedSeedFlag(command, &seed, "seed of both matches")
	command.RunE = func(_ *cobra.Command, args []string) error {
		r, err := catalog.referee(args[0])
		if err != nil {
			return err
		}
		players, err := flags.players(r, []string{args[1], r.Bots[0]})
		if err != nil {
			return err
		}
		return flags.withContest(r, players, 2, []string{mapName}, func(ctx context.Context, contest *referee.Contest) error {
			return check(ctx, command.OutOrStdout(), contest, seed)
		})
	}
	return command
}

// check tries the contest's first player against its second.
func check(ctx context.Context, out io.Writer, contest *referee.Contest, seed uint64) error {
	name := grid.Printable(contest.Players[0].Name)
	fmt.Fprintf(out, "%s against %s: %s on %s, seed %d\n", name, contest.Players[1].Name, contest.Game.Name, grid.Printable(contest.Maps[0]), seed)
	for seat, players := range [][]int{{0, 1}, {1, 0}} {
		results, err := contest.Play(ctx, referee.Fixture{Players: players, Seed: seed})
		if err != nil {
			return err
		}
		own := results[seat]
		fmt.Fprintf(out, "seat %d: %s, score %d, %s\n", seat+1, own.Verdict, own.Score, grid.Printable(describe(own)))
		if own.Verdict != verdict.OK {
			diagnose(out, own)
			return fmt.Errorf("%s is not fit to play", name)
		}
		if own.Turns > 0 {
			fmt.Fprintf(out, "  start: %s\n  slowest of %d moves: %s\n",
				against(own.StartTime, contest.Limits.Start), own.Turns, against(own.SlowestMove, contest.Limits.Move))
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
		fmt.Fprintln(out, "its standard error:")
		printLog(out, "  ", result.Log)
	}
}

// against compares a time with its limit.
func against(taken, limit time.Duration) string {
	text := fmt.Sprintf("%.1fms of %v", taken.Seconds()*1000, limit)
	if taken > limit/2 {
		text += ", which leaves little room for a busy machine"
	}
	return text
}

// addFixedSeedFlag adds a --seed whose default is the same on every run.
func addFixedSeedFlag(command *cobra.Command, target *uint64, usage string) {
	cli.SeedFlag(command, target)
	*target = 1
	flag := command.Flag("seed")
	flag.DefValue, flag.Usage = "1", fmt.Sprintf("%s: a whole number from 0 to %d", usage, uint64(console.MaxSeed))
}
