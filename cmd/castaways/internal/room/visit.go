package room

import (
	"slices"

	"github.com/castaways/castaways/cmd/castaways/internal/ending"
	"github.com/castaways/castaways/cmd/castaways/internal/play"
	"github.com/castaways/castaways/cmd/castaways/internal/prefs"
	"github.com/castaways/castaways/cmd/castaways/internal/session"
	"github.com/castaways/castaways/cmd/internal/screen"
	"github.com/castaways/castaways/cmd/internal/terminal"
	"github.com/castaways/castaways/input"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

const noticeTicks = 4 * sim.TicksPerSecond

// Visit is one guest's stay in a room, and the screen that shows it: the lobby,
// or the round if there is one. Only Leave and Playing may be called from another goroutine.
type Visit struct {
	session    *session.Session
	room       *room
	guest      *guest
	loop       *screen.Loop
	invitation []string

	lobby lobby // as it was last seen

	race        *race       // the latest that was shown
	stage       *play.Stage // nil between races
	hands       []play.Hand
	away        [sim.MaxBoats]bool
	notice      string
	noticeUntil sim.Tick
	asksToLeave bool
	leaving     bool // as soon as the result has closed
}

// Invite marks the visit as the host's, and gives its lobby the lines that say how to join.
func (v *Visit) Invite(lines []string) *Visit {
	v.invitation = lines
	v.room.change(func() { v.guest.isHost = true })
	return v
}

// Leave gives up the guest's place. It may be called more than once.
func (v *Visit) Leave() { v.room.dismiss(v.guest) }

// Playing reports whether a round is running, which is no time to call the guest idle.
func (v *Visit) Playing() bool {
	v.room.mutex.Lock()
	defer v.room.mutex.Unlock()
	return v.room.racing()
}

// Update implements screen.Screen.
func (v *Visit) Update(loop *screen.Loop, message screen.Message) {
	switch message := message.(type) {
	case screen.Opened:
		v.loop = loop
		v.room.change(func() { v.guest.loop = loop })
		v.follow()
	case changed:
		v.follow()
	case screen.Uncovered: // the settings may have changed
		if v.leaving {
			loop.Pop()
		}
		v.room.change(func() { v.guest.names = [2]string(v.session.Prefs.Names[:2]) })
	case terminal.Event:
		if v.stage != nil {
			v.steer(message)
		} else if message.Kind == terminal.KeyPressed {
			v.choose(message.Key)
		}
	case screen.Closed:
		v.Leave()
	}
}

// follow copies what is to be seen. This is all that a guest does with the room locked in a frame.
func (v *Visit) follow() {
	r := v.room
	r.mutex.Lock()
	defer r.mutex.Unlock()
	v.guest.woken = false
	if r.racing() && r.race != v.race {
		v.race, v.hands, v.away, v.notice, v.asksToLeave = r.race, nil, r.race.away, "", false
		v.stage = &play.Stage{Session: v.session, Loop: v.loop, Rowers: r.race.Rowers, View: new(sim.View)}
		if _, onResult := v.loop.Top().(*play.Result); onResult || len(r.race.hands(v.guest)) > 0 {
			v.loop.CloseAbove()
		}
	}
	if v.stage != nil {
		v.followRace()
	}
	if v.stage == nil {
		v.lobby.follow(r, v.guest)
	}
}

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
	v.noteAbsences()
	stage.Ring()
	if race.stopped {
		v.stage = nil
		if stage.View.Over() {
			v.loop.CloseAbove()
			v.loop.Push(v.result(stage))
		}
	}
}

func (v *Visit) noteAbsences() {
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
	case prefs.Pauses(event.Key) && !v.asksToLeave:
		v.asksToLeave = true
	default:
		v.asksToLeave = false
	}
}

// Draw implements screen.Screen.
func (v *Visit) Draw(g *grid.Grid) {
	if v.stage == nil {
		v.drawLobby(g)
		return
	}
	v.stage.Caption = v.caption()
	v.stage.Footer = v.stage.Caption
	v.stage.Draw(g)
}

func (v *Visit) caption() string {
	words := v.session.Words()
	quit := func() string { return v.stage.Keys().Label(input.Key(v.stage.Deck.QuitKey())) }
	switch {
	case v.asksToLeave:
		return words.Phrase("A shared round goes on. %s leaves it; Esc stays.", quit())
	case v.notice != "" && v.stage.View.Tick < v.noticeUntil:
		return v.notice
	case len(v.hands) == 0:
		return words.Phrase("You are watching this round. %s leaves.", quit())
	}
	return ""
}
