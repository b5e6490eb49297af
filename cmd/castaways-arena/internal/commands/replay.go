package commands

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/game"
	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/cli/interrupt"
	"github.com/castaways/castaways/cmd/internal/film"
	"github.com/castaways/castaways/cmd/internal/film/export"
	"github.com/castaways/castaways/cmd/internal/film/viewer"
	"github.com/castaways/castaways/cmd/internal/tui/screen"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/render"
)

const longestReplay = 24 * time.Hour

type replayFlags struct {
	command  *cobra.Command
	catalog  Catalog
	out      string
	from, to time.Duration
	notes    bool
	style    render.Style
}

func replayCommand(catalog Catalog) *cobra.Command {
	command := &cobra.Command{
		Use:   "replay FILE",
		Short: "Watch or export a recorded match",
		Long: `Watch a match of any game, kept by --record or in a league's matches folder.
With --export, write it as a web page that needs no other file, or as a GIF.`,
		Example: `  castaways-arena match race easy hard --record race.replay
  castaways-arena replay race.replay
  castaways-arena replay race.replay --export race.html`,
		Args: arguments(1, 1),
	}
	f := &replayFlags{command: command, catalog: catalog, to: longestReplay}
	command.Flags().StringVar(&f.out, "export", "", "write the match to `OUT.html` or OUT.gif")
	cli.DurationFlag(command, &f.from, "from", 0, longestReplay, "playing time at which the export starts")
	cli.DurationFlag(command, &f.to, "to", 0, longestReplay, "playing time at which the export ends")
	command.Flags().Lookup("to").DefValue = "the end"
	command.Flags().BoolVar(&f.notes, "notes", false, "show players' debugging notes in the export")
	cli.ChoiceFlag(command, &f.style, "style", render.Styles(),
		"look of a rescue (default: the best that the terminal shows; in an export, graphics)")
	command.RunE = func(_ *cobra.Command, args []string) error { return f.run(args[0]) }
	return command
}

func (f *replayFlags) run(path string) error {
	given := f.command.Flags().Changed
	if given("export") {
		if err := export.Check(f.out, f.from, f.to); err != nil {
			return err
		}
	} else if given("from") || given("to") || given("notes") {
		return cli.Usagef("--from, --to and --notes are for --export")
	}
	header, err := film.ReadHeader(path)
	if err != nil {
		return err
	}
	g, err := f.catalog.game(header.Game)
	if err != nil {
		return fmt.Errorf("%s is a replay of %.40q, a game that this release does not have", path, header.Game)
	}
	if f.style != "" {
		g.Load = styled(g, f.style)
	}
	if given("export") {
		return interrupt.Run(f.command.Context(), func(ctx context.Context) error {
			return f.export(ctx, g, header, path)
		})
	}
	err = watch(f.command.Context(), g, path)
	if errors.Is(err, terminal.ErrNoTerminal) {
		return fmt.Errorf("%w; run replay in a terminal window, or use --export", err)
	}
	return err
}

// styled returns a game's Loader for films in one style.
func styled(g game.Game, style render.Style) game.Loader[film.Film] {
	return func(ctx context.Context, path string, progress func(float64)) (film.Film, film.Options, error) {
		shown, options, err := g.Load(ctx, path, progress)
		if err != nil {
			return nil, options, err
		}
		if options.SetStyle == nil {
			return nil, options, cli.Usagef("leave out --style: %s has only one", g.Name)
		}
		options.SetStyle(style)
		return shown, options, nil
	}
}

func (f *replayFlags) export(ctx context.Context, g game.Game, header film.Header, path string) error {
	shown, options, err := g.Open(ctx, path)
	if err != nil {
		return err
	}
	clip := export.Whole(shown, options)
	if f.from > clip.Length() {
		return cli.Usagef("--from must be at most %.4gs, where the replay ends", clip.Length().Seconds())
	}
	clip.Title = strings.TrimSuffix(g.Name+": "+strings.Join(header.Players, " v "), ": ")
	clip.From, clip.To = f.from, f.to
	clip.Notes, clip.Progress = f.notes, f.command.ErrOrStderr()
	if f.to >= clip.Length() {
		clip.Ending = export.AsItEnds
	}
	if options.Notice != "" {
		f.command.PrintErrln(options.Notice)
	}
	if err := clip.Save(ctx, f.out); err != nil {
		return fmt.Errorf("--export: %w", err)
	}
	return nil
}

// watch shows one of a game's replays in the terminal.
func watch(ctx context.Context, g game.Game, path string) error {
	if err := terminal.Check(); err != nil {
		// A damaged file is reported first, because finding a terminal would not help.
		_, _, damage := g.Open(ctx, path)
		return cmp.Or(damage, err)
	}
	return screen.RunLocal(ctx, &viewer.Loading{
		Open: func(ctx context.Context, progress func(float64)) (film.Film, film.Options, error) {
			return g.Load(ctx, path, progress)
		},
	})
}
