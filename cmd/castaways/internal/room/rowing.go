package room

import (
	"slices"
	"strings"

	"github.com/castaways/castaways/cmd/castaways/internal/play"
	"github.com/castaways/castaways/cmd/castaways/internal/profile/prefs"
	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/input"
	"github.com/castaways/castaways/sim"
)

const noticeTicks = 4 * sim.TicksPerSecond

// rowing is a guest's own part of a round.
type rowing struct {
	round       *sharedRound
	display     *play.Display // nil once the round has stopped
	boats       []sim.Player
	away        [sim.MaxBoats]bool
	alone       bool   // with rivals, and so free to call the round off
	vacancy     string // the name on a boat that the guest may claim
	guestCount  int    // guests in the room
	notice      string
	noticeUntil sim.Tick
	asksToLeave bool
}

// enterRound turns from the lobby to a round that has started. The room must be locked.
func (v *Visit) enterRound() {
	started := v.room.round
	v.rowing = rowing{round: started, away: started.away, guestCount: len(v.room.guests)}
	v.display = &play.Display{
		Session: v.session, Loop: v.loop, Plan: started.Plan, Series: started.Series,
		InRoom: true, View: new(sim.View),
	}
	// A spectator may stay in their settings.
	if _, onResult := v.loop.Top().(*play.Result); onResult || len(started.boatsOf(v.guest)) > 0 {
		v.loop.CloseAbove()
	}
}

// followRound copies the round to the display. The room must be locked.
func (v *Visit) followRound() {
	display, shared := v.display, v.round
	shared.View().CopyTo(display.View)
	display.Countdown = shared.Countdown
	if boats := shared.boatsOf(v.guest); display.Helm == nil || !slices.Equal(boats, v.boats) {
		v.boats = boats
		display.TakeBoats(boats)
		if !shared.stopped {
			display.Helm.Join(shared.Round)
		}
		if len(boats) > 0 && display.Countdown == 0 {
			v.announce(v.session.Words().Phrase("Welcome back. You have the oars again."))
		}
	}
	if shared.Countdown == 0 {
		display.Hint = shared.Hint()
	}
	v.noteComingsAndGoings()
	display.Ring()
	if shared.stopped {
		v.display = nil
		if shared.outcome != nil {
			v.result = v.newResult(display)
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
	v.guestCount, v.alone, v.vacancy = len(guests), v.round.belongsTo(v.guest), ""
	if gone := v.round.formerSelf(v.guest); gone != nil {
		v.vacancy = gone.name(0)
	}
	for boat, seat := range v.round.seats {
		away, wasAway := v.round.away[boat], v.away[boat]
		if away && !wasAway {
			v.announce(v.session.Words().Phrase("%s has gone. A rival rows for now.", seat.Name))
		} else if !away && wasAway && seat.guest != v.guest {
			v.announce(v.session.Words().Phrase("%s is back.", seat.Name))
		}
	}
	v.away = v.round.away
}

func (v *Visit) announce(notice string) {
	v.notice, v.noticeUntil = notice, v.display.View.Tick+noticeTicks
}

// steer takes a key during a round, which nobody can pause.
func (v *Visit) steer(event terminal.Event) {
	v.loop.SkipDraw() // the room sends the next frame in a moment
	v.display.Tune()
	if v.display.Helm.Handle(v.loop, event) || event.Kind != terminal.KeyPressed {
		return
	}
	switch quits := event.Key == v.display.Helm.QuitKey(); {
	case quits && (v.asksToLeave || len(v.boats) == 0 && !v.guest.isHost):
		v.loop.Pop()
	case v.asksToLeave && v.alone && event.Key == v.lobbyKey():
		v.room.change(func() { v.round.calledOff = true })
	case v.vacancy != "" && ui.Confirms(event):
		v.room.change(func() { v.room.handBack(v.guest) })
	default:
		v.asksToLeave = prefs.Pauses(event.Key) && !v.asksToLeave
	}
}

func (v *Visit) lobbyKey() terminal.Key { return v.display.Helm.FreeKey("lbz") }

func (v *Visit) caption() string {
	words := v.session.Words()
	quit := func() string { return v.display.Keys().Label(input.Key(v.display.Helm.QuitKey())) }
	switch {
	case v.asksToLeave && v.alone:
		lobby := v.display.Keys().Label(input.Key(v.lobbyKey()))
		return words.Phrase("%s ends the round, for the lobby. %s leaves; Esc stays.", lobby, quit())
	case v.asksToLeave && v.guest.isHost:
		return words.Phrase("%s ends the game for everybody; Esc stays.", quit())
	case v.asksToLeave:
		return words.Phrase("A shared round goes on. %s leaves it; Esc stays.", quit())
	case v.vacancy != "":
		return words.Phrase("%s has gone. Enter takes that boat.", v.vacancy)
	case v.notice != "" && v.display.View.Tick < v.noticeUntil:
		return v.notice
	case len(v.boats) == 0 && v.guest.isHost:
		return words.Phrase("You are watching this round.")
	case len(v.boats) == 0:
		return words.Phrase("You are watching this round. %s leaves.", quit())
	}
	return v.display.Advice()
}

func (v *Visit) newResult(display *play.Display) *play.Result {
	words := v.session.Words()
	rematch := func() {
		v.loop.Pop()
		v.sayReady()
	}
	again := play.RematchLabel(words, *v.round.outcome)
	if len(v.boats) == 0 {
		again = words.Phrase("row next")
	}
	leave := func() {
		v.loop.Pop()
		v.leaving = true
	}
	return &play.Result{
		Display: display,
		Ending:  play.Ending{Outcome: *v.round.outcome},
		Choices: []ui.Choice{
			{Key: terminal.Enter, Also: []terminal.Key{"r"}, Label: again, Do: rematch},
			{Key: terminal.Escape, Label: words.Phrase("lobby"), Do: v.loop.Pop},
		},
		Leave: ui.Choice{Label: v.leaveLabel(), Do: leave},
	}
}

// remarkOnResult lets a guest who lingers over the result know that others are waiting,
// or else that they have left. The room must be locked.
func (v *Visit) remarkOnResult() {
	if v.result == nil {
		return
	}
	var ready, gone []string
	for _, boat := range v.lobby.boats {
		if boat.ready && boat.IsPerson() {
			ready = append(ready, boat.Name)
		}
	}
	present := v.room.namesInUse() // by name, as somebody who has come back is another guest
	for _, s := range v.round.seats {
		if s.guest != nil && !slices.Contains(present, s.guest.name(s.Keys)) {
			gone = append(gone, s.Name)
		}
	}
	switch words, remark := v.session.Words(), &v.result.Ending.Remark; {
	case len(ready) > 0:
		*remark = words.Phrase("Ready for more: %s", strings.Join(ready, ", "))
	case len(gone) > 0:
		*remark = words.Phrase("No longer here: %s", strings.Join(gone, ", "))
	default:
		*remark = ""
	}
}
