package room

import (
	"slices"

	"github.com/castaways/castaways/cmd/castaways/internal/play"
	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

const (
	noticeTicks = 4 * sim.TicksPerSecond
	captionRows = 2
)

// rowing is a guest's own part of a round.
type rowing struct {
	round       *sharedRound
	display     *play.Display // nil once the round has stopped
	boats       []sim.Player
	away        [sim.MaxBoats]bool
	mayCallOff  bool
	selves      []formerSelf
	standIns    int // the round's, when the helm last joined it
	guestCount  int // guests in the room
	notice      string
	noticeUntil sim.Tick
	asksToLeave bool
	steered     bool // since the last frame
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
	if v.result != nil || len(started.boatsOf(v.guest)) > 0 {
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
		v.standIns = -1 // so that the new helm joins
		if len(boats) > 0 && display.Countdown == 0 {
			v.announce(v.session.Words().Phrase("Welcome back. You have the oars again."))
		}
	}
	if v.standIns != shared.standIns && !shared.stopped {
		v.standIns = shared.standIns
		display.Helm.Join(shared.Round)
	}
	if v.steered {
		v.steered, shared.attended = false, display.View.Tick
	}
	if shared.Countdown == 0 {
		display.Hint = shared.Hint()
	}
	v.noteComingsAndGoings()
	display.Ring()
	if shared.stopped {
		v.display = nil
		if shared.outcome != nil {
			v.loop.CloseAbove()
			v.result = v.newResult(display)
			v.loop.Push(v.result)
		}
	}
}

func (v *Visit) noteComingsAndGoings() {
	guests := v.room.guests
	if len(guests) > v.guestCount {
		v.announce(v.session.Words().Phrase("%s has come in, and is watching.", guests[len(guests)-1].name(0)))
	}
	v.guestCount, v.mayCallOff, v.selves = len(guests), v.round.mayCallOff(v.guest), formerSelves(v.room, v.guest)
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
	steered := v.display.SwitchSteering(event) || v.display.Helm.Handle(v.loop, event)
	v.steered = v.steered || steered && len(v.boats) > 0
	if !steered && !v.choices.Handle(event) && event.Kind == terminal.KeyPressed {
		v.asksToLeave = false
	}
}

// roundChoices are those beside steering. Whoever has something to lose leaves by two keys.
func (v *Visit) roundChoices() (choices []ui.Choice) {
	words, helm := v.session.Words(), v.display.Helm
	ask := ui.Choice{Key: terminal.Escape, Also: []terminal.Key{"p"}, Do: func() { v.asksToLeave = !v.asksToLeave }}
	leave := ui.Choice{Key: helm.QuitKey(), Label: v.leaveLabel(), Do: v.loop.Pop}
	switch {
	case v.asksToLeave:
		if ask.Label = words.Phrase("stay"); v.mayCallOff {
			callOff := func() { v.room.change(func() { v.round.calledOff = true }) }
			choices = []ui.Choice{{Key: helm.FreeKey("lbz"), Label: words.Phrase("end the round"), Do: callOff}}
		}
		return append(choices, leave, ask)
	case len(v.boats) == 0 && !v.guest.isHost:
		return append(v.claims(v.selves, terminal.Enter), leave, ask)
	}
	return []ui.Choice{ask}
}

// drawRoundChoices shows them in a low box, under a line that says why they are offered.
func (v *Visit) drawRoundChoices(g *grid.Grid) {
	words, keys := v.session.Words(), v.keys()
	windowWidth, windowHeight := g.Size()
	var why string
	switch {
	case v.asksToLeave && v.guest.isHost:
		why = words.Phrase("If you leave, the game ends for everybody.")
	case v.asksToLeave:
		why = words.Phrase("A shared round goes on.")
	case len(v.boats) > 0 || v.guest.isHost:
		return
	case len(v.selves) > 0 && v.selves[0].gone:
		why = words.Phrase("%s has gone. Was that you?", v.selves[0].name)
	case len(v.selves) > 0:
		why = words.Phrase("%s has your key. Is that you?", v.selves[0].name)
	default:
		width := v.choices.Width(keys) // in the corner, to leave a spectator the sea
		v.choices.DrawOnOutline(ui.Panel{Grid: g, X: windowWidth - width, Y: 1, Width: width}, keys)
		return
	}
	width := min(max(grid.Width(why)+2, v.choices.Width(keys))+boxColumns, windowWidth)
	height := v.choices.Height(keys, width-boxColumns) + boxRows
	box := grid.Rect((windowWidth-width)/2, windowHeight-height-captionRows, width, height)
	v.choices.Draw(keys.Panel(g, box, keys.Strong.Say(why)), keys)
}

func (v *Visit) caption() string {
	switch {
	case v.asksToLeave, len(v.selves) > 0: // the choices are there
		return ""
	case v.notice != "" && v.display.View.Tick < v.noticeUntil:
		return v.notice
	case len(v.boats) == 0:
		return v.session.Words().Phrase("You are watching this round.")
	}
	return v.display.Advice()
}
