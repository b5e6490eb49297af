package menu

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/castaways/castaways/cmd/castaways/internal/career"
	"github.com/castaways/castaways/cmd/castaways/internal/play"
	"github.com/castaways/castaways/cmd/castaways/internal/profile/prefs"
	"github.com/castaways/castaways/cmd/castaways/internal/profile/progress"
	"github.com/castaways/castaways/cmd/castaways/internal/profile/scores"
	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/internal/lang"
	"github.com/castaways/castaways/cmd/internal/sea/chart"
	"github.com/castaways/castaways/cmd/internal/sea/replays"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/render/grid"
)

// records shows the table of each kind of round that has been played, and then who leads whom.
type records struct {
	*menu
	tables    []scores.Table
	rivalries []progress.Rivalry
	err       error
	at        int
	table     ui.Table
}

func newRecords(m *menu) *records {
	r := &records{menu: m, rivalries: m.progress().HeadToHead}
	r.tables, r.err = m.session.Scores.Tables()
	// It opens at the kind that was played last.
	var latest time.Time
	for i, table := range r.tables {
		for _, round := range table {
			if round.Ended.After(latest) {
				r.at, latest = i, round.Ended
			}
		}
	}
	return r
}

func (r *records) count() int { return len(r.tables) + min(len(r.rivalries), 1) }

func (r *records) refresh() {
	if r.count() == 0 {
		r.loop.Pop()
	}
	if r.err != nil {
		r.tellUnloaded(r.words.Phrase("Some scores did not load"), r.err)
		r.err = nil
	} else if r.count() == 0 {
		r.tell(r.words.Phrase("Scores"), r.words.Phrase("No scores yet. They come from Play and the ladder."))
	}
}

func (r *records) choices() []ui.Choice {
	choices := []ui.Choice{r.enter("", r.loop.Pop), r.seedsChoice(), r.back()}
	if count := r.count(); count > 1 {
		turn := func(by int) { r.at, r.table = (r.at+by+count)%count, ui.Table{} }
		left, right := r.sideways(fmt.Sprintf("%s %d/%d", r.words.Phrase("table"), r.at+1, count), turn)
		choices = slices.Insert(choices, 0, left, right)
	}
	return choices
}

func (r *records) handle(event terminal.Event) {
	if r.at < len(r.tables) {
		r.table.Handle(event, len(r.tables[r.at]))
	} else {
		r.table.Handle(event, len(r.rivalries))
	}
}

func (r *records) draw(g *grid.Grid, hints *ui.Choices) {
	if r.at < len(r.tables) {
		r.drawListing(g, r.bestRounds(r.tables[r.at]), &r.table, hints)
	} else {
		r.drawListing(g, r.headToHead(), &r.table, hints)
	}
}

func (r *records) bestRounds(rounds scores.Table) listing {
	w, theme, kind := r.words, r.theme, rounds.Kind()
	l := listing{
		title: w.Phrase("Scores") + ": " + modeName(w, kind.Mode) + ", " + w.Plural(kind.Boats, "%d boat", "%d boats"),
	}
	l.Columns = []grid.Column{
		{Heading: "#", Right: true}, {Heading: w.Phrase("Score"), Right: true},
		{Heading: w.Phrase("Name"), Grow: true, Shrink: true}, {Heading: w.Phrase("Others"), Grow: true, Shrink: true},
		{Heading: w.Phrase("Date")}, {Heading: w.Phrase("Seed")},
	}
	if kind.Boats == 1 {
		l.Columns[3] = grid.Column{}
	}
	width, _ := r.loop.Size()
	room := width - 43 // what the other columns leave to the names
	if !r.showsSeeds {
		l.Columns, room = l.Columns[:5], width-31
	}
	widestName := 0
	for _, round := range rounds {
		widestName = max(widestName, grid.Width(ui.ShownName(r.words, round.Best().Name)))
	}
	for i, round := range rounds {
		place, ink := "-", theme.Faint
		if round.Ranked() {
			place, ink = fmt.Sprint(i+1), theme.Strong
		} else {
			l.note = w.Phrase("- No place: other rules, a head start, or only rivals.")
		}
		if place == "1" {
			ink = theme.Gold
		}
		others := r.listScores(round.Order()[1:], room-min(widestName, room/kind.Boats))
		l.Rows = append(l.Rows, []grid.Span{
			ink.Say(place), ink.Sayf("%d", round.Score()), ink.Say(ui.ShownName(r.words, round.Best().Name)),
			theme.Plain.Say(others),
			theme.Faint.Say(round.Ended.Local().Format(w.Lookup(time.DateOnly))), theme.Faint.Sayf("%d", round.Seed),
		}[:len(l.Columns)])
	}
	return l
}

