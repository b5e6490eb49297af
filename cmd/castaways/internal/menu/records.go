package menu

import (
	"fmt"

	"github.com/castaways/castaways/cmd/castaways/internal/scores"
	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/internal/replay"
	"github.com/castaways/castaways/render/grid"
)

func (m *menu) replays() error {
	const title, nameWidth = "Replays", 14
	kept, err := replay.Kept()
	if err != nil {
		return m.tell(title, err.Error())
	}
	if len(kept) == 0 {
		return m.tell(title, fmt.Sprintf("Your last %d rounds will be kept here.", replay.KeptRounds))
	}
	const layout = "%-12s  %s  %v"
	var rows []string
	for _, entry := range kept {
		players := grid.Truncate(entry.Names[0], nameWidth) + " v " + grid.Truncate(entry.Names[1], nameWidth)
		rows = append(rows, fmt.Sprintf(layout, entry.Ended.Format("Jan _2 15:04"), pad(players, 2*nameWidth+3), entry.Seed))
	}
	return m.browse(title, fmt.Sprintf(layout, "Played", pad("Players", 2*nameWidth+3), "Seed"), rows, func(row int) error {
		trouble, err := m.Watch(kept[row].Path)
		if trouble != "" {
			return m.tell(title, trouble)
		}
		return err
	})
}

func (m *menu) scores() error {
	const title = "Scores"
	table, err := scores.Load(scores.Path())
	if err != nil {
		return m.tell(title, err.Error())
	}
	if len(table) == 0 {
		return m.tell(title, "No scores yet: play a round to its end.")
	}
	heading, rows := table.Lines()
	return m.browse(title, heading, rows, nil)
}

// browse shows a table, whose rows Enter opens if there is a way to.
func (m *menu) browse(title, heading string, rows []string, open func(row int) error) error {
	list := ui.NewList(rows...)
	hints := []ui.Hint{{Key: "Esc", Action: "back"}}
	if open != nil {
		hints = append(hints, ui.Hint{Key: "Enter", Action: "watch"})
	}
	for {
		event, err := m.next(func(g *grid.Grid) {
			const shownRows = 20
			theme := m.Theme()
			panel := theme.Panel(g, ui.Centred(g, grid.Width(heading)+10, min(len(rows), shownRows)+4), theme.Strong.Say(title))
			panel.Line(0, 0, theme.Faint.Say(heading))
			list.Draw(panel, 1, panel.Height-2)
			panel.Hints(hints...)
		})
		if err != nil || ui.Leaves(event) || ui.Confirms(event) && open == nil {
			return err
		}
		list.Handle(event)
		if ui.Confirms(event) {
			if err := open(list.Selected()); err != nil {
				return err
			}
		}
	}
}

// pad fills a text up to a width in columns, which fmt cannot count.
func pad(text string, width int) string {
	return fmt.Sprintf("%s%*s", text, max(width-grid.Width(text), 0), "")
}
