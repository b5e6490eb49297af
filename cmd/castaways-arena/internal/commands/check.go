package commands

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/league"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/player"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/referee"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/verdict"
	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/jobs"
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
		Long: `Play a player against the built-in bot easy from both seats, and report how
near it came to the limits. If it forfeits, show why, the message that it failed
on and its standard error, and exit with 1. Several players, or a class, get one
table instead, and identical submissions are pointed out. Of a folder or an
archive it says which file it started, and what it left out.`,
		Example: `  castaways-arena check rescue mine
  castaways-arena check rescue --class download.zip`,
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
	opponent := player.Player{Name: r.Bots[0], Bot: r.Bots[0]}
	return f.withContest(r, append(players, opponent), 2, []string{f.mapName}, work)
}

// checkOne tries the contest's first player against its second.
func (f *checkFlags) checkOne(ctx context.Context, contest *referee.Contest) error {
	out, name := f.command.OutOrStdout(), grid.Printable(contest.Players[0].Name)
	fmt.Fprintf(out, "%s against %s: %s on %s, seed %d\n",
		name, contest.Players[1].Name, contest.Game.Name, grid.Printable(contest.Maps[0]), f.seed)
	if program := contest.Programs()[0]; program.Entry != "" {
		fmt.Fprintln(out, grid.Printable(describeEntry(program.Entry, program.LeftOut)))
	}
	for seat, players := range referee.BothSeatings(0, 1) {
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

func describeEntry(entry string, leftOut []string) string {
	const most = 8
	if len(leftOut) == 0 {
		return "starts from " + entry
	}
	return fmt.Sprintf("starts from %s, and leaves out %s", entry, strings.Join(cli.FirstFew(leftOut, most), ", "))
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

// classReport is what "check --format json" prints.
type classReport struct {
	Game      string     `json:"game"`
	Map       string     `json:"map"`
	Seed      uint64     `json:"seed"`
	Against   string     `json:"against"`
	Players   []fitness  `json:"players"`
	Identical [][]string `json:"identical"` // groups of names
	Starters  []string   `json:"starters"`  // those who handed in a kit as it was
}

// fitness is how one player did from both seats, or until it forfeited.
type fitness struct {
	Name      string          `json:"name"`
	ID        string          `json:"id,omitempty"`
	Language  string          `json:"language,omitempty"`
	Entry     string          `json:"entry,omitempty"`
	LeftOut   []string        `json:"left_out,omitempty"`
	Verdict   verdict.Verdict `json:"verdict"`
	Scores    []int           `json:"scores"` // by seat
	StartMS   int64           `json:"start_ms"`
	SlowestMS int64           `json:"slowest_move_ms"`
	Reason    string          `json:"reason,omitempty"`
	Log       string          `json:"log,omitempty"` // after a forfeit
}

// checkAll tries each of the contest's players against its last.
func (f *checkFlags) checkAll(ctx context.Context, contest *referee.Contest) error {
	opponent := len(contest.Players) - 1
	report := classReport{
		Game: contest.Game.Name, Map: contest.Maps[0], Seed: f.seed, Against: contest.Players[opponent].Name,
		Identical: identical(contest), Starters: starters(contest),
	}
	progress := cli.NewProgress(f.command.ErrOrStderr(), "checking players", opponent)
	timekeeper := referee.NewTimekeeper(contest)
	var err error
	report.Players, err = jobs.Collect(f.jobs, opponent, func(i int) (fitness, error) {
		defer progress.Add(1)
		return f.try(ctx, contest, timekeeper, i)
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
		err = fmt.Errorf("%d of %d players cannot play; --format json has their logs", len(unfit), opponent)
	}
	return err
}

// try plays a player from both seats, or until it forfeits.
func (f *checkFlags) try(
	ctx context.Context, contest *referee.Contest, timekeeper *referee.Timekeeper, player int,
) (fitness, error) {
	entrant, program := contest.Players[player], contest.Programs()[player]
	found := fitness{
		Name: entrant.Name, ID: entrant.ID, Language: program.Language,
		Entry: program.Entry, LeftOut: program.LeftOut, Scores: []int{},
	}
	for seat, players := range referee.BothSeatings(player, len(contest.Players)-1) {
		results, err := timekeeper.Play(ctx, referee.Fixture{Players: players, Seed: f.seed})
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
	rows := grid.NewTable(
		"player", "id", "language", "verdict", ">seat 1", ">seat 2", ">start", ">slowest move", "entry")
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
		if len(p.LeftOut) > 0 {
			notes = append(notes, "", p.Name+" "+describeEntry(p.Entry, p.LeftOut))
		}
		rows.Add(p.Name, cmp.Or(p.ID, "-"), cmp.Or(p.Language, "-"), p.Verdict, scores[0], scores[1], start, slowest,
			cmp.Or(p.Entry, "-"))
	}
	if copies := describeCopies(r.Identical, r.Starters); len(copies) > 0 {
		notes = slices.Concat(notes, []string{""}, copies)
	}
	title := fmt.Sprintf("%s on %s, seed %d: scores against %s", r.Game, r.Map, r.Seed, r.Against)
	return slices.Concat([]string{title}, rows.Lines(), notes)
}

// identical returns the names of the players that are copies of one another, in groups.
func identical(contest *referee.Contest) [][]string {
	groups, groupOf := [][]string{}, map[string]int{}
	for i, program := range contest.Programs() {
		if program.Contents == "" || program.Starter {
			continue
		}
		at, seen := groupOf[program.Contents]
		if !seen {
			at = len(groups)
			groupOf[program.Contents] = at
			groups = append(groups, nil)
		}
		groups[at] = append(groups[at], contest.Players[i].Name)
	}
	return slices.DeleteFunc(groups, func(names []string) bool { return len(names) < 2 })
}

// starters returns the names of the players that are one of the game's kits, untouched.
func starters(contest *referee.Contest) []string {
	names := []string{}
	for i, program := range contest.Programs() {
		if program.Starter {
			names = append(names, contest.Players[i].Name)
		}
	}
	return names
}

func describeCopies(identical [][]string, starters []string) (lines []string) {
	for _, names := range identical {
		lines = append(lines, "identical submissions: "+strings.Join(names, ", "))
	}
	if len(starters) > 0 {
		lines = append(lines, "the starter kit, untouched: "+strings.Join(starters, ", "))
	}
	return lines
}

// oddities lists what a teacher should know of a contest's submissions before trusting its grades.
func oddities(contest *referee.Contest) []string {
	lines := describeCopies(identical(contest), starters(contest))
	for i, program := range contest.Programs() {
		if len(program.LeftOut) > 0 {
			lines = append(lines, contest.Players[i].Name+" "+describeEntry(program.Entry, program.LeftOut))
		}
	}
	return append(lines, describeDoubles(contest.Players)...)
}

// describeDoubles points out the groups that may play twice in an update, as another member has handed in.
func describeDoubles(players []player.Player) (lines []string) {
	for _, kept := range players {
		for _, p := range players {
			if kept.Kept != "" && p.Kept == "" &&
				(p.Name == kept.Name+" ("+p.ID+")" || slices.Contains(kept.Members, p.ID)) {
				lines = append(lines, fmt.Sprintf("if %q is a correction of %q, add --drop %s",
					p.Name, kept.Name, cli.ShellWord(kept.Name)))
			}
		}
	}
	return lines
}
