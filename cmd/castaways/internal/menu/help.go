package menu

import (
	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

// howToPlay fits the smallest window, and quotes the rules in force.
func (m *menu) howToPlay() error {
	return m.show(func(g *grid.Grid) {
		theme, rules := m.Theme(), m.settings.Rules
		plain := theme.Plain
		panel := theme.Panel(g, ui.Centred(g, 60, 20), theme.Strong.Say("How to play"))
		for row, line := range [][]ui.Span{
			{plain.Sayf("A liner has sunk. Outscore your rival in %g seconds.", rules.Rescue.RoundSeconds)},
			{},
			{theme.Good.Say("Pick up  "), plain.Sayf("Row into someone: +%d. A boat holds %d.", rules.Rescue.PickUpPoints, rules.Boat.Capacity)},
			{theme.Good.Say("Deliver  "), plain.Sayf("Slow down beside the ship: +%d for each.", rules.Rescue.DeliveryPoints)},
			{theme.Alarm.Say("Reefs    "), plain.Say("A touch holds you. A crash spills your people,")},
			{plain.Sayf("         and crash number %d sinks the boat.", rules.Boat.Hull)},
			{theme.Alarm.Say("Ram      "), plain.Say("Drive your bow into your rival's side, and")},
			{plain.Say("         pick up whoever falls out.")},
		} {
			panel.Line(0, 1+row, line...)
		}
		for seat := range m.Prefs.Keys {
			player, column := sim.Player(seat), 5+seat*26
			panel.Line(column, 10, theme.Name(player, m.Prefs.Name(player), 20))
			panel.KeyGuide(column, 11, player, m.Prefs.Keys, nil)
		}
		panel.Centre(15, theme.Strong.Say(ui.Advice(m.Prefs.Mode(m.Terminal))))
		panel.Centre(16, theme.Faint.Say("Esc or P pauses."))
		panel.Hints(ui.Hint{Key: "Esc", Action: "back"})
	})
}