func (r *records) headToHead() listing {
	w, theme := r.words, r.theme
	l := listing{title: w.Phrase("Head to head")}
	l.Columns = []grid.Column{
		{Right: true, Grow: true, Shrink: true}, {Heading: w.Phrase("Wins")}, {Grow: true, Shrink: true},
		{Heading: w.Phrase("Draws"), Right: true},
	}
	for _, rivalry := range r.rivalries {
		ink := func(side int) grid.Style {
			if rivalry.Wins[side] > rivalry.Wins[1-side] {
				return theme.Gold
			}
			return theme.Plain
		}
		l.Rows = append(l.Rows, []grid.Span{
			ink(0).Say(career.PlayerName(w, rivalry.Players[0])),
			theme.Strong.Sayf("%2d - %-2d", rivalry.Wins[0], rivalry.Wins[1]),
			ink(1).Say(career.PlayerName(w, rivalry.Players[1])), theme.Faint.Sayf("%d", rivalry.Draws),
		})
	}
	return l
}

// replayList lists the latest rounds.
type replayList struct {
	*menu
	kept  []replays.Entry
	err   error
	table ui.Table
}

func newReplays(m *menu) *replayList {
	r := &replayList{menu: m}
	r.kept, r.err = m.session.Store.Replays()
	return r
}

func (r *replayList) refresh() {
	if len(r.kept) > 0 {
		return
	}
	r.loop.Pop()
	if r.err != nil {
		r.tell(r.words.Phrase("Replays"), r.err.Error())
	} else {
		r.tell(r.words.Phrase("Replays"),
			r.words.Phrase("Your last %d rounds will be kept here.", replays.KeptRounds))
	}
}

func (r *replayList) choices() []ui.Choice {
	choices := []ui.Choice{r.enter(r.words.Phrase("watch"), r.watch), r.seedsChoice(), r.back()}
	if len(r.kept) > 0 && !r.kept[r.table.Selected].ForGood() {
		choices = slices.Insert(choices, 1, ui.Choice{Key: "k", Label: r.words.Phrase("keep"), Do: r.keep})
	}
	return choices
}

func (r *replayList) keep() {
	if err := r.kept[r.table.Selected].KeepForGood(); err != nil {
		r.tell(r.words.Phrase("Not saved"), err.Error())
	}
}

func (r *replayList) handle(event terminal.Event) {
	if r.table.Handle(event, len(r.kept)) == ui.ClickedAgain {
		r.watch()
	}
}

// title returns what a round was: a daily sea, its chart, or else its mode.
func (r *replayList) title(entry replays.Entry) string {
	if entry.Title == "" && career.IsDaily(entry.Mode, len(entry.Scores), entry.Seed) {
		return r.words.Phrase("Daily sea")
	}
	for _, c := range chart.All() {
		if entry.Title == c.Title.In(lang.English) {
			return c.Title.In(r.words.Language())
		}
	}
	return cmp.Or(entry.Title, modeName(r.words, entry.Mode))
}

