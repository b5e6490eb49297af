// Package watch is the replay command, which shows, prints, checks or exports a
// recorded round.
package watch

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/castaways/castaways/cmd/castaways/internal/prefs"
	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/frames"
	"github.com/castaways/castaways/cmd/internal/replay"
	"github.com/castaways/castaways/cmd/internal/terminal"
	"github.com/castaways/castaways/cmd/internal/viewer"
	"github.com/castaways/castaways/render"
	"github.com/castaways/castaways/sim"
)

const longestRecording = 24 * time.Hour

type options struct {
	*cobra.Command
	format   cli.Format
	every    func() sim.Tick
	verify   bool
	gifPath  string
	from, to time.Duration
	look     render.Options
}

// Command returns `castaways replay`.
func Command() *cobra.Command {
	o := options{to: longestRecording}
	o.Command = &cobra.Command{
		Use:   "replay [FILE]",
		Short: "Watch, print, check or export a recorded round",
		Long: fmt.Sprintf(`Watch a recorded round: FILE, or else the last one played. Space pauses, the left
and right arrows seek, up and down change the speed, and Q quits.

The last %d rounds are kept in %s.`, replay.KeptRounds, replay.Folder()),
		Example: `  castaways replay
  castaways replay round.replay --format json --every 500ms
  castaways replay round.replay --verify
  castaways replay --export finish.gif --from 2m50s`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error { return o.run(args) },
	}
	cli.ChoiceFlag(o.Command, &o.format, "format", []cli.Format{cli.Text, cli.JSON}, "print frames, as snapshot does")
	o.every = frames.EveryFlag(o.Command)
	o.Flags().Lookup("every").DefValue = fmt.Sprintf("1s, or %v in a GIF", gifEvery)
	o.Flags().BoolVar(&o.verify, "verify", false, "play the commands again, and name the first difference from the track")
	o.Flags().StringVar(&o.gifPath, "export", "", "write an animated picture to `OUT.gif`")
	cli.DurationFlag(o.Command, &o.from, "from", 0, longestRecording, "game time at which the GIF starts")
	cli.DurationFlag(o.Command, &o.to, "to", 0, longestRecording, "game time at which the GIF ends")
	o.Flags().Lookup("to").DefValue = "the end"
	cli.ChoiceFlag(o.Command, &o.look.Style, "style", render.Styles(), "look (default: your settings; in a GIF, pixel)")
	cli.ChoiceFlag(o.Command, &o.look.Palette, "palette", render.Palettes(), "colours (default: your settings; in a GIF, ocean)")
	return o.Command
}

func (o *options) run(args []string) error {
	job, err := o.job()
	if err != nil {
		return err
	}
	path, err := pathOrLatest(args)
	if err != nil {
		return err
	}
	round, err := replay.Load(path)
	if err != nil {
		return err
	}
	return job(round)
}

// job returns the one thing that the flags ask for.
func (o *options) job() (func(*replay.Replay) error, error) {
	given := o.Flags().Changed
	exports := given("export")
	prints := given("format") || given("every") && !exports
	switch {
	case o.verify && (prints || exports), prints && exports:
		return nil, cli.Usagef("choose one: print frames (--format, --every), --export or --verify")
	case exports:
		return o.export, o.checkExport()
	case given("from") || given("to"):
		return nil, cli.Usagef("--from and --to choose a stretch for --export")
	case o.verify:
		return o.check, nil
	case prints:
		return o.print, nil
	}
	return o.watch, nil
}

func pathOrLatest(args []string) (string, error) {
	if len(args) > 0 {
		return args[0], nil
	}
	kept, err := replay.Kept()
	if err != nil {
		return "", err
	}
	if len(kept) == 0 {
		return "", fmt.Errorf("no round is kept in %s yet: play one, or name a file", replay.Folder())
	}
	return kept[0].Path, nil
}

func (o *options) watch(round *replay.Replay) error {
	preferences, err := prefs.Load(prefs.Path())
	if err != nil {
		o.PrintErrln("Using the default look:", err)
	}
	look := render.Options{Style: cmp.Or(o.look.Style, preferences.Style), Palette: cmp.Or(o.look.Palette, preferences.Palette)}
	film, options := round.Film(look)
	err = viewer.Watch(o.Context(), film, options)
	if errors.Is(err, terminal.ErrNoTerminal) {
		return fmt.Errorf("%w; 'castaways replay --format text' prints the round instead", err)
	}
	return err
}

func (o *options) print(round *replay.Replay) error {
	o.notify(round)
	out := frames.NewWriter(o.OutOrStdout(), o.format)
	for view := range round.Views(o.every()) {
		if err := out.Write(view); err != nil {
			return err
		}
	}
	return nil
}

func (o *options) notify(round *replay.Replay) {
	if notice := round.Notice(); notice != "" {
		o.PrintErrln(notice)
	}
}

func (o *options) check(round *replay.Replay) error {
	switch {
	case round.Difference != nil:
		return round.Difference
	case round.Truncated:
		return fmt.Errorf("the file is cut short after tick %d; up to there, the commands and the track agree", round.End())
	}
	_, err := fmt.Fprintf(o.OutOrStdout(), "The commands and the track agree exactly, over all %d ticks.\n", round.End())
	return err
}
