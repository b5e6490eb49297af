package room

import (
	"slices"

	"github.com/castaways/castaways/cmd/castaways/internal/play"
	"github.com/castaways/castaways/cmd/castaways/internal/prefs"
	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/internal/chart"
	"github.com/castaways/castaways/cmd/internal/terminal"
	"github.com/castaways/castaways/input"
	"github.com/castaways/castaways/sim"
)

const noticeTicks = 4 * sim.TicksPerSecond

// rowing is a guest's own part of a race.
type rowing struct {
	race        *race
	stage       *play.Stage // nil once the race has stopped
	hands       []play.Hand
	away        [sim.MaxBoats]bool
	alone       bool   // with rivals, and so free to call the race off
	vacancy     string // the name on a boat that the guest may claim
	company     int    // guests in the room
	hint        chart.Text
	notice      string
	noticeUntil sim.Tick
	asksToLeave bool
}

// followRace copies the race to the stage. The room must be locked.
func (v *Visit) followRace() {
	stage, race := v.stage, v.race
	copyView(stage.View, race.Round.View())
	stage.Countdown = race.Countdown
	if hands := race.hands(v.guest); stage.Keyboard == nil || !slices.Equal(hands, v.hands) {
		v.hands = hands
		stage.Seat(hands...)
		if !race.stopped {
			race.SeatKeyboard(stage.Keyboard)
		}
		if len(hands) > 0 && stage.Countdown == 0 {
			v.announce(v.session.Words().Phrase("Welcome back. You have the oars again."))
		}
	}
	if race.coach != nil && race.Countdown == 0 {
		v.hint = race.coach.Hint()
	}
	v.noteComingsAndGoings()
	stage.Ring()
	if race.stopped {
		v.stage = nil
		if stage.View.Over() {
			v.result = v.newResult(stage)
			v.loop.CloseAbove()
			v.loop.Push(v.result)
		}
	}
}

func (v *Visit) noteComingsAndGoings() {
	guests := v.room.guests
	if len(guests) > v.company {
		v.announce(v.session.Words().Phrase("%s has come in, and is watching.", guests[len(guests)-1].name(0)))
	}
	v.company, v.alone, v.vacancy = len(guests), v.race.belongsTo(v.guest), ""
	if gone := v.race.formerSelf(v.guest); gone != nil {
		v.vacancy = gone.name(0)
	}
	for boat, away := range v.race.away {
		switch words := v.session.Words(); {
		case away == v.away[boat]:
		case away:
			v.announce(words.Phrase("%s has gone. A rival rows for now.", v.race.Rowers[boat].Name))
		case v.race.seats[boat].guest != v.guest:
			v.announce(words.Phrase("%s is back.", v.race.Rowers[boat].Name))
		}
	}
	v.away = v.race.away
}

func (v *Visit) announce(notice string) {
	v.notice, v.noticeUntil = notice, v.stage.View.Tick+noticeTicks
}

// steer takes a key during a round, which nobody can pause.
func (v *Visit) steer(event terminal.Event) {
	v.loop.SkipDraw() // the next frame is at hand
	v.stage.Tune()
	if v.stage.Keyboard.Handle(v.loop, event) || event.Kind != terminal.KeyPressed {
		return
	}
	switch quits := event.Key == v.stage.Keyboard.QuitKey(); {
	case quits && (v.asksToLeave || len(v.hands) == 0 && !v.isHost):
		v.loop.Pop()
	case v.asksToLeave && v.alone && event.Key == v.lobbyKey():
		v.room.change(func() { v.race.calledOff = true })
	case v.vacancy != "" && ui.Confirms(event):
		v.room.change(func() { v.room.handBack(v.guest) })
	case prefs.Pauses(event.Key) && !v.asksToLeave:
		v.asksToLeave = true
	default:
		v.asksToLeave = false
	}
}

func (v *Visit) lobbyKey() terminal.Key { return v.stage.Keyboard.FreeKey("lbz") }

func (v *Visit) caption() string {
	words := v.session.Words()
	quit := func() string { return v.stage.Keys().Label(input.Key(v.stage.Keyboard.QuitKey())) }
	switch {
	case v.asksToLeave && v.alone:
		lobby := v.stage.Keys().Label(input.Key(v.lobbyKey()))
		return words.Phrase("%s ends the round, for the lobby. %s leaves; Esc stays.", lobby, quit())
	case v.asksToLeave && v.isHost:
		return words.Phrase("%s ends the game for everybody; Esc stays.", quit())
	case v.asksToLeave:
		return words.Phrase("A shared round goes on. %s leaves it; Esc stays.", quit())
	case v.vacancy != "":
		return words.Phrase("%s has gone. Enter takes that boat.", v.vacancy)
	case v.notice != "" && v.stage.View.Tick < v.noticeUntil:
		return v.notice
	case len(v.hands) == 0 && v.isHost:
		return words.Phrase("You are watching this round.")
	case len(v.hands) == 0:
		return words.Phrase("You are watching this round. %s leaves.", quit())
	}
	return v.stage.Advice(v.hint)
}
