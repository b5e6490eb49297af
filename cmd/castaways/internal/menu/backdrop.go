package menu

import (
	"cmp"
	"slices"
	"time"

	"github.com/castaways/castaways/cmd/internal/tui/screen"
	"github.com/castaways/castaways/render"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/bots"
	"github.com/castaways/castaways/sim/round"
)

// ticksPerFrame draws half as often as a round does, as a menu may stay open all day.
const ticksPerFrame = 4

// scenery is what a page wants to have behind it. The zero scenery is two rivals on a calm sea.
type scenery struct {
	mode   sim.Mode
	sea    seaKind
	seed   uint64 // 0 for any
	rivals [sim.MaxBoats]bots.Level
}

// backdrop is an endless run of rounds between rivals, under the standard rules.
type backdrop struct {
	still    bool
	scenery  scenery
	round    *round.Round // nil until it is needed, so that a flood of keys does not start a round for each
	pacer    *screen.Pacer
	renderer render.Renderer
}

func (b *backdrop) show(wanted scenery) {
	if wanted != b.scenery {
		b.scenery, b.round = wanted, nil
	}
}

func (b *backdrop) resume(loop *screen.Loop) {
	if b.still {
		return
	}
	b.pacer = screen.NewPacer(loop, time.Second/sim.TicksPerSecond)
	loop.WakeAt(b.pacer.Due(ticksPerFrame))
}

func (b *backdrop) tick(loop *screen.Loop) {
	b.pacer.Run(func() { b.current(loop.Now()).Step() })
	loop.WakeAt(b.pacer.Due(ticksPerFrame))
}

func (b *backdrop) draw(g *grid.Grid, now time.Time, look render.Options) {
	b.renderer.DrawSea(g, b.current(now).View(), look)
}

func (b *backdrop) current(now time.Time) *round.Round {
	// A seed whose reefs find no room gives way to the next.
	for seed := cmp.Or(b.scenery.seed, freshSeed(now)); b.round == nil || b.round.Over(); seed++ {
		b.round, _ = b.scenery.start(seed)
	}
	return b.round
}

func (s scenery) start(seed uint64) (*round.Round, error) {
	levels := slices.DeleteFunc(s.rivals[:], func(level bots.Level) bool { return level == "" })
	if len(levels) == 0 {
		levels = []bots.Level{bots.Normal, bots.Normal}
	}
	var pilots []round.Pilot
	for player, level := range levels {
		pilots = append(pilots, bots.New(level, sim.Player(player), seed))
	}
	setup := sim.Setup{Rules: s.sea.rules(sim.DefaultRules()), Seed: seed, Mode: s.mode, Boats: len(pilots)}
	return round.New(setup, pilots...)
}

// freshSeed is short enough to read out to a friend.
func freshSeed(now time.Time) uint64 { return uint64(now.UnixMicro()) % 1e9 }
