package room_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/castaways/internal/profile"
	"github.com/castaways/castaways/cmd/castaways/internal/room"
	"github.com/castaways/castaways/cmd/internal/sea/chart"
	"github.com/castaways/castaways/cmd/internal/testkit/screentest"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/sim"
)

// play has guests row a round of one second, and go back to the lobby.
func (p *party) play(guests ...*guest) {
	p.start(guests...)
	p.wait(time.Second + whistle + frame)
	for _, g := range guests {
		p.press(g, terminal.Escape)
	}
}

func (p *party) say(g *guest, text string) {
	g.Press("t")
	g.Paste(text)
	p.press(g, terminal.Enter)
}

func TestTheWinsAndTheBoatsStandAfterAReturn(t *testing.T) {
	for _, identity := range []string{"key", ""} {
		for _, roundsWithout := range []int{0, 1} {
			withParty(t, firstBoatWins(), func(p *party) {
				leader, other := p.join("den", identity), p.join("den", "other")
				p.press(leader, "b", "b")
				p.play(leader, other)
				p.press(other, terminal.Enter)
				leader.Loop.Close()
				p.wait(time.Second)
				other.Sees("Marlin has gone. The wins stand")
				for range roundsWithout {
					p.play(other)
				}

				back := p.join("den", identity)
				if identity == "" {
					back.Sees("I row as Marlin")
					p.press(back, "i")
				}
				assert.Regexp(t, `1 +Marlin +you +1 win`, back.Text())
				p.play(back, other)
				assert.Regexp(t, `1 +Marlin +you +2 wins`, back.Text())
			})
		}
	}
}

func TestWhoeverJoinsOverTheirOwnHungLinkTakesOver(t *testing.T) {
	for _, asks := range []bool{true, false} {
		withParty(t, emptySea(sim.Calm, 2), func(p *party) {
			ana, hung := p.join("den", "ana"), p.join("den", "key")
			p.start(ana, hung)
			back := p.join("den", "key")
			back.Sees("Orca has your key", "Enter row as Orca")
			if asks {
				back.Press(terminal.Enter)
			} else {
				hung.visit.SetAbsent(true)
			}
			p.wait(frame)
			hung.visit.SetAbsent(false)
			p.press(back, "s")
			p.press(hung, "w")
			p.wait(2 * time.Second)
			assert.Equal(t, sim.Astern, p.lastBoats()[1].Oars)
			assert.Equal(t, room.Player{Name: "Orca"}, p.results[0].Players[1])
		})
	}
}

func TestASilentGuestHasTheOarsAgainHoweverFewFramesTheySaw(t *testing.T) {
	withParty(t, emptySea(sim.Calm, 2), func(p *party) {
		ana, bia := p.join("den", ""), p.join("den", "")
		p.start(ana, bia)
		bia.stalled = true
		bia.visit.SetAbsent(true)
		p.wait(time.Second)
		ana.Sees("Orca has gone")
		bia.stalled = false
		bia.visit.SetAbsent(false)
		p.press(bia, "s")
		p.wait(time.Second)
		assert.Equal(t, sim.Astern, p.lastBoats()[1].Oars)
	})
}

func TestIdleBoatsGiveWayAndTheQueueIsTrue(t *testing.T) {
	withParty(t, emptySea(sim.Calm, 1), func(p *party) {
		for range 10 {
			p.join("den", "")
		}
		p.guests[8].Sees("You, Marlin 2, are number 5 in the queue")
		for _, g := range p.guests[2:] {
			p.press(g, terminal.Enter)
		}
		p.wait(20 * time.Second)
		p.guests[0].Sees("Be ready within 10 s")
		assert.False(t, p.guests[0].visit.Playing())
		p.wait(10*time.Second + countdown + time.Second)
		require.Len(t, p.results, 1)
		want := []room.Player{{Name: "Coral"}, {Name: "Beluga"}, {Name: "Manta"}, {Name: "Krill"}}
		assert.Equal(t, want, p.results[0].Players)
	})
}

func TestOneWhoHasWaitedLongEnoughMayGoAlone(t *testing.T) {
	withParty(t, emptySea(sim.Calm, 1), func(p *party) {
		_, ana := p.join("den", ""), p.join("den", "")
		p.press(ana, terminal.Enter)
		p.wait(31 * time.Second)
		p.press(ana, "g")
		assert.True(t, ana.visit.Playing())
	})
}

