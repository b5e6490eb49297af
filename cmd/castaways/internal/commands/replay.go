package commands

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/castaways/castaways/cmd/castaways/internal/match"
	"github.com/castaways/castaways/cmd/castaways/internal/play"
	"github.com/castaways/castaways/cmd/castaways/internal/profile"
	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/cli/interrupt"
	"github.com/castaways/castaways/cmd/internal/film/export"
	"github.com/castaways/castaways/cmd/internal/lang"
	"github.com/castaways/castaways/cmd/internal/sea/config"
	"github.com/castaways/castaways/cmd/internal/sea/frames"
	"github.com/castaways/castaways/cmd/internal/sea/replays"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/render"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/replay"
)

const longestReplay = 24 * time.Hour

// replayJob is `castaways replay`, which shows, prints, checks or exports a recorded round.
type replayJob struct {
	*cobra.Command
	app      *app
	format   cli.Format
	every    func() sim.Tick
	verify   bool
	out      string
	from, to time.Duration
	look     render.Options
}

func replayCommand(a *app) *cobra.Command {
	j := replayJob{app: a, to: longestReplay}
	j.Command = &cobra.Command{
		Use:   "replay [FILE]",
		Short: "Watch, print, check or export a recorded round",
		Long: fmt.Sprintf(`Watch a recorded round: FILE, or else the last one played. Space pauses, the left
and right arrows seek, up and down change the speed, B and N jump between the big
moments, and Q quits.

The last %d rounds are kept in %s.
K in the menu's list keeps one for good, and so does renaming its file.`,
			replays.KeptRounds, profile.Home().ReplayFolder()),
		Example: `  castaways replay
  castaways replay round.replay --format json --every 500ms
  castaways replay round.replay --verify
  castaways replay --export finish.gif --from 2m50s
  castaways replay round.replay --export round.html`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error { return j.run(args) },
	}
	formats := []cli.Format{cli.Text, cli.JSON}
	cli.ChoiceFlag(j.Command, &j.format, "format", formats, "print frames, as snapshot does")
	j.every = config.EveryFlag(j.Command)
	j.Flags().Lookup("every").DefValue = "1s; 100ms in a GIF, 67ms on a page"
	j.Flags().BoolVar(&j.verify, "verify", false,
		"play the commands again, and name the first difference from the track")
	j.Flags().StringVar(&j.out, "export", "", "write an animated picture to `OUT.gif`, or a web page to OUT.html")
	cli.DurationFlag(j.Command, &j.from, "from", 0, longestReplay, "game time at which the export starts")
	cli.DurationFlag(j.Command, &j.to, "to", 0, longestReplay, "game time at which the export ends")
	j.Flags().Lookup("to").DefValue = "the end"
	cli.ChoiceFlag(j.Command, &j.look.Style, "style", render.Styles(),
		"look (default: your settings; in an export, graphics)")
	cli.ChoiceFlag(j.Command, &j.look.Palette, "palette", render.Palettes(),
		"colours (default: your settings; in an export, ocean)")
	return j.Command
}

func (j *replayJob) run(args []string) error {
	task, err := j.task()
	if err != nil {
		return err
	}
	path, err := pathOrLatest(args)
	if err != nil {
		return err
	}
	return task(path)
}

// task returns the one thing that the flags ask for.
func (j *replayJob) task() (func(path string) error, error) {
	given := j.Flags().Changed
	exports := given("export")
	prints := given("format") || given("every") && !exports
	switch {
	case j.verify && (prints || exports), prints && exports:
		return nil, cli.Usagef("choose one: print frames (--format, --every), --export or --verify")
	case exports:
		return j.export, export.Check(j.out, j.from, j.to)
	case given("from") || given("to"):
		return nil, cli.Usagef("--from and --to choose a stretch for --export")
	case j.verify:
		return j.check, nil
	case prints:
		return j.print, nil
	}
	return j.watch, nil
}

func pathOrLatest(args []string) (string, error) {
	if len(args) > 0 {
		return args[0], nil
	}
	store := profile.Home()
	kept, err := store.Replays()
	if err != nil {
		return "", err
	}
	if len(kept) == 0 {
		return "", fmt.Errorf("no round is kept in %s yet: play one, or name a file", store.ReplayFolder())
	}
	return kept[0].Path, nil
}

func (j *replayJob) watch(path string) error {
	s := j.app.newSession()
	if s.PrefsErr != nil {
		j.PrintErrln("Some settings did not load:", s.PrefsErr)
	}
	err := runLocal(j.Context(), s, play.Watch(s, path, j.look, nil))
	if !errors.Is(err, terminal.ErrNoTerminal) {
		return err
	}
	if _, err := replays.Read(j.Context(), path, nil); err != nil {
		return err // a terminal would not have helped
	}
	return fmt.Errorf("%w; 'castaways replay --format text' prints the round instead", err)
}

// open loads and simulates a round, and shows progress if that takes long.
func (j *replayJob) open(ctx context.Context, path string) (*replay.Replay, error) {
	progress, done := cli.NewProgress(j.ErrOrStderr(), "Opening", 100), 0
	defer progress.Close()
	return replays.Open(ctx, path, func(share float64) {
		progress.Add(int(100*share) - done)
		done = int(100 * share)
	})
}

func (j *replayJob) print(path string) error {
	round, err := replays.Read(j.Context(), path, nil)
	if err != nil {
		return err
	}
	out := frames.NewWriter(j.OutOrStdout(), j.format)
	for view := range round.Views(j.every()) {
		if err := out.Write(view); err != nil {
			return err
		}
	}
	j.notify(round)
	return nil
}

func (j *replayJob) notify(round *replay.Replay) {
	if notice := replays.Notice(round); notice != "" {
		j.PrintErrln(notice)
	}
}

func (j *replayJob) check(path string) error {
	round, err := j.open(j.Context(), path)
	switch {
	case err != nil:
		return err
	case round.Difference() != nil:
		return round.Difference()
	case round.Truncated:
		return fmt.Errorf("the file is cut short after tick %d; up to there, the commands and the track agree",
			round.End())
	}
	_, err = fmt.Fprintf(j.OutOrStdout(), "The commands and the track agree exactly, over all %d ticks.\n", round.End())
	return err
}

func (j *replayJob) export(path string) error {
	round, err := j.open(j.Context(), path)
	if err != nil {
		return err
	}
	clip := play.Clip{
		From: sim.Ticks(j.from.Seconds()), To: sim.Ticks(j.to.Seconds()),
		Look: j.look, Language: lang.Language(j.app.language), Progress: j.ErrOrStderr(),
	}
	if clip.From > round.End() {
		return cli.Usagef("--from must be at most %.4gs, where the replay ends", round.End().Seconds())
	}
	if j.Flags().Changed("every") {
		clip.Every = time.Duration(j.every()) * match.TickTime
	}
	j.notify(round)
	save := func(ctx context.Context) error { return clip.Save(ctx, round, j.out) }
	if err := interrupt.Run(j.Context(), save); err != nil {
		return fmt.Errorf("--export: %w", err)
	}
	return nil
}
