package room_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/castaways/internal/room"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/sim"
)

func TestAHostKeepsTheStarsOfAChartThatWasChosenByClicks(t *testing.T) {
	withParty(t, emptySea(sim.Calm, 1), func(p *party) {
		host, bia := p.join("den", "host"), p.join("den", "")
		host.visit.Invite(room.Invitation{})
		for _, label := range []string{"level", "level", "chart", "First Strokes"} {
			bia.ClickOn(label)
			p.settle()
		}
		p.start(host, bia)
		bia.visit.SetAbsent(true) // for a rival to do the rowing
		for host.visit.Playing() {
			p.wait(time.Second)
		}
		p.wait(whistle + frame)
		host.Sees("Enter next chart")
		p.press(host, terminal.Escape)
		host.Sees("All Hands")
		stored, err := host.session.Progress.Load()
		require.NoError(t, err)
		assert.Equal(t, 3, stored.Stars("first-strokes"))
	})
}
