package commands

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/game"
	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/console"
	"github.com/castaways/castaways/cmd/internal/export"
	"github.com/castaways/castaways/cmd/internal/interrupt"
	"github.com/castaways/castaways/cmd/internal/recording"
	"github.com/castaways/castaways/cmd/internal/terminal"
)

const longestRecording = 24 * time.Hour

// replayJob is `castaways-arena replay`, which shows or exports a recording of any game.
type replayJob struct {
	*cobra.Command
	catalog  Catalog
	out      string
	from, to time.Duration
	notes    bool
}

func replayCommand(catalog Catalog) *cobra.Command {
	j := replayJob{catalog: catalog, to: longestRecording}
	j.Command = &cobra.Command{
		Use:   "replay FILE",
		Short: "Watch or export a recorded match",
		Long: `Watch a match of any game, kept by --record or in a league's matches folder.
With --export, write it as a web page that needs no other file, or as a GIF.`,
		Example: `  castaways-arena match race easy hard --record race.replay
  castaways-arena replay race.replay
  castaways-arena replay race.replay --export race.html`,
		Args: arguments(1, 1),
		RunE: func(_ *cobra.Command, args []string) error { return j.run(args[0]) },
	}
	j.Flags().StringVar(&j.out, "export", "", "write the match to `OUT.html` or OUT.gif")
	cli.DurationFlag(j.Command, &j.from, "from", 0, longestRecording, "playing time at which the export starts")
	cli.DurationFlag(j.Command, &j.to, "to", 0, longestRecording, "playing time at which the export ends")
	j.Flags().Lookup("to").DefValue = "the end"
	j.Flags().BoolVar(&j.notes, "notes", false, "show players' debugging notes in the export")
	return j.Command
}

func (j *replayJob) run(path string) error {
	given := j.Flags().Changed
	if given("export") {
		if err := export.Check(j.out, j.from, j.to); err != nil {
			return err
		}
	} else if given("from") || given("to") || given("notes") {
		return console.Usagef("--from, --to and --notes are for --export")
	}
	header, err := recording.ReadHeader(path)
	if err != nil {
		return err
	}
	title, err := j.catalog.title(header.Game)
	if err != nil {
		return fmt.Errorf("%s is a recording of %.40q, a game that this release does not have", path, header.Game)
	}
	if given("export") {
		return interrupt.Run(j.Context(), func(ctx context.Context) error { return j.export(ctx, title, header, path) })
	}
	err = title.Watch(j.Context(), path)
	if errors.Is(err, terminal.ErrNoTerminal) {
		return fmt.Errorf("%w; run replay in a terminal window, or use --export", err)
	}
	return err
}

func (j *replayJob) export(ctx context.Context, title game.Title, header recording.Header, path string) error {
	film, options, err := title.Open(ctx, path)
	if err != nil {
		return err
	}
	clip := export.Whole(film, options)
	if j.from > clip.Length() {
		return console.Usagef("--from must be at most %.4gs, where the recording ends", clip.Length().Seconds())
	}
	clip.Title = strings.TrimSuffix(title.Name+": "+strings.Join(header.Players, " v "), ": ")
	clip.From, clip.To = j.from, j.to
	clip.Notes, clip.Progress = j.notes, j.ErrOrStderr()
	if j.to >= clip.Length() {
		clip.Ending = export.AsItEnds
	}
	if options.Notice != "" {
		j.PrintErrln(options.Notice)
	}
	if err := clip.Save(ctx, j.out); err != nil {
		return fmt.Errorf("--export: %w", err)
	}
	return nil
}
