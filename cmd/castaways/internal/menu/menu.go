// Package menu is what `castaways` opens: a way to every other screen, over a
// sea on which two bots are at work.
package menu

import (
	"github.com/spf13/cobra"

	play "github.com/castaways/castaways/cmd/castaways/internal/oldplay"
	"github.com/castaways/castaways/cmd/castaways/internal/prefs"
	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/seaflags"
	"github.com/castaways/castaways/cmd/internal/terminal"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim/bots"
)

// Command returns `castaways`, without its subcommands.
func Command() *cobra.Command {
	command := &cobra.Command{
		Use:   "castaways",
		Short: "Two boats, one keyboard: rescue more castaways than your rival",
		Long: `Two boats, one keyboard: rescue more castaways than your rival.

Without a command, castaways opens its menu.`,
		Example: `  castaways
  castaways play --p2 easy
  castaways snapshot --frames 3`,
	}
	flags := seaflags.ForConfig(command)
	command.RunE = func(*cobra.Command, []string) error {
		settings, err := flags.Load()
		if err != nil {
			return err
		}
		preferences, loadErr := prefs.Load(prefs.Path())
		return ui.Open(command, preferences, func(stage *ui.Stage) error {
			m := &menu{Stage: stage, settings: settings}
			if loadErr != nil {
				stage.Warn(loadErr.Error())
				if err := m.tell("Using the default settings", loadErr.Error()); err != nil {
					return err
				}
			}
			return m.home()
		})
	}
	return command
}

type menu struct {
	*ui.Stage
	settings seaflags.Settings
	sea      backdrop
}

// option is a row of a menu, and what choosing it does.
type option struct {
	label string
	do    func() error
}

func (m *menu) home() error {
	return m.offer("", []option{
		{"Two players", func() error { return m.play(play.Human, play.Human) }},
		{"Against the computer", func() error {
			return m.offerLevels("Your rival", func(level play.Who) error { return m.play(play.Human, level) })
		}},
		{"Watch two bots", func() error {
			return m.offerLevels("Their skill", func(level play.Who) error { return m.play(level, level) })
		}},
		{"Replays", m.replays},
		{"Scores", m.scores},
		{"Settings", m.editSettings},
		{"How to play", m.howToPlay},
		{"Quit", nil},
	})
}

func (m *menu) offerLevels(title string, start func(play.Who) error) error {
	var options []option
	for _, level := range bots.Levels() {
		options = append(options, option{play.Who(level).Name(), func() error { return start(play.Who(level)) }})
	}
	return m.offer(title, append(options, option{"Back", nil}))
}

// offer shows options under the game's name, until one without an action is chosen.
func (m *menu) offer(title string, options []option) error {
	labels := make([]string, len(options))
	for i, o := range options {
		labels[i] = o.label
	}
	list := ui.NewList(labels...)
	for {
		event, err := m.next(func(g *grid.Grid) { m.drawOptions(g, title, list, len(options)) })
		list.Handle(event)
		chosen := options[list.Selected()]
		if err != nil || ui.Leaves(event) || ui.Confirms(event) && chosen.do == nil {
			return err
		}
		if ui.Confirms(event) {
			if err := chosen.do(); err != nil {
				return err
			}
		}
	}
}

func (m *menu) drawOptions(g *grid.Grid, title string, list ui.List, rows int) {
	const panelWidth = 28
	theme := m.Theme()
	width, height := g.Size()
	top := (height - terminal.MinHeight) / 6
	theme.Banner(g, top, theme.Players[0].Say("CASTAWAYS"))
	ui.WriteCentred(g, width/2, top+ui.BannerHeight, theme.Players[1].Say("  Two boats. One keyboard. Save the most.  "))

	// The panel keeps to the west, so as not to hide the ship.
	box := ui.Box{X: max(width/4-panelWidth/2-2, 1), Y: max(height/2-3, top+ui.BannerHeight+2), Width: panelWidth, Height: rows + 2}
	panel := theme.Panel(g, box, theme.Strong.Say(title))
	list.Draw(panel, 0, rows)
	panel.Hints(ui.Hint{Key: theme.Either("↑↓", "W/S"), Action: "move"}, ui.Hint{Key: "Enter", Action: "choose"})
}

func (m *menu) play(first, second play.Who) error {
	match := play.Match{Settings: m.settings, Players: [2]play.Who{first, second}}
	match.Settings.Seed = cli.ClockSeed()
	world, err := match.NewWorld()
	if err != nil {
		return m.tell("These rules do not work", err.Error())
	}
	return match.Play(m.Stage, world)
}

// tell shows a message until it is dismissed.
func (m *menu) tell(title, message string) error {
	return m.show(func(g *grid.Grid) {
		const width = 72
		theme := m.Theme()
		lines := grid.Width(message)/(terminal.MinWidth/2) + 1 // allows for ragged lines
		panel := theme.Panel(g, ui.Centred(g, width, lines+4), theme.Strong.Say(title))
		panel.Paragraph(1, panel.Height-1, theme.Plain.Say(message))
		panel.Hints(ui.Hint{Key: "Enter", Action: "go on"})
	})
}

// show keeps a picture up until it is dismissed.
func (m *menu) show(draw func(*grid.Grid)) error {
	for {
		if event, err := m.next(draw); err != nil || ui.Leaves(event) || ui.Confirms(event) {
			return err
		}
	}
}
