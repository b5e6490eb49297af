package menu

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/castaways/castaways/cmd/castaways/internal/profile/progress"
	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/sim"
)

func TestWhateverIsSetUpStartsAndIsRemembered(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := terms{
			mode:    rapid.SampledFrom(ui.Modes()).Draw(t, "mode"),
			sea:     rapid.SampledFrom(seaKinds).Draw(t, "sea"),
			seed:    rapid.Uint64Range(0, 1e9).Draw(t, "seed"),
			seconds: rapid.SampledFrom(lengths).Draw(t, "seconds"),
			bestOf:  rapid.SampledFrom(bestOfs).Draw(t, "best of"),
		}
		for seat := range c.seats {
			c.seats[seat] = rapid.SampledFrom([]string{progress.Person, "rival7", progress.Nobody}).Draw(t, "seat")
			c.headStarts[seat] = rapid.SampledFrom(headStarts).Draw(t, "head start")
		}
		c.seats[0] = progress.Person

		_, err := sim.Start(c.plan(sim.DefaultRules(), time.Unix(1, 234_000)).Setup)
		require.NoError(t, err)
		var stored progress.Progress
		c.store(&stored.Last)
		require.Equal(t, c, termsOf(stored))
	})
}
