package room

import (
	"errors"
	"slices"
	"strings"

	"github.com/castaways/castaways/cmd/castaways/internal/play"
	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/internal/sea/chart"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/bots"
)

// The lobby's box is as wide as the invitation needs, within these bounds.
const (
	minLobbyWidth = 76
	maxLobbyWidth = 110
)

// What the box takes up, beside its text.
const (
	boxColumns = 4
	boxRows    = 2
)

func (v *Visit) keys() ui.Keys {
	return ui.Keys{Theme: ui.NewTheme(v.session.Look(v.loop.Abilities())), Words: v.session.Words()}
}

func (v *Visit) drawLobby(g *grid.Grid) {
	look, words := v.session.Look(v.loop.Abilities()), v.session.Words()
	if sea := v.lobby.backdrop(); sea != nil {
		v.renderer.DrawSea(g, sea, look)
	}
	keys := v.keys()
	boxWidth := minLobbyWidth
	for _, line := range v.invitation {
		boxWidth = max(boxWidth, grid.Width(line)+boxColumns)
	}
	windowWidth, height := g.Size()
	boxWidth = min(boxWidth, maxLobbyWidth, windowWidth)
	width, boats := boxWidth-boxColumns, max(len(v.lobby.boats), 1)

	above := v.termsLines(keys.Theme, width)
	forHints := make([]grid.Line, 1+v.choices.Height(keys, width))
	below := append(v.statusLines(keys.Theme, width), forHints...)
	// The invitation, the story and blank lines get the rows that are left, in that order.
	spare := height - boxRows - len(above) - boats - len(below)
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
	box := grid.Centred(g.Bounds(), boxWidth, len(above)+boats+len(below)+boxRows)
	panel := keys.Panel(g, box, keys.Strong.Say(title))
	panel.Lines(0, above)
	panel.Lines(len(above), v.table(keys.Theme).Layout(width))
	panel.CentreLines(len(above)+boats, below)
	v.choices.Draw(panel, keys)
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

// termsLines says what is to be played.
func (v *Visit) termsLines(theme ui.Theme, width int) []grid.Line {
	words, setup := v.session.Words(), &v.lobby.plan.Setup
	mode := ui.ModeWords(words, setup.Mode)
	name, about := mode.Name, mode.Motto
	length := ui.ClockText(sim.Ticks(setup.Rules.RoundSeconds(setup.Mode)))
	if setup.Chart != nil && setup.Chart.Untimed {
		length = words.Phrase("no clock")
	}
	if v.lobby.plan.Chart != nil {
		name = play.Title(words, v.lobby.plan) + ": " + name
	}
	if bestOf := v.lobby.series.BestOf; bestOf > 1 && !setup.Friendly() {
		length += ", " + words.Phrase("best of %d", bestOf)
	}
	return grid.Line{theme.Strong.Sayf("%s, %s. ", name, length), theme.Plain.Say(about)}.Wrap(width)
}

// story returns the chart's story, for a lobby that has room for it.
func (v *Visit) story(theme ui.Theme, width int) []grid.Line {
	played := v.lobby.plan.Chart
	if played == nil || played.Story == (chart.Text{}) {
		return nil
	}
	text := played.Story.In(v.session.Words().Language())
	return grid.Line{theme.Faint.Say(strings.Join(strings.Fields(text), " "))}.Wrap(width)
}

func (v *Visit) table(theme ui.Theme) *grid.Table {
	words := v.session.Words()
	table := &grid.Table{Columns: []grid.Column{
		{}, {Gap: 1, Grow: true, Shrink: true}, {Gap: 1, Grow: true}, {Gap: 1, Grow: true}, {Gap: 1, Right: true},
	}}
	for row, boat := range v.lobby.boats {
		who, won, state := "", "", theme.Faint.Say(words.Phrase("not ready"))
		if boat.mine {
			who = words.Phrase("you")
		}
		if !boat.IsPerson() {
			who = words.Phrase("rival, level %d", 1+slices.Index(bots.Ladder(), boat.Rival))
		}
		if wins := v.lobby.series.Wins[row]; wins > 0 {
			won = words.Plural(wins, "%d win", "%d wins")
		}
		if boat.ready {
			state = theme.Good.Say(words.Phrase("ready"))
		}
		number, name := theme.Players[row].Reversed().Sayf(" %d ", row+1), theme.Players[row].Say(boat.Name)
		table.AddSpans(number, name, theme.Plain.Say(who), theme.Gold.Say(won), state)
	}
	return table
}

// statusLines says who is watching, and what the room is waiting for.
func (v *Visit) statusLines(theme ui.Theme, width int) (lines []grid.Line) {
	words, l := v.session.Words(), &v.lobby
	if len(l.spectators) > 0 {
		heading := theme.Faint.Say(words.Phrase("Watching (%d):", len(l.spectators)) + " ")
		lines = append(lines, grid.Line{heading, theme.Plain.Say(strings.Join(l.spectators, ", "))}.Clip(width))
	}
	var status grid.Span
	switch seated := slices.ContainsFunc(l.boats, func(b lobbyBoat) bool { return b.mine }); {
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
