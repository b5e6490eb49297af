package room

import (
	"errors"
	"slices"
	"strings"

	"github.com/rivo/tview"

	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/internal/widget"
	"github.com/castaways/castaways/input"
	"github.com/castaways/castaways/render"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/bots"
)

const lobbyWidth = 76 // unless the invitation needs more

func (v *Visit) drawLobby(g *grid.Grid) {
	look, words := v.session.Look(v.loop.Abilities()), v.session.Words()
	if sea := v.lobby.backdrop(); sea != nil {
		render.DrawSea(g, sea, look)
	}
	keys := ui.Keys{Theme: ui.NewTheme(look), Words: words}
	outer, height := g.Size()
	widest := lobbyWidth
	for _, line := range v.invitation {
		widest = max(widest, min(grid.Width(line)+4, 110))
	}
	outer = min(outer, widest)
	width, boats := outer-4, max(len(v.lobby.boats), 1)

	var hints []ui.Hint
	for _, option := range v.options() {
		hints = append(hints, ui.Hint{Key: keys.Label(input.Key(option.key)), Action: option.label})
	}
	above := v.terms(keys.Theme, width)
	below := slices.Concat(v.standing(keys.Theme, width), []grid.Line{nil}, keys.HintLines(width, hints...))
	spare := height - 2 - len(above) - boats - len(below)
	if invitation := v.invitationLines(keys.Theme, width); len(invitation) > 0 {
		invitation = append(invitation, nil)
		above = append(invitation[:max(min(len(invitation), spare), 0)], above...)
		spare -= len(invitation)
	}
	if story := v.story(keys.Theme, width); len(story)+2 <= spare {
		above = append(above, story...)
	}
	if spare >= 2 {
		above, below = append(above, nil), slices.Insert(below, 0, nil)
	}

	title := words.Phrase("Lobby of room %s", grid.Clip(v.room.name, width/2))
	panel := keys.Panel(g, ui.Centred(g, outer, len(above)+boats+len(below)+2), keys.Strong.Say(title))
	for row, line := range above {
		panel.Line(0, row, line...)
	}
	panel.Widget(len(above), boats, widget.New(v.table(keys.Theme, width)))
	for row, line := range below {
		panel.Centre(len(above)+boats+row, line...)
	}
}

// invitationLines makes the line to send stand out from those that explain it.
func (v *Visit) invitationLines(theme ui.Theme, width int) (lines []grid.Line) {
	for _, text := range v.invitation {
		style := theme.Plain
		if strings.HasPrefix(strings.TrimSpace(text), "ssh ") {
			style = theme.Gold
		}
		lines = append(lines, grid.Line{style.Say(text)}.Wrap(width)...)
	}
	return lines
}

// terms says what is to be played.
func (v *Visit) terms(theme ui.Theme, width int) []grid.Line {
	words, setup := v.session.Words(), &v.lobby.setup
	name, about := ui.ModeWords(words, setup.Mode)
	length := ui.ClockText(sim.Ticks(setup.Rules.RoundSeconds(setup.Mode)))
	if setup.Chart != nil && setup.Chart.Untimed {
		length = words.Phrase("no clock")
	}
	if v.chart() != nil {
		name = v.chartTitle() + ": " + name
	}
	if bestOf := v.lobby.series.BestOf; bestOf > 1 && hasWinner(setup) {
		length += ", " + words.Phrase("best of %d", bestOf)
	}
	return grid.Line{theme.Strong.Sayf("%s, %s. ", name, length), theme.Plain.Say(about)}.Wrap(width)
}

func (v *Visit) table(theme ui.Theme, width int) *tview.Table {
	words, table := v.session.Words(), tview.NewTable()
	table.SetBorderPadding(0, 0, 1, 1)
	for boat, berth := range v.lobby.boats {
		who, won, state := "", "", theme.Faint.Say(words.Phrase("not ready"))
		if berth.mine {
			who = words.Phrase("you")
		}
		if berth.Rival != "" {
			who = words.Phrase("rival, level %d", 1+slices.Index(bots.Ladder(), berth.Rival))
		}
		if wins := v.lobby.series.Wins[boat]; wins > 0 {
			won = words.Plural(wins, "%d win", "%d wins")
		}
		if berth.ready {
			state = theme.Good.Say(words.Phrase("ready"))
		}
		for column, span := range []grid.Span{
			theme.Players[boat].Reversed().Sayf(" %d ", boat+1),
			theme.Name(sim.Player(boat), berth.Name, width-34-grid.Width(won)),
			theme.Plain.Say(who),
			theme.Gold.Say(won),
			state,
		} {
			cell := tview.NewTableCell(widget.Text(span.Text)).SetStyle(widget.Style(span.Style))
			table.SetCell(boat, column, cell.SetExpansion(min(column, 1)))
		}
		table.GetCell(boat, 4).SetAlign(tview.AlignRight)
	}
	return table
}

// standing says who is watching, and what the room is waiting for.
func (v *Visit) standing(theme ui.Theme, width int) (lines []grid.Line) {
	words, l := v.session.Words(), &v.lobby
	if len(l.spectators) > 0 {
		heading := theme.Faint.Say(words.Phrase("Watching (%d):", len(l.spectators)) + " ")
		lines = append(lines, grid.Line{heading, theme.Plain.Say(strings.Join(l.spectators, ", "))}.Clip(width))
	}
	var status grid.Span
	switch seated := slices.ContainsFunc(l.boats, func(b berth) bool { return b.mine }); {
	case errors.Is(l.failed, errBrokeDown):
		status = theme.Alarm.Say(words.Phrase("That round broke down. Enter starts another."))
	case l.failed != nil:
		status = theme.Alarm.Say(words.Phrase("The round cannot start: %v", l.failed))
	case l.me.watching:
		status = theme.Plain.Say(words.Phrase("You will watch the next round."))
	case !seated:
		status = theme.Plain.Say(words.Phrase("The boats are full. Your turn comes after this round."))
	case l.me.ready:
		status = theme.Plain.Say(words.Phrase("Waiting for the others."))
	default:
		status = theme.Strong.Say(words.Phrase("Press Enter when you are ready."))
	}
	return append(lines, grid.Line{status}.Wrap(width)...)
}
