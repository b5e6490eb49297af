package room_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/castaways/internal/room"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/sim"
)

// firstBoatWins has rounds of one second, all of which go to boat 1.
func firstBoatWins() room.Options {
	options := emptySea(sim.Calm, 1)
	options.Setup.HeadStarts[0] = 50
	return options
}

func (p *party) drop(g *guest) {
	g.Loop.Close()
	p.guests = slices.DeleteFunc(p.guests, func(other *guest) bool { return other == g })
	p.settle()
}

func (p *party) stall(g *guest, stalled bool) {
	g.stalled = stalled
	g.visit.SetAbsent(stalled)
	p.settle()
}

func TestTheWinsStandForAWhileAfterEverybodyDrops(t *testing.T) {
	for away, stand := range map[time.Duration]bool{room.KeepTime - time.Second: true, room.KeepTime: false} {
		withParty(t, firstBoatWins(), func(p *party) {
			ana, bia := p.join("den", "ana"), p.join("den", "bia")
			p.play(ana, bia)
			p.say(ana, "between us")
			p.drop(ana)
			p.drop(bia)
			p.clock.Advance(away)
			p.join("den", "bia")
			ana = p.join("den", "ana")
			assert.Equal(t, stand, strings.Contains(ana.Text(), "1 win"), ana.Text())
			assert.NotContains(t, ana.Text(), "between us")
		})
	}
}

func TestAStallInTheLobbyStartsNoRoundWithoutTheGuest(t *testing.T) {
	withParty(t, emptySea(sim.Calm, 1), func(p *party) {
		ana, bia := p.join("den", ""), p.join("den", "")
		for range 3 {
			p.press(ana, terminal.Enter)
			p.stall(bia, true)
			ana.Sees("Away: Orca", "Press Enter")
			p.stall(bia, false)
		}
		p.press(ana, terminal.Enter)
		p.stall(bia, true)
		assert.True(t, ana.visit.Playing(), "a link that keeps stalling holds up nobody for long")
	})
}

func TestIdleRowersOnAChartWithoutAClockGiveWay(t *testing.T) {
	withParty(t, emptySea(sim.Calm, 1), func(p *party) {
		ana := p.join("den", "")
		p.press(ana, "c", "a")
		p.start(ana)
		bia := p.join("den", "")
		p.wait(time.Minute)
		p.press(ana, "a")
		p.wait(frame)
		ana.stalled, bia.stalled = true, true // only to spare their drawing
		p.wait(room.AbandonTime - time.Second)
		require.True(t, bia.visit.Playing())
		p.wait(2 * time.Second)
		assert.False(t, bia.visit.Playing())
	})
}

func TestIdleGuestsHoldUpOnlyOneRound(t *testing.T) {
	withParty(t, emptySea(sim.Calm, 1), func(p *party) {
		for range 6 {
			p.join("den", "")
		}
		active := p.guests[2:]
		for _, g := range active {
			p.press(g, terminal.Enter)
		}
		p.wait(30*time.Second + countdown + time.Second + whistle + frame)
		p.start(active...)
		p.wait(time.Second)
		assert.Len(t, p.results, 2)
	})
}

// Two friends are in a series. Whatever happens between their rounds, one who does as the
// screen says soon rows, and the friends find their wins and their boats when they meet again.
func TestNoSequenceOfComingsAndGoingsStopsARoomOrLosesASeries(t *testing.T) {
	for seed := range uint64(8) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			withParty(t, firstBoatWins(), func(p *party) {
				chance, keys := rand.New(rand.NewPCG(seed, 0)), []string{"ana", "bia"}
				p.play(p.join("den", keys[0]), p.join("den", keys[1]))
				p.press(p.guests[0], "m") // so that no later round adds to these wins
				for range 60 {
					p.doAnything(chance, keys)
				}
				p.requireThatANewcomerRows()

				for _, g := range slices.Clone(p.guests) {
					p.drop(g)
				}
				p.wait(countdown + time.Second)
				p.join("den", keys[1])
				ana := p.join("den", keys[0])
				p.press(ana, "c", "0", "m", "m", "m")
				for presses := 0; presses < 3 && !strings.Contains(ana.Text(), "Calm, 0:01. "); presses++ {
					p.press(ana, "b")
				}
				assert.Regexp(t, `│ +1 .* you +1 win`, ana.Text())
			})
		})
	}
}

// doAnything has somebody join, drop, stall, wake, wait or choose.
func (p *party) doAnything(chance *rand.Rand, friendsKeys []string) {
	deed := chance.IntN(12)
	if deed < 2 || len(p.guests) == 0 {
		p.join("den", append([]string{"", "", "stranger"}, friendsKeys...)[chance.IntN(5)])
		return
	}
	switch g := p.guests[chance.IntN(len(p.guests))]; {
	case deed == 2:
		p.drop(g)
	case deed == 3 || g.stalled:
		p.stall(g, !g.stalled)
	case deed < 6:
		p.wait(3 * time.Second)
	case deed == 6 && strings.Contains(g.Text(), "C chart"):
		p.press(g, "c", "b", "c", "0")
	default:
		p.press(g, []terminal.Key{"enter", "enter", "enter", "g", "v", "b", "esc"}[chance.IntN(7)])
	}
}

// requireThatANewcomerRows lets everybody else idle.
func (p *party) requireThatANewcomerRows() {
	newcomer := p.join("den", "newcomer")
	for range 35 * len(p.guests) { // seconds, in which each of them may hold up one round
		switch text := newcomer.Text(); {
		case strings.Contains(text, "(you)") && newcomer.visit.Playing():
			return
		case strings.Contains(text, "go without the rest"):
			p.press(newcomer, "g")
		case !newcomer.visit.Playing():
			p.press(newcomer, terminal.Enter)
		}
		p.wait(time.Second)
	}
	require.Fail(p, "the newcomer never rows", newcomer.Text())
}
