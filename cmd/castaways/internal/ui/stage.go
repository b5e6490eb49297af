package ui

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/castaways/castaways/cmd/castaways/internal/prefs"
	"github.com/castaways/castaways/cmd/internal/replay"
	"github.com/castaways/castaways/cmd/internal/terminal"
	"github.com/castaways/castaways/cmd/internal/viewer"
	"github.com/castaways/castaways/render"
	"github.com/castaways/castaways/render/grid"
)

// Stage is an open terminal and its user's preferences.
type Stage struct {
	*terminal.Terminal
	Prefs prefs.Preferences

	results, warnings []string
}

// Open runs screens on the terminal. Once it is restored, their results and
// warnings are printed, where they outlast the program.
func Open(command *cobra.Command, preferences prefs.Preferences, screens func(*Stage) error) error {
	stage := &Stage{Prefs: preferences}
	err := terminal.Run(command.Context(), func(t *terminal.Terminal) error {
		stage.Terminal = t
		return screens(stage)
	})
	if errors.Is(err, terminal.ErrNoTerminal) {
		return fmt.Errorf("%w; 'castaways snapshot' prints the sea without one", err)
	}
	for _, result := range stage.results {
		fmt.Fprintln(command.OutOrStdout(), grid.Printable(result))
	}
	for _, warning := range stage.warnings {
		command.PrintErrf("%s: %s\n", command.Root().Name(), grid.Printable(warning))
	}
	return err
}

// Report keeps a line for standard output.
func (s *Stage) Report(result string) { s.results = append(s.results, result) }

// Warn keeps a line for standard error.
func (s *Stage) Warn(warning string) { s.warnings = append(s.warnings, warning) }

// Look returns how to draw the sea.
func (s *Stage) Look() render.Options { return s.Prefs.Look(s.Abilities) }

// Theme returns how to draw everything else.
func (s *Stage) Theme() Theme { return NewTheme(s.Look()) }

// Watch plays a recorded round. A file that does not open is only trouble to
// tell the user of; an error ends the program.
func (s *Stage) Watch(path string) (trouble string, err error) {
	round, err := replay.Load(path)
	if err != nil {
		return err.Error(), nil
	}
	film, options := round.Film(s.Look())
	return "", viewer.Play(s.Terminal, film, options)
}

// Span is going: use grid.Span.
type Span = grid.Span

// Write is going: use the grid's.
func Write(g *grid.Grid, x, y int, spans ...Span) int { return g.Write(x, y, spans...) }

// WriteCentred is going: use the grid's.
func WriteCentred(g *grid.Grid, x, y int, spans ...Span) { g.WriteCentred(x, y, spans...) }

// Width is going: use grid.Line.
func Width(spans ...Span) int { return grid.Line(spans).Width() }
