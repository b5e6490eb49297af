package play

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/castaways/internal/prefs"
	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/internal/terminal"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

// justStarted returns a round after its countdown, on a terminal with only ASCII.
func justStarted(t *testing.T) *round {
	t.Helper()
	world, err := sim.NewRound(sim.DefaultRules(), 7)
	require.NoError(t, err)
	r := newRound(&ui.Stage{Terminal: new(terminal.Terminal), Prefs: prefs.Default()}, world, [2]Who{Human, Human})
	r.countdown, r.view.Passengers = 0, nil
	return r
}

func picture(r *round, width int) string {
	g := grid.New(width, terminal.MinHeight)
	r.draw(g)
	return g.String()
}

func TestBothPlayersAreRemindedOfTheirKeysAtAnyWidth(t *testing.T) {
	r := justStarted(t)
	for width := terminal.MinWidth; width <= 120; width++ {
		for _, text := range []string{" W  row  S  back  A  D  turn", " Up  row  Down  back  Left  Right  turn", "tap to turn."} {
			require.Contains(t, picture(r, width), text)
		}
	}
}

func TestRemindersNeverHideABoat(t *testing.T) {
	r := justStarted(t)
	boat := &r.view.Boats[sim.Player1]
	for boat.Position.Y = 2; boat.Position.Y <= 58; boat.Position.Y++ {
		assert.Contains(t, picture(r, terminal.MinWidth), "( 0 )", "at y=%g", boat.Position.Y)
	}
}