func (r *replayList) watch() {
	r.loop.Push(play.Watch(r.session, r.kept[r.table.Selected].Path, r.look, func(err error) {
		r.tell(r.words.Phrase("Replays"), r.words.Phrase("This round cannot be shown."), err.Error())
	}))
}

func (r *replayList) draw(g *grid.Grid, hints *ui.Choices) {
	w, theme := r.words, r.theme
	l := listing{title: w.Phrase("Replays")}
	l.Columns = []grid.Column{
		{Heading: w.Phrase("Played")}, {Heading: w.Phrase("Sea")},
		{Heading: w.Phrase("Result"), Grow: true, Shrink: true},
		{Heading: w.Phrase("Length"), Right: true},
	}
	width, _ := g.Size()
	titleWidth := 0
	for _, entry := range r.kept {
		titleWidth = min(max(titleWidth, grid.Width(r.title(entry))), width/4)
	}
	room := width - titleWidth - 30 // what the other columns leave
	if r.showsSeeds {
		l.Columns[3], room = grid.Column{Heading: w.Phrase("Seed"), Right: true}, room-4
	} else if width < 80 { // names matter more than lengths
		l.Columns, room = l.Columns[:3], room+9
	}
	for _, entry := range r.kept {
		var players []scores.Player
		for boat, name := range entry.Names[:min(len(entry.Names), len(entry.Scores))] {
			players = append(players, scores.Player{Name: name, Score: entry.Scores[boat]})
		}
		played := theme.Faint.Say(entry.Ended.Format(r.dayLayout() + " 15:04"))
		if entry.ForGood() {
			played = theme.Gold.Say(played.Text + theme.Stars(1))
			l.note = theme.Stars(1) + " " + w.Phrase("Kept for good.")
		}
		last := theme.Faint.Say(clock(entry.End.Seconds()))
		if r.showsSeeds {
			last.Text = fmt.Sprint(entry.Seed)
		}
		l.Rows = append(l.Rows, []grid.Span{
			played, theme.Plain.Say(grid.Clip(r.title(entry), titleWidth)),
			theme.Strong.Say(r.listScores(players, room)), last,
		}[:len(l.Columns)])
	}
	r.drawListing(g, l, &r.table, hints)
}

// listing is a table with a title, ready to be shown.
type listing struct {
	title string
	grid.Table
	note string // in the last row, if there is one
}

// drawListing draws a listing in the middle of the window.
func (m *menu) drawListing(g *grid.Grid, l listing, table *ui.Table, hints *ui.Choices) {
	const fewestRows, mostRows = 8, 24
	width, height := max(l.Width()+4, terminal.MinWidth), min(max(len(l.Rows)+1, fewestRows), mostRows)+3
	panel := m.theme.Panel(g, grid.Centred(g.Bounds(), width, height), m.theme.Strong.Say(l.title))
	rows := panel.Height
	if l.note != "" {
		rows--
		panel.Line(0, rows, m.theme.Faint.Say(l.note))
	}
	table.Draw(panel, rows, l.Table)
	hints.DrawOnOutline(panel, m.keys())
}

// seedsChoice shows the seeds of a listing's rounds, to whoever wants to play one again.
func (m *menu) seedsChoice() ui.Choice {
	return ui.Choice{Key: "e", Label: m.words.Phrase("seeds"), Do: func() { m.showsSeeds = !m.showsSeeds }}
}

// listScores writes names with their scores. If room is short, the longest names give way.
func (m *menu) listScores(players []scores.Player, room int) string {
	for nameWidth := min(room, 2*prefs.MaxNameLength); ; nameWidth-- {
		var boats []string
		for _, player := range players {
			name := grid.Clip(ui.ShownName(m.words, player.Name), nameWidth)
			boats = append(boats, fmt.Sprintf("%s: %d", name, player.Score))
		}
		if list := strings.Join(boats, ", "); grid.Width(list) <= room || nameWidth <= 2 {
			return list
		}
	}
}
