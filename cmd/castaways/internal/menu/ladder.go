package menu

import (
	"fmt"
	"slices"

	"github.com/castaways/castaways/cmd/castaways/internal/career"
	"github.com/castaways/castaways/cmd/castaways/internal/match"
	"github.com/castaways/castaways/cmd/castaways/internal/profile/progress"
	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/bots"
)

// ladderWidth leaves the selected rival to be seen, in a window of 80 columns too.
const ladderWidth = 45

// ladderModes are those in which there is somebody to beat.
func ladderModes() []sim.Mode {
	return slices.DeleteFunc(ui.Modes(), func(mode sim.Mode) bool { return mode.Traits().OneSide })
}

// ladder lists the ten rivals, the best on top. Behind it, the selected one shows their habit.
type ladder struct {
	*menu
	rules  sim.Rules    // the standard ones, as no others climb the ladder
	rivals []bots.Level // from the top down
	stored progress.Progress
	mode   sim.Mode
	next   bots.Level
	table  ui.Table
}

func newLadder(m *menu) *ladder {
	rivals := bots.Ladder()
	slices.Reverse(rivals)
	mode := among(ladderModes(), m.progress().Last.LadderMode)
	return &ladder{menu: m, rules: sim.DefaultRules(), rivals: rivals, mode: mode}
}

func (l *ladder) selected() bots.Level { return l.rivals[l.table.Selected] }

func (l *ladder) refresh() {
	l.stored = l.progress()
	if next := career.NextRival(&l.stored); next != l.next {
		l.next, l.table.Selected = next, slices.Index(l.rivals, next)
	}
}

func (l *ladder) preview() {
	l.backdrop.show(scenery{mode: l.mode, rivals: [sim.MaxBoats]bots.Level{bots.Normal, l.selected()}})
}

func (l *ladder) choices() []ui.Choice {
	left, right := l.sideways(l.words.Phrase("mode"), func(by int) { l.mode = cycle(ladderModes(), l.mode, by) })
	return []ui.Choice{l.enter(l.words.Phrase("start"), l.start), left, right, l.back()}
}

func (l *ladder) handle(event terminal.Event) {
	if l.table.Handle(event, len(l.rivals)) == ui.ClickedAgain {
		l.start()
	}
}

func (l *ladder) start() {
	l.session.Career().Remember(func(last *progress.Remembered) { last.LadderMode = l.mode })
	setup := sim.Setup{Rules: l.rules, Seed: freshSeed(l.loop.Now()), Mode: l.mode, Boats: 2}
	l.play(l.session.Career().Duel(setup, []match.Seat{{Keys: sim.Player1}, {Rival: l.selected()}}))
}

func (l *ladder) content() grid.Table {
	w, theme := l.words, l.theme
	you := l.session.Career().Player(match.Seat{Keys: sim.Player1})
	content := grid.Table{Columns: []grid.Column{{}, {}, {Grow: true, Shrink: true}, {Right: true}}}
	for i, rival := range l.rivals {
		ink, standing := theme.Plain, ""
		if l.stored.HasBeaten(rival) {
			ink, standing = theme.Good, theme.Either("✓ ", "")+w.Phrase("beaten")
		} else if rival == l.next {
			ink, standing = theme.Gold, theme.Either("◀ ", "< ")+w.Phrase("next")
		}
		record := ""
		if wins := l.stored.Rivalry(you, progress.Player{Rival: rival}).LadderWins(); wins != [2]int{} {
			record = fmt.Sprintf("%d - %d", wins[0], wins[1])
		}
		rung := fmt.Sprintf(theme.Either("╟─%2d─╢", "|-%2d-|"), len(l.rivals)-i)
		name := career.RivalName(w, rival)
		content.AddSpans(theme.Faint.Say(rung), ink.Say(name), ink.Say(standing), theme.Faint.Say(record))
	}
	return content
}

func (l *ladder) draw(g *grid.Grid, hints *ui.Choices) {
	w, theme, rungs := l.words, l.theme, len(l.rivals)
	panel := theme.Panel(g, westward(g, ladderWidth, rungs+ui.PortraitHeight+4), theme.Strong.Say(w.Phrase("Ladder")))
	l.table.Draw(panel, rungs, l.content())

	card := panel.Part(grid.Rect(0, rungs+1, panel.Width, ui.PortraitHeight)).Portrait(l.selected())
	card.Line(0, 0, theme.Players[1].Say(career.RivalName(w, l.selected())))
	card.Paragraph(1, theme.Plain.Say(w.Lookup(l.selected().Habit())))
	card.Line(0, card.Height-1, theme.Plain.Say(w.Phrase("Mode")+"  "), theme.Strong.Say("< "+modeName(w, l.mode)+" >"),
		theme.Faint.Say("  "+clock(l.rules.RoundSeconds(l.mode))))
	hints.DrawOnOutline(panel, l.keys())
	hints.Button(card, card.Height-1, terminal.Right)
}
