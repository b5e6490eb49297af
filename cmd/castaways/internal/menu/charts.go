package menu

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/castaways/castaways/cmd/castaways/internal/match"
	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/internal/sea/chart"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

// maxOwnCharts bounds how long the list takes to open.
const maxOwnCharts = 200

// chartsIn returns the paths of a folder's TOML files, by name. A folder that cannot be read has none.
func chartsIn(folder string) (paths []string) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		name := entry.Name()
		if strings.EqualFold(filepath.Ext(name), ".toml") && !strings.HasPrefix(name, ".") && !entry.IsDir() {
			paths = append(paths, filepath.Join(folder, name))
		}
	}
	return paths
}

// ownChart is a file in the folder of charts: a chart, or its mistake.
type ownChart struct {
	path  string
	chart *chart.Chart
	err   error
}

func readOwnChart(path string) ownChart {
	found, err := chart.Find(path)
	return ownChart{path, found, err}
}

// ownCharts lists the charts in the user's own folder.
type ownCharts struct {
	*menu
	charts   []ownChart
	unlisted int
	together bool
	table    ui.Table
}

func (o *ownCharts) refresh() {
	paths := chartsIn(o.session.Store.ChartFolder())
	o.charts, o.unlisted = nil, max(len(paths)-maxOwnCharts, 0)
	for _, path := range paths[:len(paths)-o.unlisted] {
		o.charts = append(o.charts, readOwnChart(path))
	}
	o.table.Selected = min(o.table.Selected, len(o.charts)-1)
	if len(o.charts) == 0 {
		o.loop.Pop()
	}
}

func (o *ownCharts) choices() []ui.Choice {
	players := o.words.Phrase("One player")
	if o.together {
		players = o.words.Phrase("Two together")
	}
	left, right := o.sideways(players, func(int) { o.together = !o.together })
	return []ui.Choice{o.enter(o.words.Phrase("start"), o.start), left, right, o.back()}
}

func (o *ownCharts) handle(event terminal.Event) {
	if o.table.Handle(event, len(o.charts)) == ui.ClickedAgain {
		o.start()
	}
}

// start reads the file again, as its author may have just changed it.
func (o *ownCharts) start() {
	own := readOwnChart(o.charts[o.table.Selected].path)
	if own.err != nil {
		o.tell(o.words.Phrase("This chart has a mistake"), own.err.Error())
		return
	}
	o.play(o.session.Career().Chart(own.chart, crewOf(o.together)))
}

// crewOf returns the seats of one person, or of two.
func crewOf(two bool) []match.Seat {
	if two {
		return []match.Seat{{Keys: sim.Player1}, {Keys: sim.Player2}}
	}
	return []match.Seat{{Keys: sim.Player1}}
}

func (o *ownCharts) draw(g *grid.Grid, hints *ui.Choices) {
	w, theme := o.words, o.theme
	l := listing{title: w.Phrase("Your charts")}
	l.Columns = []grid.Column{
		{Heading: w.Phrase("File"), Shrink: true}, {Heading: w.Phrase("Title"), Grow: true, Shrink: true},
	}
	for _, own := range o.charts {
		var about grid.Span
		if own.err != nil { // which begins with the path, and then the line
			about = theme.Alarm.Say(strings.TrimPrefix(own.err.Error(), filepath.Dir(own.path)+string(os.PathSeparator)))
		} else {
			about = theme.Strong.Say(own.chart.Title.In(w.Language()))
		}
		l.AddSpans(theme.Faint.Say(filepath.Base(own.path)), about)
	}
	if o.unlisted > 0 {
		l.note = w.Phrase("Only the first %d are listed.", maxOwnCharts)
	}
	o.drawListing(g, l, &o.table, hints)
}
