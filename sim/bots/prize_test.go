package bots

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/round"
)

func TestABotForeseesTheFinaleToTheTick(t *testing.T) {
	for _, seconds := range []float64{10, 50} { // a third of the round, and the rules' own length
		rules := sim.DefaultRules()
		rules.Gale.RoundSeconds = seconds
		r, err := round.New(sim.Setup{Rules: rules, Mode: sim.Gale, Boats: 1})
		require.NoError(t, err)
		r.Advance(sim.Ticks(situation{View: r.View()}.secondsToFinale()) - 1)
		assert.False(t, r.View().Running(sim.Finale))
		r.Step()
		assert.True(t, r.View().Running(sim.Finale))
	}
}
