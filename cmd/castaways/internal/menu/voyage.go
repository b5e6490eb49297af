package menu

import (
	"fmt"

	"github.com/castaways/castaways/cmd/castaways/internal/career"
	"github.com/castaways/castaways/cmd/castaways/internal/match"
	"github.com/castaways/castaways/cmd/castaways/internal/menu/seamap"
	"github.com/castaways/castaways/cmd/castaways/internal/profile/progress"
	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/internal/sea/chart"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

// voyage is the map of the charts, with the story of the selected one.
type voyage struct {
	*menu
	charts   []*chart.Chart
	stored   progress.Progress
	sailed   int
	at       int
	together bool
}

func newVoyage(m *menu, charts []*chart.Chart) *voyage {
	return &voyage{menu: m, charts: charts, sailed: -1, together: m.progress().Last.VoyageTogether}
}

func (m *menu) starCount(stored *progress.Progress, charts []*chart.Chart) string {
	return fmt.Sprintf("%s %d/%d", m.theme.Stars(1), career.TotalStars(stored, charts), chart.MaxStars*len(charts))
}

func (*voyage) hidesSea() {}

func (v *voyage) refresh() {
	v.stored = v.progress()
	if sailed := career.ChartsSailed(&v.stored, v.charts); sailed != v.sailed {
		v.sailed, v.at = sailed, min(sailed, len(v.charts)-1)
	}
}

func (v *voyage) isOpen(index int) bool { return index < career.ChartsOpen(&v.stored, v.charts) }

func (v *voyage) seats() []match.Seat {
	if v.together {
		return []match.Seat{{Keys: sim.Player1}, {Keys: sim.Player2}}
	}
	return []match.Seat{{Keys: sim.Player1}}
}

func (v *voyage) handle(event terminal.Event) {
	last := len(v.charts) - 1
	v.at = max(0, min(v.at+sideways(event), last))
	switch event.Typed() {
	case terminal.Home:
		v.at = 0
	case terminal.End:
		v.at = last
	case terminal.Up, terminal.Down, terminal.Tab, "w", "s":
		v.together = !v.together
	}
	if ui.Leaves(event) {
		v.loop.Pop()
	} else if ui.Confirms(event) && v.isOpen(v.at) {
		v.session.Career().Remember(func(last *progress.Remembered) { last.VoyageTogether = v.together })
		match := v.session.Career().Chart(v.charts[v.at], v.seats())
		match.StoryTold = true
		v.play(match)
	}
}

func (v *voyage) draw(g *grid.Grid) {
	width, height := g.Size()
	panelWidth := min(width, 84)
	panelHeight := v.storyRows(panelWidth-4) + 5
	stops := make([]seamap.Stop, len(v.charts))
	for i, c := range v.charts {
		stops[i] = seamap.Stop{Stars: v.stored.Stars(c.Name), Open: v.isOpen(i)}
	}
	route := seamap.Map{Stops: stops, Selected: v.at, Rows: height - panelHeight}
	if v.isOpen(v.at) {
		route.Boats = len(v.seats())
	}
	route.Draw(g, v.look)
	g.Write(1, 0, v.theme.Strong.Say(" "+v.words.Phrase("The voyage")+"  "),
		v.theme.Gold.Say(v.starCount(&v.stored, v.charts)+" "))

	box := grid.Centred(grid.Rect(0, height-panelHeight, width, panelHeight), panelWidth, panelHeight)
	title := fmt.Sprintf("%d. %s", v.at+1, v.charts[v.at].Title.In(string(v.words.Language())))
	v.drawChart(v.theme.Panel(g, box, v.theme.Strong.Say(title)))
}

func (v *voyage) story(c *chart.Chart) grid.Span {
	return v.theme.Plain.Say(c.Story.In(string(v.words.Language())))
}

// storyRows returns the rows of the longest story, so that the map keeps its size from chart to chart.
func (v *voyage) storyRows(width int) (rows int) {
	for _, c := range v.charts {
		rows = max(rows, len(grid.Line{v.story(c)}.Wrap(width)))
	}
	return rows
}

func (v *voyage) drawChart(panel ui.Panel) {
	w, theme, c := v.words, v.theme, v.charts[v.at]
	players := ui.Hint{Key: theme.Either("↑↓", "W/S"), Action: w.Phrase("players")}
	hints := []ui.Hint{v.sidewaysHint(w.Phrase("chart")), players, v.backHint()}
	if !v.isOpen(v.at) {
		panel.Centre(panel.Height/2-1, theme.Faint.Say(w.Phrase("These waters are still unknown.")))
		panel.Centre(panel.Height/2,
			theme.Faint.Say(w.Phrase("Earn a star on chart %d or %d to sail here.", v.at-1, v.at)))
		panel.Hints(hints...)
		return
	}
	panel.Paragraph(0, v.story(c))

	boats := len(v.seats())
	best := v.stored.Passage(c.Name, boats)
	goals := grid.Line{theme.Faint.Say(w.Phrase("Points:") + " ")}
	for i, goal := range c.StarGoals(boats) {
		ink := theme.Faint
		if i < best.Stars {
			ink = theme.Gold
		}
		goals = append(goals, ink.Sayf("%s %d  ", theme.Stars(i+1), goal))
	}
	if best.Score > 0 {
		goals = append(goals, theme.Plain.Say(w.Phrase("Your best: %d", best.Score)))
	}
	panel.Line(0, panel.Height-2, goals...)

	kind := theme.Faint.Say(modeName(w, c.Mode) + ", " + clock(c.Seconds))
	if c.Seconds == 0 {
		kind.Text = w.Phrase("no clock")
	}
	panel.Line(panel.Width-grid.Width(kind.Text), panel.Height-1, kind)
	panel.Line(0, panel.Height-1, v.crew(panel.Width-grid.Width(kind.Text)-2)...)
	panel.Hints(append([]ui.Hint{{Key: "Enter", Action: w.Phrase("start")}}, hints...)...)
}

func (v *voyage) crew(width int) grid.Line {
	label := v.theme.Strong.Say(v.words.Phrase("One player") + ": ")
	name := func(player sim.Player, width int) grid.Span {
		return v.theme.Name(player, v.session.PlayerName(player), width)
	}
	if !v.together {
		return grid.Line{label, name(sim.Player1, width-grid.Width(label.Text))}
	}
	label.Text = v.words.Phrase("Two together") + ": "
	each := (width - grid.Width(label.Text+" + ")) / 2
	return grid.Line{label, name(sim.Player1, each), v.theme.Plain.Say(" + "), name(sim.Player2, each)}
}