func TestAHostWithGuestsIsAskedBeforeLeaving(t *testing.T) {
	withParty(t, emptySea(sim.Calm, 1), func(p *party) {
		host, ana := p.join("den", ""), p.join("den", "")
		host.visit.Invite(room.Invitation{})
		p.press(host, "q", "q", "w", "a")
		host.Sees("Stop hosting?")
		p.press(host, terminal.Enter)
		p.start(host, ana)
		p.wait(time.Second + whistle + frame)
		p.press(host, "q", "q")
		host.Sees("Stop hosting?")
		p.press(host, "y")
		assert.True(t, host.Ended())
	})
}

func TestRivalsHaveNamesOfTheirOwn(t *testing.T) {
	withParty(t, emptySea(sim.Calm, 1), func(p *party) {
		ana := p.join("den", "")
		p.press(ana, "r", "r")
		for range 10 {
			assert.Equal(t, 3, strings.Count(ana.Text(), "rival, level"))
			assert.NotRegexp(t, `\w [23] +rival`, ana.Text())
			p.press(ana, "l")
		}
	})
}

func TestANameThatCannotBeSavedSaysSoWithoutTheHostsPath(t *testing.T) {
	withParty(t, emptySea(sim.Calm, 1), func(p *party) {
		ana := p.join("den", "key", func(s *profile.Session, _ *screentest.Driver) {
			s.Store.ConfigDir = filepath.Join(os.DevNull, "guests")
		})
		p.press(ana, "n", "z", "z", terminal.Enter)
		ana.Sees("Not saved")
		assert.NotContains(t, ana.Text(), os.DevNull)
		p.press(ana, terminal.Enter)
		ana.Sees("zz", "Press Enter")
	})
}

func TestChatIsTextAndIsLimitedInLengthAndRate(t *testing.T) {
	withParty(t, emptySea(sim.Calm, 1), func(p *party) {
		ana, bia := p.join("den", ""), p.join("den", "")
		p.say(ana, "\x1b[2J[red]ahoy there")
		bia.Sees("Marlin: ?[2J[red]ahoy there")
		p.say(ana, strings.Repeat("z", 500))
		assert.Equal(t, 80, strings.Count(bia.Text(), "z"))
		p.say(ana, "three")
		p.say(ana, "too many")
		ana.Sees("Not so fast")
		assert.NotContains(t, bia.Text(), "too many")
		p.wait(2 * time.Second)
		p.press(ana, terminal.Enter)
		bia.Sees("Marlin: too many")

		p.start(ana, bia)
		p.wait(time.Second + whistle + frame)
		assert.NotContains(t, bia.Text(), "too many")
		p.say(bia, "good game")
		ana.Sees("Orca: good game", "rematch")
	})
}

func TestFriendsRowTheVoyage(t *testing.T) {
	withParty(t, emptySea(sim.Gale, 1), func(p *party) {
		ana, bia := p.join("den", ""), p.join("den", "")
		p.press(ana, "c")
		for _, c := range chart.All() {
			ana.Sees(c.Title[0])
		}
		p.press(ana, "a")
		bia.Sees("First Strokes: Calm", "Stars at", strings.Fields(chart.All()[0].Story[0])[0])
		p.press(ana, "l", "l")
		p.start(ana, bia)
		ana.visit.SetAbsent(true) // for rivals to do the rowing
		bia.visit.SetAbsent(true)
		ana.stalled, bia.stalled = true, true
		for ana.visit.Playing() {
			p.wait(time.Second)
		}
		ana.visit.SetAbsent(false)
		ana.stalled = false
		p.settle()
		p.wait(whistle + frame)
		p.press(ana, terminal.Escape)
		ana.Sees("All Hands: Calm")
		p.press(ana, "c")
		ana.Sees("First Strokes ★")
		p.press(ana, "0")
		ana.Sees("Gale, 0:01")
	})
}

func TestARoundWithoutAClockHasAWayOut(t *testing.T) {
	withParty(t, emptySea(sim.Calm, 1), func(p *party) {
		ana, bia := p.join("den", ""), p.join("den", "")
		p.press(ana, "c", "a")
		p.start(ana, bia)
		p.press(bia, terminal.Escape, "l")
		p.wait(frame)
		ana.Sees("First Strokes", "Press Enter")
	})
}
