package round_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/round"
)

func TestAHeldCommandRowsLikeAPilotUntilTheSeatChangesHands(t *testing.T) {
	setup, command := sim.Setup{Rules: sim.DefaultRules(), Boats: 1}, sim.Command{Oars: sim.Ahead, Turn: sim.Port}
	piloted, err := round.New(setup, round.PilotFunc(func(*sim.View) sim.Command { return command }))
	require.NoError(t, err)
	held, err := round.New(setup)
	require.NoError(t, err)
	held.Hold(sim.Player1, command)

	piloted.Advance(100)
	held.Advance(100)
	assert.Equal(t, piloted.View(), held.View())

	held.SetPilot(sim.Player1, nil)
	held.Step()
	assert.Equal(t, sim.Rest, held.View().Boats[sim.Player1].Oars)
}
