package room

import (
	"cmp"
	"slices"

	"github.com/castaways/castaways/cmd/castaways/internal/play"
	"github.com/castaways/castaways/cmd/castaways/internal/profile/prefs"
	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/internal/sea/chart"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/input"
	"github.com/castaways/castaways/sim"
)

const noticeTicks = 4 * sim.TicksPerSecond

// rowing is a guest's own part of a round.
type rowing struct {
	contest     *contest
	stage       *play.Stage // nil once the round has stopped
	hands       []play.Hand
	away        [sim.MaxBoats]bool
	alone       bool   // with rivals, and so free to call the round off
	vacancy     string // the name on a boat that the guest may claim
	guestCount  int    // guests in the room
	hint        chart.Text
	notice      string
	noticeUntil sim.Tick
	asksToLeave bool
}

// enterContest turns from the lobby to a round that has started. The room must be locked.
func (v *Visit) enterContest() {
	started := v.room.contest
	v.rowing = rowing{contest: started, away: started.away, guestCount: len(v.room.guests)}
	v.stage = &play.Stage{
		Session: v.session, Loop: v.loop, Rowers: started.Rowers, InRoom: true, View: new(sim.View),
		Title: cmp.Or(started.series.Announce(v.session.Words()), v.chartTitle()),
	}
	// A spectator may stay in their settings.
	if _, onResult := v.loop.Top().(*play.Result); onResult || len(started.hands(v.guest)) > 0 {
		v.loop.CloseAbove()
	}
}

// followContest copies the round to the stage. The room must be locked.
func (v *Visit) followContest() {
	stage, contest := v.stage, v.contest
	copyView(stage.View, contest.Round.View())
	stage.Countdown = contest.Countdown
	if hands := contest.hands(v.guest); stage.Keyboard == nil || !slices.Equal(hands, v.hands) {
		v.hands = hands
		stage.Seat(hands...)
		if !contest.stopped {
			contest.SeatKeyboard(stage.Keyboard)
		}
		if len(hands) > 0 && stage.Countdown == 0 {
			v.announce(v.session.Words().Phrase("Welcome back. You have the oars again."))
		}
	}
	if contest.coach != nil && contest.Countdown == 0 {
		v.hint = contest.coach.Hint()
	}
	v.noteComingsAndGoings()
	stage.Ring()
	if contest.stopped {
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
	if len(guests) > v.guestCount {
		v.announce(v.session.Words().Phrase("%s has come in, and is watching.", guests[len(guests)-1].name(0)))
	}
	v.guestCount, v.alone, v.vacancy = len(guests), v.contest.belongsTo(v.guest), ""
	if gone := v.contest.formerSelf(v.guest); gone != nil {
		v.vacancy = gone.name(0)
	}
	for boat, away := range v.contest.away {
		switch words := v.session.Words(); {
		case away == v.away[boat]:
		case away:
			v.announce(words.Phrase("%s has gone. A rival rows for now.", v.contest.Rowers[boat].Name))
		case v.contest.seats[boat].guest != v.guest:
			v.announce(words.Phrase("%s is back.", v.contest.Rowers[boat].Name))
		}
	}
	v.away = v.contest.away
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
	case quits && (v.asksToLeave || len(v.hands) == 0 && !v.guest.isHost):
		v.loop.Pop()
	case v.asksToLeave && v.alone && event.Key == v.lobbyKey():
		v.room.change(func() { v.contest.calledOff = true })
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
	case v.asksToLeave && v.guest.isHost:
		return words.Phrase("%s ends the game for everybody; Esc stays.", quit())
	case v.asksToLeave:
		return words.Phrase("A shared round goes on. %s leaves it; Esc stays.", quit())
	case v.vacancy != "":
		return words.Phrase("%s has gone. Enter takes that boat.", v.vacancy)
	case v.notice != "" && v.stage.View.Tick < v.noticeUntil:
		return v.notice
	case len(v.hands) == 0 && v.guest.isHost:
		return words.Phrase("You are watching this round.")
	case len(v.hands) == 0:
		return words.Phrase("You are watching this round. %s leaves.", quit())
	}
	return v.stage.Advice(v.hint)
}
