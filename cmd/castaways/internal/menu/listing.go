package menu

import (
	"fmt"
	"strings"

	"github.com/castaways/castaways/cmd/castaways/internal/profile/prefs"
	"github.com/castaways/castaways/cmd/castaways/internal/profile/scores"
	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/render/grid"
)

// listing is a table with a title, ready to be shown.
type listing struct {
	title   string
	columns []column
	rows    [][]grid.Span
	note    string // in the last row, if there is one
}

// width returns the columns that the listing would like, with its panel.
func (l listing) width() int {
	total := 2
	for x, c := range l.columns {
		widest := grid.Width(c.heading)
		for _, row := range l.rows {
			widest = max(widest, grid.Width(row[x].Text))
		}
		total += widest + 2
	}
	return max(total, terminal.MinWidth)
}

// drawListing draws a listing in the middle of the window.
func (m *menu) drawListing(g *grid.Grid, l listing, t *table, hints ...ui.Hint) {
	const fewestRows, mostRows = 8, 24
	box := grid.Centred(g.Bounds(), l.width(), min(max(len(l.rows)+1, fewestRows), mostRows)+3)
	panel := m.theme.Panel(g, box, m.theme.Strong.Say(l.title))
	t.fill(m.theme, panel.Width, l.columns, l.rows)
	if l.note == "" {
		t.draw(panel, panel.Height)
	} else {
		t.draw(panel, panel.Height-1)
		panel.Line(0, panel.Height-1, m.theme.Faint.Say(l.note))
	}
	panel.Hints(append(hints, m.backHint())...)
}

// isNarrow reports whether names need the room of columns that matter less.
func (m *menu) isNarrow() bool {
	width, _ := m.loop.Size()
	return width < 80
}

// listScores writes names with their scores. If room is short, the longest names give way.
func (m *menu) listScores(players []scores.Player, room int) string {
	for nameWidth := min(room, 2*prefs.MaxNameLength); ; nameWidth-- {
		var boats []string
		for _, player := range players {
			name := grid.Clip(ui.ShownName(m.words, player.Name), nameWidth)
			boats = append(boats, fmt.Sprintf("%s %d", name, player.Score))
		}
		if list := strings.Join(boats, ", "); grid.Width(list) <= room || nameWidth <= 2 {
			return list
		}
	}
}
