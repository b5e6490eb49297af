package room

import (
	"errors"
	"slices"
	"strings"
	"time"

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
	box, unsaid := v.drawInvitation(g, keys.Theme)
	boxWidth, height := box.Dx(), box.Dy()
	if box.Empty() {
		boxWidth, height = minLobbyWidth, g.Bounds().Dy()
		for _, line := range unsaid {
			boxWidth = max(boxWidth, grid.Width(line)+boxColumns)
		}
		boxWidth = min(boxWidth, maxLobbyWidth, g.Bounds().Dx())
	}
	width, boats := boxWidth-boxColumns, max(len(v.lobby.boats), 1)

	above, chat := v.termsLines(keys.Theme, width), v.chatLines(v.lobby.chat, keys.Theme, width)
	var forHints []grid.Line
	if !v.byTouch() {
		forHints = make([]grid.Line, v.choices.Height(keys, width))
	}
	status := v.statusLines(keys.Theme, width)
	// The rows that are left go to the line to send, the chat, the rest of the invitation, the story and blank lines.
	spare := height - boxRows - len(above) - boats - len(status) - len(forHints)
	take := func(wanted int) int {
		rows := max(min(wanted, spare), 0)
		spare -= rows
		return rows
	}
	invitation := v.invitation.wrap(unsaid, keys.Theme, width)
	invitationRows := take(min(len(invitation), 4))
	chat = chat[len(chat)-take(len(chat)):]
	invitation = invitation[:invitationRows+take(len(invitation)-invitationRows)]
	if story := v.story(keys.Theme, width); len(story) <= spare {
		above = append(above, story[:take(len(story))]...)
	}
	gap := func(wanted bool) []grid.Line {
		if !wanted {
			return nil
		}
		return make([]grid.Line, take(1))
	}
	below := slices.Concat(status, gap(len(forHints) > 0), forHints)
	above = slices.Concat(invitation, gap(len(invitation) > 0), above, gap(true))
	chat = slices.Concat(gap(true), chat, gap(len(chat) > 0))

	title := words.Phrase("Lobby of room %s", grid.Clip(v.room.name, width/2))
	if v.room.registry.isSecret(v.room.name) {
		title = words.Phrase("Lobby")
	}
	if box.Empty() {
		box = grid.Centred(g.Bounds(), boxWidth, len(above)+boats+len(chat)+len(below)+boxRows)
	}
	panel := keys.Panel(g, box, keys.Strong.Say(title))
	panel.Lines(0, above)
	panel.Lines(len(above), v.table(keys.Theme).Layout(width))
	panel.Lines(len(above)+boats, chat)
	panel.CentreLines(len(above)+boats+len(chat), below)
	if !v.byTouch() {
		v.choices.Draw(panel, keys)
	}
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
	if goals := v.starGoals(); goals != "" {
		about = goals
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
	var names []string
	for _, s := range l.spectators {
		if s.isMe {
			s.name += " (" + words.Phrase("you") + ")"
		}
		names = append(names, s.name)
	}
	if len(names) > 0 {
		heading := theme.Faint.Say(words.Phrase("Watching (%d):", len(names)) + " ")
		lines = append(lines, grid.Line{heading, theme.Plain.Say(strings.Join(names, ", "))}.Clip(width))
	}
	if len(l.away) > 0 {
		away := words.Phrase("Away: %s", strings.Join(l.away, ", "))
		lines = append(lines, grid.Line{theme.Faint.Say(away)}.Clip(width))
	}
	var status grid.Span
	switch {
	case errors.Is(l.failed, errBrokeDown):
		status = theme.Alarm.Say(words.Phrase("That round broke down. Get ready for another."))
	case l.failed != nil:
		status = theme.Alarm.Say(words.Phrase("The round cannot start: %v", l.failed))
	case l.me.watching:
		status = theme.Plain.Say(words.Phrase("You will watch the next round."))
	case l.place > 0:
		status = theme.Plain.Say(words.Phrase("You, %s, are number %d in the queue for a boat.",
			l.me.name(0), l.place))
	case l.giveWayIn > 0 && !l.me.ready:
		status = theme.Gold.Say(words.Phrase("Be ready within %d s, or your boat goes to the next in the queue.",
			l.giveWayIn/time.Second))
	case l.giveWayIn > 0:
		status = theme.Plain.Say(words.Phrase("Idle boats give way in %d s.", l.giveWayIn/time.Second))
	case l.missed != "" && !l.me.ready && len(l.selves) == 0:
		status = theme.Plain.Say(words.Phrase("%s has gone. The wins stand if they come back.", l.missed))
	case l.me.ready:
		status = theme.Plain.Say(words.Phrase("Waiting for the others."))
	case v.byTouch():
		status = theme.Strong.Say(words.Phrase("Tap the yellow button when you are ready."))
	default:
		status = theme.Strong.Say(words.Phrase("Press Enter when you are ready."))
	}
	return append(lines, grid.Line{status}.Wrap(width)...)
}
