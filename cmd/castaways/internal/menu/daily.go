package menu

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/castaways/castaways/cmd/castaways/internal/play"
	"github.com/castaways/castaways/cmd/castaways/internal/progress"
	"github.com/castaways/castaways/cmd/castaways/internal/session"
	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/castaways/internal/userfile"
	"github.com/castaways/castaways/cmd/internal/terminal"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/bots"
)

const (
	shownDays  = 7
	keptGhosts = 14
)

// DailyMatch returns a day's sea: a gale for one boat, under the standard rules.
func DailyMatch(s *session.Session, date progress.Date) play.Match {
	match := play.Match{
		Setup: sim.Setup{Rules: sim.DefaultRules(), Seed: date.Seed(), Mode: sim.Gale, Boats: 1},
		Seats: []play.Seat{{Keys: sim.Player1}}, SameSea: true,
		Title: s.Words().Phrase("Daily sea") + " " + string(date),
	}
	if folder := s.Store.GhostFolder(); folder != "" {
		match.Ghost = filepath.Join(folder, string(date)+".replay")
	}
	prepare(s, &match, func(r *recorder) {
		r.update(func(p *progress.Progress) { r.rowDailySea(p, date) })
		r.note(s.Words().Phrase("Send this line to a friend:"))
	})
	return match
}

// rowDailySea runs under the lock of the progress, so that the ghost is always the best run's.
func (r *recorder) rowDailySea(p *progress.Progress, date progress.Date) {
	w, boat, before := r.session.Words(), r.View.Boats[0], p.Day(date)
	r.report.Share = shareLine(date, max(boat.Score, before.Score))
	switch best := p.Row(date, boat.Score, boat.Delivered); {
	case !best:
		r.note(w.Phrase("Your best on this sea is %d.", before.Score))
		return
	case before.Tries > 0:
		r.note(w.Phrase("You beat your ghost by %d!", boat.Score-before.Score))
	default:
		r.note(w.Phrase("Row again, and this run is your ghost."))
	}
	if r.Match.Ghost != "" && r.Replay != "" {
		if err := userfile.Copy(r.Match.Ghost, r.Replay); err != nil {
			r.trouble(w.Phrase("The ghost was not saved: %v", err))
		}
		pruneGhosts(r.Match.Ghost)
	}
}

// pruneGhosts keeps the latest days, and the ghost that has just been saved.
// What cannot be removed now is tried again with the next one.
func pruneGhosts(spared string) {
	folder := filepath.Dir(spared)
	files, _ := os.ReadDir(folder) // in order of name, and so of date
	files = slices.DeleteFunc(files, func(file os.DirEntry) bool {
		ours, _ := filepath.Match("????-??-??.replay", file.Name())
		return !ours || file.Name() == filepath.Base(spared)
	})
	for _, old := range files[:max(len(files)-keptGhosts+1, 0)] {
		_ = os.Remove(filepath.Join(folder, old.Name()))
	}
}

// shareLine is a command that rows the same sea, and reads alike in both languages.
func shareLine(date progress.Date, score int) string {
	return fmt.Sprintf("castaways daily %s # %d pts", date, score)
}

// dailySea shows the last week, and starts today's sea.
type dailySea struct {
	*menu
	stored progress.Progress
}

func (d *dailySea) refresh() {
	d.stored = d.progress()
	d.backdrop.show(scenery{mode: sim.Gale, seed: d.today().Seed(), rivals: [sim.MaxBoats]bots.Level{bots.Normal}})
}

func (d *dailySea) today() progress.Date { return progress.DateOf(d.loop.Now()) }

func (d *dailySea) handle(event terminal.Event) {
	if ui.Leaves(event) {
		d.loop.Pop()
	} else if ui.Confirms(event) {
		d.play(DailyMatch(d.session, d.today()))
	}
}

func (d *dailySea) draw(g *grid.Grid) {
	const weekRow = 4
	w, theme, today := d.words, d.theme, d.stored.Day(d.today())
	panel := theme.Panel(g, westward(g, optionsWidth, weekRow+shownDays+8), theme.Strong.Say(w.Phrase("Daily sea")))
	paragraph(panel, 0, theme.Plain.Say(
		w.Phrase("One gale, one boat, and the same sea for everyone today. Your best run rows beside you as a ghost.")))
	d.drawWeek(panel, weekRow)

	row := weekRow + shownDays + 1
	left := today.Date.Add(1).Time().Sub(d.loop.Now())
	status := theme.Faint.Say(w.Phrase("A new sea in %d h %02d min.", int(left.Hours()), int(left.Minutes())%60))
	if streak := d.stored.Streak(today.Date); streak > 1 {
		panel.Line(0, row, theme.Gold.Say(w.Phrase("%d days in a row!", streak)+" "), status)
	} else {
		panel.Line(0, row, status)
	}
	if today.Tries > 0 {
		panel.Line(0, row+2, theme.Plain.Say(w.Phrase("Send this line to a friend:")))
		panel.Line(0, row+3, theme.Good.Say(shareLine(today.Date, today.Score)))
	} else {
		paragraph(panel, row+2, theme.Faint.Say(w.Phrase("Row it, and you get a line to send to a friend.")))
	}
	panel.Hints(ui.Hint{Key: "Enter", Action: w.Phrase("start")}, d.backHint())
}

// drawWeek draws a bar for the best run of each day.
func (d *dailySea) drawWeek(panel ui.Panel, top int) {
	const barColumn, scoreWidth = 8, 6
	best := 1
	for ago := range shownDays {
		best = max(best, d.stored.Day(d.today().Add(-ago)).Score)
	}
	for ago := range shownDays {
		day, row := d.stored.Day(d.today().Add(-ago)), top+ago
		label, ink := d.theme.Faint.Say(day.Date.Time().Format(d.dayLayout())), d.theme.Players[1]
		if ago == 0 {
			label, ink = d.theme.Strong.Say(d.words.Phrase("Today")), d.theme.Players[0]
		}
		panel.Line(0, row, label)
		if day.Tries == 0 {
			panel.Line(barColumn, row, d.theme.Faint.Say(d.theme.Either("·", ".")))
			continue
		}
		length := max((panel.Width-barColumn-scoreWidth)*day.Score/best, 1)
		panel.Line(barColumn, row, ink.Sayf("%s %d", strings.Repeat(d.theme.Either("━", "="), length), day.Score))
	}
}
