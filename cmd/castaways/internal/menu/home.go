package menu

import (
	"fmt"

	"github.com/castaways/castaways/cmd/castaways/internal/career"
	"github.com/castaways/castaways/cmd/castaways/internal/profile/progress"
	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/internal/sea/chart"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim/bots"
)

const (
	homeWidth = 34
	voyageRow = 1
)

// entry is a row of the main menu.
type entry struct {
	label string
	note  string // at the right: how far one has come
	help  string
	open  func()
}

// home is the main menu.
type home struct {
	*menu
	table   ui.Table
	charts  []*chart.Chart
	entries []entry
	greeted bool
}

func (h *home) refresh() {
	h.backdrop.show(scenery{})
	stored, err := h.session.Progress.Load()
	isNew := h.isNewcomer(&stored)
	h.entries = append(h.waysToPlay(&stored, isNew), h.otherEntries()...)
	h.table.Selected = min(h.table.Selected, len(h.entries)-1)
	if !h.greeted {
		h.greeted = true
		h.greet(isNew, err)
	}
}

func (h *home) content() grid.Table {
	content := grid.Table{Columns: []grid.Column{{Grow: true, Shrink: true}, {Right: true}}}
	for _, e := range h.entries {
		content.AddSpans(h.theme.Plain.Say(e.label), h.theme.Gold.Say(e.note))
	}
	return content
}

func (h *home) isNewcomer(stored *progress.Progress) bool {
	if len(stored.Voyage) > 0 || len(stored.Daily) > 0 {
		return false
	}
	tables, _ := h.session.Scores.Tables()
	return len(tables) == 0
}

// greet steers a newcomer to the lesson, and tells of files that did not load.
func (h *home) greet(isNew bool, progressErr error) {
	if isNew {
		h.table.Selected = voyageRow
	}
	if progressErr != nil {
		h.session.Warn(progressErr.Error())
		h.tellUnloaded(h.words.Phrase("Your progress did not load"), progressErr)
	}
	if err := h.session.PrefsErr; err != nil {
		h.session.Warn(err.Error())
		h.tell(h.words.Phrase("Some settings did not load"), err.Error())
	}
}

func (h *home) waysToPlay(stored *progress.Progress, isNew bool) []entry {
	w := h.words
	voyage := entry{
		label: w.Phrase("Voyage"), help: w.Phrase("The story of the Positronic, for one or two."),
		note: h.starCount(stored, h.charts),
		open: func() { h.open(newVoyage(h.menu, h.charts)) },
	}
	if isNew {
		voyage.note, voyage.help = w.Phrase("start here"), w.Phrase("New here? The first chart teaches you to row.")
	}
	daily := w.Phrase("new")
	if day := stored.Day(progress.DateOf(h.loop.Now())); day.Tries > 0 {
		daily = fmt.Sprint(day.Score)
	}
	entries := []entry{{
		label: w.Phrase("Play"), help: w.Phrase("Up to four boats: friends, rivals, or both."),
		open: func() { h.open(newSetUp(h.menu)) },
	}, voyage, {
		label: w.Phrase("Ladder"), help: w.Phrase("Ten rivals, each a little better than the last."),
		note: fmt.Sprintf("%d/%d", career.RivalsBeaten(stored), len(bots.Ladder())),
		open: func() { h.open(newLadder(h.menu)) },
	}, {
		label: w.Phrase("Daily sea"), help: w.Phrase("One sea a day, the same for everyone."), note: daily,
		open: func() { h.open(&dailySea{menu: h.menu}) },
	}}
	if paths := chartsIn(h.session.Store.ChartFolder()); len(paths) > 0 {
		entries = append(entries, entry{
			label: w.Phrase("Your charts"), help: w.Phrase("The seas in your own folder of charts."),
			note: fmt.Sprint(len(paths)), open: func() { h.open(&ownCharts{menu: h.menu}) },
		})
	}
	if h.Invite != nil {
		entries = append(entries, entry{
			label: w.Phrase("Invite a friend"), help: w.Phrase("They join in a browser, or in a terminal with ssh."),
			open: h.invite,
		})
	}
	return entries
}

func (h *home) otherEntries() []entry {
	w := h.words
	return []entry{{
		label: w.Phrase("Replays"), help: w.Phrase("Watch your latest rounds again."),
		open: func() { h.open(newReplays(h.menu)) },
	}, {
		label: w.Phrase("Scores"), help: w.Phrase("The best rounds, and who leads whom."),
		open: func() { h.open(newRecords(h.menu)) },
	}, {
		label: w.Phrase("Settings"), help: w.Phrase("Names, keys, the look and the language."),
		open: func() { h.open(newSettings(h.menu)) },
	}, {
		label: w.Phrase("How to play"), help: w.Phrase("What is what on the sea, in every mode."),
		open: func() { h.open(&help{menu: h.menu}) },
	}, {
		label: w.Phrase("Quit"), help: w.Phrase("Fair winds!"), open: h.loop.Pop,
	}}
}

// invite opens a room with the mode, sea and length that were set up last.
func (h *home) invite() {
	room, err := h.Invite(termsOf(h.progress()).setup(h.Rules, h.loop.Now()))
	if err != nil {
		h.tell(h.words.Phrase("Invite a friend"), h.words.Phrase("The room could not be opened."), err.Error())
		return
	}
	h.loop.Push(room)
}

func (h *home) choices() []ui.Choice {
	up, down := h.upAndDown(h.words.Phrase("move"), func(by int) { h.table.Move(by, len(h.entries)) })
	quit := h.back()
	quit.Label = "" // the menu has a row for it
	return []ui.Choice{up, down, h.enter(h.words.Phrase("choose"), h.entries[h.table.Selected].open), quit}
}

func (h *home) handle(event terminal.Event) {
	if h.table.Handle(event, len(h.entries)) != ui.NoClick {
		h.entries[h.table.Selected].open()
	}
}

func (h *home) draw(g *grid.Grid, hints *ui.Choices) {
	const roomyHeight = 27
	width, height := g.Size()
	rows, bottom := len(h.entries)+2, height-1 // in a low window, the last row is the help's
	if height >= roomyHeight {
		rows, bottom = rows+helpRows, height
	}
	spare := max(bottom-rows-1, ui.BannerHeight) // beside the motto
	rows = min(rows, bottom-spare)               // the entries scroll, if it comes to that
	banner := grid.Rect(0, max(spare-12, 0)/4, width, min(spare, max(ui.BannerHeight, spare/3)))
	h.theme.Banner(g, banner, h.theme.Players[0].Say(h.words.Phrase("CASTAWAYS")))
	motto := banner.Max.Y
	if text := h.words.Phrase("A liner has sunk. Who will save the most?"); motto+rows < bottom {
		g.WriteCentred(width/2, motto, h.theme.Players[1].Sayf("  %s  ", text))
	}

	// The panel keeps to the west, so as not to hide the ship.
	box := grid.Rect(max(width/4-homeWidth/2-2, 1), min((motto+1+bottom-rows)/2, bottom-rows), homeWidth, rows)
	panel := h.theme.Panel(g, box, h.theme.Strong.Say(""))
	h.table.Draw(panel, min(len(h.entries), panel.Height), h.content())
	hints.DrawOnOutline(panel, h.keys())

	help := h.entries[h.table.Selected].help
	if height >= roomyHeight {
		panel.Paragraph(len(h.entries)+1, h.theme.Faint.Say(help))
	} else {
		g.Write(0, bottom, h.theme.Faint.Say(ui.Pad(ui.Pad("", box.Min.X+2)+help, width)))
	}
}
