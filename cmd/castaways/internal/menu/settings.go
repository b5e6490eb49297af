package menu

import (
	"fmt"
	"slices"
	"strings"

	"github.com/castaways/castaways/cmd/castaways/internal/prefs"
	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/internal/terminal"
	"github.com/castaways/castaways/input"
	"github.com/castaways/castaways/render"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

const (
	settingsWidth = 48
	labelWidth    = 18
)

// setting is a row of the settings screen. It is either stepped through its
// values, or edited on a screen of its own.
type setting struct {
	label, value, help string
	step               func(by int)
	edit               func() error
}

// editSettings saves every change at once.
func (m *menu) editSettings() error {
	list := ui.NewList(rowsOf(m.listSettings())...)
	for {
		settings, before := m.listSettings(), m.Prefs
		list.Relabel(rowsOf(settings))
		selected := settings[list.Selected()]
		event, err := m.next(func(g *grid.Grid) { m.drawSettings(g, list, len(settings), selected.help) })
		switch key := event.Typed(); {
		case err != nil || ui.Leaves(event):
			return err
		case selected.step != nil && (key == terminal.Left || key == "a"):
			selected.step(-1)
		case selected.step != nil && (key == terminal.Right || key == "d" || ui.Confirms(event)):
			selected.step(+1)
		case ui.Confirms(event):
			err = selected.edit()
		default:
			list.Handle(event)
		}
		if err == nil && m.Prefs != before {
			err = m.save()
		}
		if err != nil {
			return err
		}
	}
}

func (m *menu) listSettings() []setting {
	rowing := "This terminal reports no key releases, so the oars always latch."
	if m.ReportsReleases() {
		rowing = "Auto: hold a key to row. Latch: one tap keeps you rowing."
	}
	settings := []setting{
		choice("Style", &m.Prefs.Style, render.Styles(), "Pixels need colour and Unicode. Text works everywhere."),
		choice("Palette", &m.Prefs.Palette, render.Palettes(), "The colours of the sea and the boats."),
		choice("Rowing", &m.Prefs.Rowing, prefs.Rowings(), rowing),
	}
	for seat, keys := range m.Prefs.Keys {
		player := sim.Player(seat)
		settings = append(settings, setting{
			label: fmt.Sprintf("Player %d name", player.Number()), value: m.Prefs.Name(player),
			help: "Shown in the status row, the scores and replays.", edit: func() error { return m.rename(player) },
		})
		for action, key := range keys {
			settings = append(settings, setting{
				label: "  " + describe(input.Action(action)), value: m.Theme().KeyName(key),
				help: "Press Enter, then the new key.", edit: func() error { return m.rebind(player, input.Action(action)) },
			})
		}
	}
	return append(settings,
		setting{label: "Key test", help: "Does this keyboard drop keys when both of you press?", edit: m.testKeys},
		setting{label: "Default keys", help: "Go back to W S A D and the arrows.", edit: func() error {
			m.Prefs.Keys = input.DefaultBindings()
			return nil
		}},
	)
}

func choice[T ~string](label string, target *T, values []T, help string) setting {
	return setting{label: label, value: "< " + string(*target) + " >", help: help, step: func(by int) {
		*target = values[(slices.Index(values, *target)+by+len(values))%len(values)]
	}}
}

func describe(action input.Action) string {
	return [...]string{"row ahead", "row back", "turn left", "turn right"}[action]
}

func rowsOf(settings []setting) (rows []string) {
	for _, s := range settings {
		rows = append(rows, pad(s.label, labelWidth)+s.value)
	}
	return rows
}

func (m *menu) drawSettings(g *grid.Grid, list ui.List, rows int, help string) {
	const helpRows = 2
	theme := m.Theme()
	box := ui.Centred(g, settingsWidth, rows+helpRows+3)
	box.X /= 6 // aside, so that a change of look can be seen
	panel := theme.Panel(g, box, theme.Strong.Say("Settings"))
	list.Draw(panel, 0, panel.Height-helpRows-1)
	panel.Paragraph(panel.Height-helpRows, helpRows, theme.Faint.Say(help))
	panel.Hints(ui.Hint{Key: "Enter", Action: "change"}, ui.Hint{Key: "Esc", Action: "back"})
}

func (m *menu) rename(player sim.Player) error {
	field := ui.NewField(m.Prefs.Names[player], prefs.MaxNameLength)
	for {
		event, err := m.next(func(g *grid.Grid) {
			theme := m.Theme()
			panel := theme.Panel(g, ui.Centred(g, settingsWidth, 5), theme.Players[player].Sayf("Name of player %d", player.Number()))
			field.Draw(panel, 1)
			panel.Hints(ui.Hint{Key: "Enter", Action: "save"}, ui.Hint{Key: "Esc", Action: "cancel"})
		})
		switch {
		case err != nil || event.Typed() == terminal.Escape:
			return err
		case event.Key == terminal.Enter && ui.Confirms(event):
			m.Prefs.Names[player] = strings.TrimSpace(field.Text())
			return nil
		}
		field.Handle(event)
	}
}

func (m *menu) rebind(player sim.Player, action input.Action) error {
	var refusal string
	for {
		event, err := m.next(func(g *grid.Grid) {
			theme := m.Theme()
			panel := theme.Panel(g, ui.Centred(g, terminal.MinWidth, 6), theme.Name(player, m.Prefs.Name(player), labelWidth))
			panel.Centre(1, theme.Strong.Sayf("Press the key to %s.", describe(action)))
			panel.Centre(2, theme.Alarm.Say(refusal))
			panel.Hints(ui.Hint{Key: "Esc", Action: "cancel"})
		})
		if err != nil || event.Typed() == terminal.Escape {
			return err
		}
		if event.Kind == terminal.KeyPressed {
			if err = m.Prefs.Bind(player, action, event.Key); err == nil {
				return nil
			}
			refusal = err.Error()
		}
	}
}

func (m *menu) save() error {
	aside, err := m.Prefs.Save(prefs.Path())
	switch {
	case err != nil:
		return m.tell("Not saved", fmt.Sprintf("The change lasts until you quit: %v", err))
	case aside != "":
		return m.tell("Saved", "The file that did not load is kept as "+aside)
	}
	return nil
}
