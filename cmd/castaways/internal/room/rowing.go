package room

import (
	"slices"

	"github.com/castaways/castaways/cmd/castaways/internal/ending"
	"github.com/castaways/castaways/cmd/castaways/internal/play"
	"github.com/castaways/castaways/cmd/castaways/internal/prefs"
	"github.com/castaways/castaways/cmd/internal/terminal"
	"github.com/castaways/castaways/input"
	"github.com/castaways/castaways/sim"
)

const noticeTicks = 4 * sim.TicksPerSecond

// followRace copies the race to the stage. The room must be locked.
func (v *Visit) followRace() {
	stage, race := v.stage, v.race
	copyView(stage.View, race.Round.View())
	stage.Countdown = race.Countdown
	if hands := race.hands(v.guest); stage.Deck == nil || !slices.Equal(hands, v.hands) {
		v.hands, stage.Deck = hands, play.NewDeck(v.session.Prefs.Layout, stage.View.Mode, hands...)
		stage.Tune()
		if !race.stopped {
			race.SeatDeck(stage.Deck)
		}
		if len(hands) > 0 && stage.Countdown == 0 {
			v.announce(v.session.Words().Phrase("Welcome back. You have the oars again."))
		}
	}
	v.noteComingsAndGoings()
	stage.Ring()
	if race.stopped {
		v.stage = nil
		if stage.View.Over() {
			v.loop.CloseAbove()
			v.loop.Push(v.result(stage))
		}
	}
}

func (v *Visit) noteComingsAndGoings() {
	guests := v.room.guests
	if len(guests) > v.company {
		v.announce(v.session.Words().Phrase("%s has come in, and is watching.", guests[len(guests)-1].name(0)))
	}
	v.company, v.alone = len(guests), v.race.belongsTo(v.guest)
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

func (v *Visit) result(stage *play.Stage) *play.Result {
	words := v.session.Words()
	rematch := func() {
		v.loop.Pop()
		v.room.change(func() { v.guest.ready, v.guest.watching = true, false })
	}
	choices := []play.Choice{
		{Key: terminal.Enter, Label: words.Phrase("rematch"), Do: rematch},
		{Key: "r", Do: rematch},
		{Key: terminal.Escape, Label: words.Phrase("lobby"), Do: v.loop.Pop},
	}
	if len(v.hands) == 0 && !v.guest.watching {
		choices[0].Label = words.Phrase("ready")
	}
	leave := func() {
		v.loop.Pop()
		v.leaving = true
	}
	finished := ending.Ending{View: stage.View, Events: v.race.Events, Series: v.race.series}
	return &play.Result{Stage: stage, Ending: finished, Choices: choices, Leave: leave}
}

// steer takes a key during a round, which nobody can pause.
func (v *Visit) steer(event terminal.Event) {
	v.loop.SkipDraw() // the next frame is at hand
	v.stage.Tune()
	if v.stage.Deck.Handle(v.loop, event) || event.Kind != terminal.KeyPressed {
		return
	}
	switch quits := event.Key == v.stage.Deck.QuitKey(); {
	case quits && (v.asksToLeave || len(v.hands) == 0):
		v.loop.Pop()
	case v.asksToLeave && v.alone && event.Key == v.lobbyKey():
		v.room.change(func() { v.race.calledOff = true })
	case prefs.Pauses(event.Key) && !v.asksToLeave:
		v.asksToLeave = true
	default:
		v.asksToLeave = false
	}
}

func (v *Visit) lobbyKey() terminal.Key { return v.stage.Deck.FreeKey("lbz") }

func (v *Visit) caption() string {
	words := v.session.Words()
	quit := func() string { return v.stage.Keys().Label(input.Key(v.stage.Deck.QuitKey())) }
	switch {
	case v.asksToLeave && v.alone:
		lobby := v.stage.Keys().Label(input.Key(v.lobbyKey()))
		return words.Phrase("%s ends the round, for the lobby. %s leaves; Esc stays.", lobby, quit())
	case v.asksToLeave:
		return words.Phrase("A shared round goes on. %s leaves it; Esc stays.", quit())
	case v.notice != "" && v.stage.View.Tick < v.noticeUntil:
		return v.notice
	case len(v.hands) == 0:
		return words.Phrase("You are watching this round. %s leaves.", quit())
	}
	return ""
}
