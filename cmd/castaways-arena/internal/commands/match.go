package commands

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/player"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/referee"
	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/files"
	"github.com/castaways/castaways/cmd/internal/film"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/render/grid"
)

type matchFlags struct {
	*contestFlags
	seed    uint64
	mapName string
	format  cli.Format
	watch   bool
	record  string

	recordErr error // why the replay is missing or cut short
}

// matchReport is what "match --format json" prints.
type matchReport struct {
	Game    string           `json:"game"`
	Map     string           `json:"map"`
	Seed    uint64           `json:"seed"`
	Players []referee.Result `json:"players"`
}

func matchCommand(catalog Catalog) *cobra.Command {
	command := &cobra.Command{
		Use:   "match GAME PLAYER PLAYER...",
		Short: "Referee one match",
		Long: `Referee one match, and print each player's verdict, score and points, and where
the score came from. A player that is late, crashes or breaks a rule forfeits,
and the others play on. What the players wrote to standard error is shown
afterwards, and the viewer shows it turn by turn, with their "debug".`,
		Example: `  castaways-arena match rescue easy hard --watch
  castaways-arena match race mine/player.py hard --seed 7 --format json
  castaways-arena match tanks 'exec:node tank.js' easy easy --record tanks.replay`,
		Args: arguments(1, -1),
	}
	f := &matchFlags{contestFlags: addContestFlags(command, catalog), format: cli.Text}
	cli.SeedFlag(command, &f.seed)
	cli.FormatFlag(command, &f.format, cli.Text, cli.JSON)
	f.addMapFlag(&f.mapName)
	command.Flags().BoolVar(&f.watch, "watch", false, "show the match in the terminal, once it has been played")
	command.Flags().StringVar(&f.record, "record", "", "keep the match in `FILE`, for replay")
	command.RunE = func(_ *cobra.Command, args []string) error { return f.run(args[0], args[1:]) }
	return command
}

func (f *matchFlags) run(gameName string, args []string) error {
	r, err := f.catalog.referee(gameName)
	if err != nil {
		return err
	}
	players, err := f.seatedPlayers(r, args)
	if err != nil {
		return err
	}
	if f.watch {
		if err := terminal.Check(); err != nil {
			return fmt.Errorf("%w; leave out --watch, and use --record FILE to see the match later", err)
		}
	}
	if f.record != "" {
		if err := files.Check(f.record, film.ReplayKind()); err != nil {
			return err
		}
	}
	if f.watch && f.record == "" {
		dir, err := os.MkdirTemp("", "castaways-watch-")
		if err != nil {
			return err
		}
		defer os.RemoveAll(dir)
		f.record = filepath.Join(dir, "match")
	}

	report, err := f.play(r, players)
	if err != nil {
		return err
	}
	if f.watch {
		// The result is printed even if it could not be shown.
		err = watch(f.command.Context(), r.Game, f.record)
	}
	if printErr := f.print(report); printErr != nil {
		return printErr
	}
	return err
}

// seatedPlayers returns the players, if the game has seats for that many.
func (f *matchFlags) seatedPlayers(r referee.Referee, args []string) ([]player.Player, error) {
	minSeats := 2
	for _, option := range r.Options {
		if option.AllowsSolo {
			args = slices.DeleteFunc(args, isEmptySeat)
			if f.command.Flags().Changed(option.Name) {
				minSeats = 1
			}
		}
	}
	players, err := f.players(r, args)
	if err == nil && (len(players) < minSeats || len(players) > r.MaxSeats) {
		return nil, cli.Usagef("a match of %s takes %s players, not %d",
			r.Name, between(minSeats, r.MaxSeats), len(players))
	}
	return players, err
}

func between(least, most int) string {
	if least == most {
		return fmt.Sprint(most)
	}
	return fmt.Sprintf("%d to %d", least, most)
}

// isEmptySeat reports whether an argument is "none", and no file has that name.
func isEmptySeat(arg string) bool {
	_, err := os.Stat(arg)
	return strings.EqualFold(arg, "none") && err != nil
}

func (f *matchFlags) play(r referee.Referee, players []player.Player) (report matchReport, err error) {
	fixture := referee.Fixture{Seed: f.seed, Record: f.record}
	for i := range players {
		fixture.Players = append(fixture.Players, i)
	}
	fixture.OnRecordError = func(err error) { f.recordErr = err }
	play := func(ctx context.Context, contest *referee.Contest) error {
		progress := cli.NewProgress(f.command.ErrOrStderr(), "playing turn", -1)
		defer progress.Close()
		fixture.OnTurn = func() { progress.Add(1) }
		results, err := contest.Play(ctx, fixture)
		report = matchReport{Game: r.Name, Map: contest.Maps[0], Seed: f.seed, Players: results}
		return err
	}
	err = f.withContest(r, players, len(players), []string{f.mapName}, play)
	return report, err
}

// print shows the logs first only on a terminal, where they would bury the
// result. Elsewhere nobody may be reading them, and the result must not wait.
func (f *matchFlags) print(report matchReport) error {
	if cli.IsTerminal(f.command.ErrOrStderr()) && cli.IsTerminal(f.command.OutOrStdout()) {
		f.printLogs(report)
	} else {
		defer f.printLogs(report)
	}
	out := f.command.OutOrStdout()
	if f.format == cli.JSON {
		return json.NewEncoder(out).Encode(report)
	}
	rows := grid.NewTable(">seat", "player", "verdict", ">score", ">points", "result")
	var reasons strings.Builder
	accounts := grid.NewTable("", "")
	for i, result := range report.Players {
		rows.Add(i+1, result.Name, result.Verdict, result.Score, int(result.Points), describe(result))
		if result.Account != "" {
			accounts.Add(fmt.Sprintf("seat %d:", i+1), result.Account)
		}
		if result.Reason != "" {
			reason := fmt.Sprintf("%s (seat %d) forfeited: %s", result.Name, i+1, result.Reason)
			fmt.Fprintln(&reasons, grid.Printable(reason))
		}
	}
	_, err := fmt.Fprintf(out, "%s on %s, seed %d\n%s%s%s",
		report.Game, grid.Printable(report.Map), report.Seed, rows, accounts, &reasons)
	return err
}

func (f *matchFlags) printLogs(report matchReport) {
	for _, result := range report.Players {
		printLog(f.command.ErrOrStderr(), result.Name+"| ", result.Log)
		if result.DebugProblem != "" {
			f.warn(result.Name + ": " + result.DebugProblem)
		}
	}
	if f.recordErr != nil {
		f.warn("the result stands, but its replay is not whole: " + f.recordErr.Error())
	}
}

var pointsWords = map[referee.Points]string{
	referee.Unfinished: "did not finish", referee.Loss: "lost", referee.Tie: "tied", referee.Win: "won",
}

// describe says in words what a result's points stand for.
func describe(result referee.Result) string {
	if result.Reason != "" {
		return "forfeited"
	}
	words := pointsWords[result.Points]
	if result.Note != "" {
		words += " (" + result.Note + ")"
	}
	return words
}
