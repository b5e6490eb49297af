package menu

import (
	"fmt"
	"time"

	"github.com/castaways/castaways/cmd/castaways/internal/career"
	"github.com/castaways/castaways/cmd/castaways/internal/profile/progress"
	"github.com/castaways/castaways/cmd/castaways/internal/profile/scores"
	"github.com/castaways/castaways/cmd/castaways/internal/ui"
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
	table     *table
}

func newRecords(m *menu) *records {
	r := &records{menu: m, rivalries: m.progress().HeadToHead, table: newTable()}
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
		r.tell(r.words.Phrase("Scores"), r.words.Phrase("No scores yet: play a round to its end."))
	}
}

func (r *records) handle(event terminal.Event) {
	switch by := sideways(event); {
	case ui.Leaves(event), ui.Confirms(event):
		r.loop.Pop()
	case by != 0:
		r.at, r.table = (r.at+by+r.count())%r.count(), newTable()
	default:
		r.table.handle(event)
	}
}

func (r *records) draw(g *grid.Grid) {
	var hints []ui.Hint
	if r.count() > 1 {
		hints = append(hints, r.sidewaysHint(fmt.Sprintf("%s %d/%d", r.words.Phrase("table"), r.at+1, r.count())))
	}
	if r.at < len(r.tables) {
		r.drawListing(g, r.bestRounds(r.tables[r.at]), r.table, hints...)
	} else {
		r.drawListing(g, r.headToHead(), r.table, hints...)
	}
}

func (r *records) bestRounds(rounds scores.Table) listing {
	w, theme, kind := r.words, r.theme, rounds.Kind()
	l := listing{
		title: w.Phrase("Scores") + ": " + modeName(w, kind.Mode) + ", " + w.Plural(kind.Boats, "%d boat", "%d boats"),
		columns: []column{
			{heading: "#", right: true}, {heading: w.Phrase("Score"), right: true},
			{heading: w.Phrase("Name"), flexible: true},
			{heading: w.Phrase("Others"), flexible: true}, {heading: w.Phrase("Date")}, {heading: w.Phrase("Seed")},
		},
	}
	if kind.Boats == 1 {
		l.columns[3] = column{}
	}
	width, _ := r.loop.Size()
	room := width - 43 // what the other columns leave to the names
	if r.isNarrow() {
		l.columns, room = l.columns[:5], width-31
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
		l.rows = append(l.rows, []grid.Span{
			ink.Say(place), ink.Sayf("%d", round.Score()), ink.Say(ui.ShownName(r.words, round.Best().Name)),
			theme.Plain.Say(others),
			theme.Faint.Say(round.Ended.Local().Format(r.dateLayout())), theme.Faint.Sayf("%d", round.Seed),
		}[:len(l.columns)])
	}
	return l
}

func (r *records) headToHead() listing {
	w, theme := r.words, r.theme
	l := listing{title: w.Phrase("Head to head"), columns: []column{
		{right: true, flexible: true}, {heading: w.Phrase("Wins")}, {flexible: true},
		{heading: w.Phrase("Draws"), right: true},
	}}
	for _, rivalry := range r.rivalries {
		ink := func(side int) grid.Style {
			if rivalry.Wins[side] > rivalry.Wins[1-side] {
				return theme.Gold
			}
			return theme.Plain
		}
		l.rows = append(l.rows, []grid.Span{
			ink(0).Say(career.PlayerName(w, rivalry.Players[0])),
			theme.Strong.Sayf("%2d - %-2d", rivalry.Wins[0], rivalry.Wins[1]),
			ink(1).Say(career.PlayerName(w, rivalry.Players[1])), theme.Faint.Sayf("%d", rivalry.Draws),
		})
	}
	return l
}
