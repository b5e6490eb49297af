package menu

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/castaways/castaways/cmd/castaways/internal/career"
	"github.com/castaways/castaways/cmd/castaways/internal/match"
	"github.com/castaways/castaways/cmd/castaways/internal/profile/progress"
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
	path   string
	chart  *chart.Chart
	record string // the name that its stars are kept under
	err    error
}

func readOwnChart(path string) ownChart {
	found, err := chart.Find(path)
	if err != nil {
		return ownChart{path: path, err: err}
	}
	return ownChart{path: path, chart: found, record: career.RecordName(found)}
}

// ownCharts lists the charts in the user's own folder.
type ownCharts struct {
	*menu
	charts   []ownChart
	stored   progress.Progress
	unlisted int
	together bool
	table    ui.Table
}

func (o *ownCharts) refresh() {
	o.stored = o.progress()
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

// about returns a chart's title, or its mistake.
func (o *ownCharts) about(own ownChart) grid.Span {
	mistake := own.err
	if mistake == nil {
		mistake = own.chart.Flaw
	}
	if mistake == nil {
		return o.theme.Strong.Say(own.chart.Title.In(o.words.Language()))
	}
	text := strings.TrimLeft(strings.TrimPrefix(mistake.Error(), own.path), ": ") // the row has the file's name
	if strings.IndexFunc(text, unicode.IsDigit) == 0 {
		text = o.words.Phrase("line %s", text)
	}
	return o.theme.Alarm.Say(text)
}

// best returns the stars and the score of the best try, if there has been one.
func (o *ownCharts) best(own ownChart) string {
	best := o.stored.Passage(own.record, len(crewOf(o.together)))
	if best.Score == 0 {
		return ""
	}
	return fmt.Sprintf("%s %d", o.theme.Stars(best.Stars), best.Score)
}

func (o *ownCharts) draw(g *grid.Grid, hints *ui.Choices) {
	w, theme := o.words, o.theme
	l := listing{title: w.Phrase("Your charts")}
	l.Columns = []grid.Column{
		{Heading: w.Phrase("File"), Shrink: true}, {Heading: w.Phrase("Title"), Grow: true, Shrink: true},
		{Heading: w.Phrase("Best"), Right: true},
	}
	for _, own := range o.charts {
		l.AddSpans(theme.Faint.Say(filepath.Base(own.path)), o.about(own), theme.Gold.Say(o.best(own)))
	}
	if o.unlisted > 0 {
		l.note = w.Phrase("Only the first %d are listed.", maxOwnCharts)
	}
	o.drawListing(g, l, &o.table, hints)
}
