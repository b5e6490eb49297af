package menu

import (
	"fmt"
	"slices"

	"github.com/castaways/castaways/cmd/castaways/internal/play"
	"github.com/castaways/castaways/cmd/castaways/internal/progress"
	"github.com/castaways/castaways/cmd/castaways/internal/session"
	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/internal/terminal"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/bots"
)

func ladderModes() []sim.Mode { return []sim.Mode{sim.Gale, sim.Calm, sim.Survival} }

// nextRival returns the one above the best who has been beaten, or else the last.
func nextRival(stored *progress.Progress) bots.Level {
	rivals := bots.Ladder()
	for rung, rival := range slices.Backward(rivals) {
		if stored.HasBeaten(rival) {
			return rivals[min(rung+1, len(rivals)-1)]
		}
	}
	return rivals[0]
}

func rivalsBeaten(stored *progress.Progress) (count int) {
	for _, rival := range bots.Ladder() {
		if stored.HasBeaten(rival) {
			count++
		}
	}
	return count
}

// ladderMatch is the first player against a rival. A win offers the next one.
func ladderMatch(s *session.Session, setup sim.Setup, rival bots.Level) play.Match {
	rivals := bots.Ladder()
	rung := slices.Index(rivals, rival)
	match := play.Match{
		Setup: setup, Seats: []play.Seat{{Keys: sim.Player1}, {Rival: rival}},
		Title: s.Words().Phrase("%s, rival %d", rivalName(s.Words(), rival), rung+1),
	}
	Prepare(s, &match)
	record := match.Finished
	match.Finished = func(outcome play.Outcome) play.Report {
		report := record(outcome)
		if len(rivalsOutdone(outcome)) > 0 && rung+1 < len(rivals) {
			setup.Seed = outcome.View.Seed + 1
			next := ladderMatch(s, setup, rivals[rung+1])
			report.Next, report.NextLabel = &next, s.Words().Phrase("face %s", rivalName(s.Words(), rivals[rung+1]))
		}
		return report
	}
	return match
}

// ladder lists the ten rivals, the best on top. Behind it, the selected one shows their habit.
type ladder struct {
	*menu
	rivals []bots.Level // from the top down
	stored progress.Progress
	mode   sim.Mode
	next   bots.Level
	table  *table
}

func newLadder(m *menu) *ladder {
	rivals := bots.Ladder()
	slices.Reverse(rivals)
	mode := among(ladderModes(), m.progress().Choices.LadderMode)
	return &ladder{menu: m, rivals: rivals, mode: mode, table: newTable()}
}

func (l *ladder) selected() bots.Level { return l.rivals[l.table.selected()] }

func (l *ladder) refresh() {
	l.stored = l.progress()
	if next := nextRival(&l.stored); next != l.next {
		l.next = next
		l.fill()
		l.table.selectRow(slices.Index(l.rivals, next))
	}
	l.preview()
}

func (l *ladder) preview() {
	l.backdrop.show(scenery{mode: l.mode, rivals: [sim.MaxBoats]bots.Level{bots.Normal, l.selected()}})
}

func (l *ladder) handle(event terminal.Event) {
	switch by := sideways(event); {
	case ui.Leaves(event):
		l.loop.Pop()
	case ui.Confirms(event):
		l.remember(func(last *progress.Choices) { last.LadderMode = l.mode })
		setup := sim.Setup{Rules: l.Rules, Seed: freshSeed(l.loop.Now()), Mode: l.mode, Boats: 2}
		l.play(ladderMatch(l.session, setup, l.selected()))
	case by != 0:
		l.mode = cycle(ladderModes(), l.mode, by)
	default:
		l.table.handle(event)
	}
	l.preview()
}

func (l *ladder) fill() {
	w, theme := l.words, l.theme
	you := rowerOf(l.session, play.Seat{Keys: sim.Player1})
	var rows [][]grid.Span
	for i, rival := range l.rivals {
		ink, standing := theme.Plain, ""
		if l.stored.HasBeaten(rival) {
			ink, standing = theme.Good, theme.Either("✓ ", "")+w.Phrase("you have won")
		} else if rival == l.next {
			ink, standing = theme.Gold, theme.Either("◀ ", "< ")+w.Phrase("next")
		}
		record := ""
		if rivalry := l.stored.Rivalry(you, progress.Rower{Rival: rival}); rivalry.Rounds() > 0 {
			record = fmt.Sprintf("%d - %d", rivalry.Wins[0], rivalry.Wins[1])
		}
		rung := fmt.Sprintf(theme.Either("╟─%2d─╢", "|-%2d-|"), len(l.rivals)-i)
		rows = append(rows, []grid.Span{
			theme.Faint.Say(rung), ink.Say(rivalName(w, rival)), ink.Say(standing), theme.Faint.Say(record),
		})
	}
	l.table.fill(theme, optionsWidth-4, []column{{}, {}, {names: true}, {right: true}}, rows)
}

func (l *ladder) draw(g *grid.Grid) {
	w, theme, rungs := l.words, l.theme, len(l.rivals)
	panel := theme.Panel(g, westward(g, optionsWidth, rungs+portraitHeight+4), theme.Strong.Say(w.Phrase("Ladder")))
	l.fill()
	l.table.draw(panel, 0, rungs)

	card := panel
	card.Y, card.Height = panel.Y+rungs+1, portraitHeight
	if theme.Pixels {
		drawPortrait(g, card.X, card.Y, slices.Index(bots.Ladder(), l.selected()))
		card.X, card.Width = card.X+portraitWidth+2, card.Width-portraitWidth-2
	}
	card.Line(0, 0, theme.Players[1].Say(rivalName(w, l.selected())))
	paragraph(card, 1, theme.Plain.Say(w.Lookup(l.selected().Habit())))
	card.Line(0, card.Height-1, theme.Plain.Say(w.Phrase("Mode")+"  "), theme.Strong.Say("< "+modeName(w, l.mode)+" >"),
		theme.Faint.Say("  "+clock(l.Rules.RoundSeconds(l.mode))))
	panel.Hints(ui.Hint{Key: "Enter", Action: w.Phrase("start")}, l.sidewaysHint(w.Phrase("mode")), l.backHint())
}
