package menu

import (
	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/terminal"
	"github.com/castaways/castaways/render"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/bots"
)

// ticksPerFrame is twice a round's: a menu may stay open all day.
const ticksPerFrame = 4

// backdrop is an endless run of rounds, under the standard rules.
type backdrop struct {
	clock ui.Clock
	world *sim.World
	view  sim.View
	bots  [2]*bots.Bot
}

func (b *backdrop) startRound() (err error) {
	seed := cli.ClockSeed()
	if b.world, err = sim.NewRound(sim.DefaultRules(), seed); err != nil {
		return err
	}
	b.bots = [2]*bots.Bot{bots.New(bots.Normal, sim.Player1, seed), bots.New(bots.Normal, sim.Player2, seed)}
	b.world.View(&b.view)
	return nil
}

func (b *backdrop) step() {
	b.world.Step(sim.Commands{b.bots[sim.Player1].Command(&b.view), b.bots[sim.Player2].Command(&b.view)})
	b.world.View(&b.view)
}

// next keeps the sea moving behind a picture until the user does something.
func (m *menu) next(draw func(*grid.Grid)) (terminal.Event, error) {
	for {
		if m.sea.world == nil || m.sea.view.Over() {
			if err := m.sea.startRound(); err != nil {
				return terminal.Event{}, err
			}
		}
		m.sea.clock.Run(m.sea.step)
		m.Draw(func(g *grid.Grid) {
			render.DrawSea(g, &m.sea.view, m.Look())
			draw(g)
		})
		if event, err := m.Next(m.sea.clock.After(ticksPerFrame)); err != nil || event.Kind != terminal.Woken {
			return event, err
		}
	}
}
