package menu

import (
	"fmt"
	"slices"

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
	route    seamap.Map // as it was drawn
}

func newVoyage(m *menu, charts []*chart.Chart) *voyage {
	return &voyage{menu: m, charts: charts, sailed: -1, together: m.progress().Last.VoyageTogether}
}

func (m *menu) starCount(stored *progress.Progress, charts []*chart.Chart) string {
	return fmt.Sprintf("%s %d/%d", m.theme.Stars(1), career.TotalStars(stored, charts), chart.MaxStars*len(charts))
}

func (*voyage) hidesSea() bool { return true }

func (v *voyage) refresh() {
	v.stored = v.progress()
	if sailed := career.ChartsSailed(&v.stored, v.charts); sailed != v.sailed {
		v.sailed, v.at = sailed, min(sailed, len(v.charts)-1)
	}
}

func (v *voyage) isOpen(index int) bool { return index < career.ChartsOpen(&v.stored, v.charts) }

func (v *voyage) seats() []match.Seat { return crewOf(v.together) }

func (v *voyage) choices() []ui.Choice {
	w, last := v.words, len(v.charts)-1
	left, right := v.sideways(w.Phrase("chart"), func(by int) { v.at = max(0, min(v.at+by, last)) })
	up, down := v.upAndDown(w.Phrase("players"), func(int) { v.together = !v.together })
	choices := []ui.Choice{
		left, right, up, down, v.back(),
		{Key: terminal.Home, Do: func() { v.at = 0 }}, {Key: terminal.End, Do: func() { v.at = last }},
	}
	if v.isOpen(v.at) {
		choices = slices.Insert(choices, 0, v.enter(w.Phrase("start"), v.start))
	}
	return choices
}

// handle selects the chart that is clicked on the map, or starts it if it was selected already.
func (v *voyage) handle(event terminal.Event) {
	width, _ := v.loop.Size()
	if event.Kind != terminal.Clicked || event.At.Y >= v.route.Rows {
		return
	}
	if at := v.route.NearestStop(event.At.X, width); at != v.at {
		v.at = at
	} else if v.isOpen(at) {
		v.start()
	}
}

func (v *voyage) start() {
	v.session.Career().Remember(func(last *progress.Remembered) { last.VoyageTogether = v.together })
	plan := v.session.Career().Chart(v.charts[v.at], v.seats())
	plan.StoryTold = true
	v.play(plan)
}

func (v *voyage) draw(g *grid.Grid, hints *ui.Choices) {
	width, height := g.Size()
	panelWidth := min(width, 84)
	panelHeight := v.storyRows(panelWidth-4) + 5
	stops := make([]seamap.Stop, len(v.charts))
	for i, c := range v.charts {
		stops[i] = seamap.Stop{Stars: v.stored.Stars(c.Name), Open: v.isOpen(i)}
	}
	v.route = seamap.Map{Stops: stops, Selected: v.at, Rows: height - panelHeight}
	if v.isOpen(v.at) {
		v.route.Boats = len(v.seats())
	}
	v.route.Draw(g, v.look)
	g.Write(1, 0, v.theme.Strong.Say(" "+v.words.Phrase("The voyage")+"  "),
		v.theme.Gold.Say(v.starCount(&v.stored, v.charts)+" "))

	box := grid.Centred(grid.Rect(0, height-panelHeight, width, panelHeight), panelWidth, panelHeight)
	title := fmt.Sprintf("%d. %s", v.at+1, v.charts[v.at].Title.In(v.words.Language()))
	panel := v.theme.Panel(g, box, v.theme.Strong.Say(title))
	v.drawChart(panel)
	hints.DrawOnOutline(panel, v.keys())
	hints.Button(panel, panel.Height-1, terminal.Down)
}

func (v *voyage) story(c *chart.Chart) grid.Span {
	return v.theme.Plain.Say(c.Story.In(v.words.Language()))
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
	if !v.isOpen(v.at) {
		panel.Centre(panel.Height/2-1, theme.Faint.Say(w.Phrase("These waters are still unknown.")))
		panel.Centre(panel.Height/2,
			theme.Faint.Say(w.Phrase("Earn a star on chart %d or %d to sail here.", v.at-1, v.at)))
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
