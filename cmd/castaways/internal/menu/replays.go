package menu

import (
	"github.com/castaways/castaways/cmd/castaways/internal/play"
	"github.com/castaways/castaways/cmd/castaways/internal/profile/scores"
	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/internal/sea/replays"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/render/grid"
)

// replayList lists the latest rounds.
type replayList struct {
	*menu
	kept  []replays.Entry
	err   error
	table *table
}

func newReplays(m *menu) *replayList {
	r := &replayList{menu: m, table: newTable()}
	if folder := m.session.Store.ReplayFolder(); folder != "" {
		r.kept, r.err = replays.Folder{Path: folder}.List()
	}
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

func (r *replayList) handle(event terminal.Event) {
	switch {
	case ui.Leaves(event):
		r.loop.Pop()
	case ui.Confirms(event):
		r.watch(r.kept[r.table.selected()].Path)
	default:
		r.table.handle(event)
	}
}

func (r *replayList) watch(path string) {
	r.loop.Push(play.Watch(r.session, path, r.look, func(err error) {
		r.tell(r.words.Phrase("Replays"), r.words.Phrase("This round cannot be shown."), err.Error())
	}))
}

func (r *replayList) draw(g *grid.Grid) {
	w, theme := r.words, r.theme
	l := listing{title: w.Phrase("Replays"), columns: []column{
		{heading: w.Phrase("Played")}, {heading: w.Phrase("Mode")}, {heading: w.Phrase("Result"), flexible: true},
		{heading: w.Phrase("Length"), right: true}, {heading: w.Phrase("Seed")},
	}}
	width, _ := g.Size()
	room := width - 53 // what the other columns leave
	if r.isNarrow() {
		l.columns, room = l.columns[:3], width-33
	}
	for _, entry := range r.kept {
		var players []scores.Player
		for boat, name := range entry.Names[:min(len(entry.Names), len(entry.Scores))] {
			players = append(players, scores.Player{Name: name, Score: entry.Scores[boat]})
		}
		l.rows = append(l.rows, []grid.Span{
			theme.Faint.Say(entry.Ended.Format(r.momentLayout())), theme.Plain.Say(modeName(w, entry.Mode)),
			theme.Strong.Say(r.listScores(players, room)),
			theme.Faint.Say(clock(entry.End.Seconds())), theme.Faint.Sayf("%d", entry.Seed),
		}[:len(l.columns)])
	}
	r.drawListing(g, l, r.table, ui.Hint{Key: "Enter", Action: w.Phrase("watch")})
}
