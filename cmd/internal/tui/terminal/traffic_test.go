package terminal

import (
	"math"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/internal/tui"
	"github.com/castaways/castaways/render"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/bots"
	"github.com/castaways/castaways/sim/round"
)

func TestNoMomentOfAGaleChangesMoreThanASlowLinkCarriesInTime(t *testing.T) {
	const momentTicks, maxBytes = 12, 7500 // 300 ms at 25 KB/s
	look := render.Options{Style: render.Text, Depth: render.Colors256, Steady: true}
	happened := map[sim.HappeningKind]bool{}
	for _, seed := range []uint64{1, 5, 9, 12} {
		played, err := round.New(sim.Setup{Rules: sim.DefaultRules(), Seed: seed, Boats: 2, Mode: sim.Gale},
			bots.New(bots.Hard, sim.Player1, seed), bots.New(bots.Hard, sim.Player2, seed))
		require.NoError(t, err)
		p, e := newPicture(120, 31, new(sync.Pool)), encoder{matcher: new(colorMatcher), colors: tui.IndexedColors}
		send := func() (bytes int) {
			p.Draw(func(g *grid.Grid) { render.Draw(g, played.View(), look) })
			return len(e.frame(p.changes(true), math.MaxInt))
		}
		send() // the first picture, which the countdown has time for
		for !played.Over() {
			played.Advance(momentTicks)
			require.LessOrEqual(t, send(), maxBytes, "seed %d, tick %d", seed, played.View().Tick)
			for _, happening := range played.View().Happenings {
				happened[happening.Kind] = true
			}
		}
	}
	assert.Len(t, happened, len(sim.HappeningKinds()))
}
