package commands

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math"

	"github.com/spf13/cobra"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/game"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/notes"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/referee"
	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/cli/interrupt"
	"github.com/castaways/castaways/render/grid"
)

type rerunFlags struct {
	contestFlags
	seat      int
	keepGoing bool
	format    cli.Format
}

func rerunCommand(catalog Catalog) *cobra.Command {
	command := &cobra.Command{
		Use:   "rerun FILE --seat N PLAYER",
		Short: "Feed a player a recorded match, and find where its moves differ",
		Long: `Give PLAYER the turns that one seat had in a recorded match, with no time limit,
so that a debugger can stop it. Python's breakpoint() talks to your terminal, and
standard error is shown as it is written.

It stops at the first turn where the move differs from the recorded one, or the
player fails, and then exits with 1.`,
		Example: `  castaways-arena match rescue mine/player.py hard --record lost.replay
  castaways-arena rerun lost.replay --seat 1 mine/player.py`,
		Args: arguments(2, 2),
	}
	f := &rerunFlags{contestFlags: contestFlags{catalog: catalog, command: command}, seat: 1, format: cli.Text}
	mostSeats := 1
	for _, r := range catalog.Refereed {
		mostSeats = max(mostSeats, r.MaxSeats)
	}
	cli.IntFlag(command, &f.seat, "seat", 1, mostSeats, "whose turns to give")
	cli.FormatFlag(command, &f.format, cli.Text, cli.JSON)
	command.Flags().BoolVar(&f.keepGoing, "keep-going", false, "give every recorded turn, even after a difference")
	command.RunE = func(_ *cobra.Command, args []string) error {
		var result referee.RerunResult
		err := interrupt.Run(command.Context(), func(ctx context.Context) (err error) {
			result, err = f.rerun(ctx, args[0], args[1])
			return err
		})
		if err != nil {
			return err
		}
		return f.print(args[1], result)
	}
	return command
}

func (f *rerunFlags) rerun(ctx context.Context, path, playerName string) (none referee.RerunResult, _ error) {
	header, turns, err := notes.Read(ctx, path)
	if err != nil {
		return none, err
	}
	r, err := f.catalog.referee(header.Game)
	switch seats := len(header.Players); {
	case err != nil:
		return none, fmt.Errorf("%s is a replay of %.40q, which has no turns to give a player", path, header.Game)
	case len(turns) == 0:
		return none, fmt.Errorf("%s holds no players' turns: it was played at a keyboard, or by an earlier release. "+
			"Record the match again, with --seed %d", path, header.Seed)
	case seats < 1 || seats > r.MaxSeats:
		return none, fmt.Errorf("%s is damaged: no match of %s has %d players", path, r.Name, seats)
	case f.seat > seats:
		return none, cli.Usagef("--seat must be from 1 to %d: %s has %[1]d players", seats, path)
	}
	settings := referee.Settings{
		Seats: len(header.Players), Maps: []string{path}, Recorded: &header, Limits: referee.DefaultLimits(),
	}
	settings.Limits.SourceKB = math.MaxInt32
	if settings.Players, err = f.players(r, []string{playerName}); err != nil {
		return none, err
	}
	if len(settings.Players) != 1 {
		return none, cli.Usagef("%s stands for %d players; name one", playerName, len(settings.Players))
	}
	contest, err := f.open(ctx, r, settings)
	if err != nil {
		return none, err
	}
	defer contest.Close()
	result, err := contest.Rerun(ctx, referee.Rerun{
		Seed: header.Seed, Notes: turns, Seat: game.Seat(f.seat - 1),
		KeepGoing: f.keepGoing, Stderr: f.command.ErrOrStderr(),
	})
	if err != nil {
		return none, fmt.Errorf("%s: %w", path, err)
	}
	return result, nil
}

func (f *rerunFlags) print(playerName string, c referee.RerunResult) (err error) {
	if c.DebugProblem != "" {
		f.warn(playerName + ": " + c.DebugProblem)
	}
	out := f.command.OutOrStdout()
	switch {
	case f.format == cli.JSON:
		err = json.NewEncoder(out).Encode(c)
	case c.First == nil:
		_, err = fmt.Fprintf(out, "Every move is the same as seat %d's, on all %d turns.\n", f.seat, c.Turns)
	default:
		fmt.Fprintf(out, "Turn %d is the first that differs.\n", c.First.Turn)
		printNote(out, "recorded: ", c.First.Recorded)
		printNote(out, "now:      ", c.First.Now)
		if f.keepGoing {
			fmt.Fprintf(out, "In all, %d of %d turns differ.\n", c.Differences, c.Turns)
		}
	}
	switch {
	case err != nil || c.First == nil:
		return err
	case c.Fault != nil:
		return fmt.Errorf("%s failed %s", playerName, grid.Printable(c.Fault.Reason))
	}
	return fmt.Errorf("%s does not play as seat %d did", playerName, f.seat)
}

func printNote(out io.Writer, heading string, note notes.Note) {
	const indent = "          "
	if note.Verdict != "" {
		printLog(out, heading, fmt.Sprintf("forfeited (%s) %s", note.Verdict, note.Reason))
	} else {
		printLog(out, heading, string(note.Move))
	}
	debug, _ := notes.ParseDebug(note.Debug)
	printLog(out, indent+"debug: ", debug.Text)
	printLog(out, indent+"stderr: ", note.Log)
}
