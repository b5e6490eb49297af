package room

import (
	"golang.org/x/time/rate"

	"github.com/castaways/castaways/cmd/castaways/internal/profile"
	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/internal/tui/screen"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/render"
	"github.com/castaways/castaways/render/grid"
)

// Visit is one guest's stay in a room, and the screen that shows it: the lobby,
// or the round if there is one. Only Leave, SetAbsent and Playing may be called from another goroutine.
type Visit struct {
	session    *profile.Session
	room       *room
	guest      *guest
	loop       *screen.Loop
	invitation Invitation
	code       ui.QRCode // of its link
	voice      *rate.Limiter
	absent     bool // belongs to the caller of SetAbsent

	lobby    lobby           // as it was last seen
	choices  *ui.Choices     // of the lobby or the round
	renderer render.Renderer // of the sea behind it

	rowing          // the latest round that was shown
	result  *result // of that round, while it is open
	leaving bool    // as soon as the screens above have closed
}

// Invite marks the visit as the host's, and gives its lobby what says how to join.
func (v *Visit) Invite(invitation Invitation) *Visit {
	v.room.change(func() { v.guest.isHost = true })
	v.invitation, v.code = invitation, ui.NewQRCode(invitation.Link)
	return v
}

// Leave gives up the guest's place. It may be called more than once.
func (v *Visit) Leave() { v.room.dismiss(v.guest) }

// SetAbsent says whether the guest's link has gone silent. A rival rows for them while it has.
func (v *Visit) SetAbsent(absent bool) {
	if absent != v.absent {
		v.absent = absent
		v.room.change(func() {
			v.guest.absent = absent
			if absent {
				v.room.lose(v.guest)
			}
		})
	}
}

// Playing reports whether a round is running, which is no time to call the guest idle.
func (v *Visit) Playing() bool {
	v.room.mutex.Lock()
	defer v.room.mutex.Unlock()
	return v.room.playing()
}

// Update implements screen.Screen.
func (v *Visit) Update(loop *screen.Loop, message screen.Message) {
	switch message := message.(type) {
	case screen.Opened:
		v.loop, v.choices = loop, ui.NewChoices(v.offer)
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
		if v.display != nil {
			v.steer(message)
		} else if v.choices.Handle(message) {
			v.follow() // before the next key, which may be waiting already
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
	if r.playing() && r.round != v.round {
		v.enterRound()
	}
	if v.display != nil {
		v.followRound()
	}
	if v.display == nil {
		v.lobby.follow(r, v.guest)
		v.remarkOnResult()
	}
}

// Draw implements screen.Screen.
func (v *Visit) Draw(g *grid.Grid) {
	if v.display == nil {
		v.drawLobby(g)
		return
	}
	v.display.Caption = v.caption()
	v.display.Footer = v.display.Caption
	v.display.Draw(g)
	v.drawRoundChoices(g)
}
