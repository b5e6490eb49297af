package menu

import (
	"strings"

	"github.com/castaways/castaways/cmd/castaways/internal/career"
	"github.com/castaways/castaways/cmd/castaways/internal/profile/progress"
	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/bots"
)

const shownDays = 7

// dailySea shows the last week, and starts today's sea.
type dailySea struct {
	*menu
	stored progress.Progress
	remark string // on copying the line
}

func (d *dailySea) refresh() {
	d.stored, d.remark = d.progress(), ""
	d.loop.AllowSelection(false)
}

func (d *dailySea) preview() {
	sea := career.DailySea(d.today())
	d.backdrop.show(scenery{mode: sea.Mode, seed: sea.Seed, rivals: [sim.MaxBoats]bots.Level{bots.Normal}})
}

func (d *dailySea) today() progress.Date { return progress.DateOf(d.loop.Now()) }

func (d *dailySea) choices() []ui.Choice {
	start := func() { d.play(d.session.Career().Daily(d.today())) }
	choices := []ui.Choice{d.enter(d.words.Phrase("start"), start)}
	if today := d.stored.Day(d.today()); today.Tries > 0 {
		line, told := career.ShareLine(today.Date, today.Score), func(remark string) { d.remark = remark }
		choices = append(choices, ui.CopyChoice(d.loop, d.words, "c", line, told))
	}
	return append(choices, d.back())
}

func (d *dailySea) draw(g *grid.Grid, hints *ui.Choices) {
	const weekRow = 4
	w, theme, today := d.words, d.theme, d.stored.Day(d.today())
	panel := theme.Panel(g, westward(g, optionsWidth, weekRow+shownDays+8), theme.Strong.Say(w.Phrase("Daily sea")))
	panel.Paragraph(0, theme.Plain.Say(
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
		panel.Line(0, row+3, theme.Good.Say(career.ShareLine(today.Date, today.Score)))
		panel.Line(0, row+4, theme.Faint.Say(d.remark))
	} else {
		panel.Paragraph(row+2, theme.Faint.Say(w.Phrase("Row it, and you get a line to send to a friend.")))
	}
	hints.DrawOnOutline(panel, d.keys())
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
