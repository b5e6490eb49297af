package snapshot

import (
	"github.com/castaways/castaways/cmd/internal/frames"
	"github.com/castaways/castaways/cmd/internal/replay"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/bots"
)

// voyage is a world, and whoever follows it tick by tick.
type voyage struct {
	world    *sim.World
	view     sim.View
	crew     []*bots.Bot      // one for each boat
	recorder *replay.Recorder // may be nil
}

func newVoyage(rules sim.Rules, seed uint64, levels [2]bots.Level) (*voyage, error) {
	newWorld := sim.NewRound
	if levels == [2]bots.Level{} {
		newWorld = sim.NewSea
	}
	world, err := newWorld(rules, seed)
	if err != nil {
		return nil, err
	}
	v := &voyage{world: world}
	world.View(&v.view)
	for player := range v.view.Boats {
		v.crew = append(v.crew, bots.New(levels[player], sim.Player(player), seed))
	}
	return v, nil
}

func (v *voyage) print(out *frames.Writer, count int, every sim.Tick) error {
	for printed := 1; ; printed++ {
		if err := out.Write(&v.view); err != nil || printed == count || v.view.Over() {
			return err
		}
		v.advance(every)
	}
}

// advance steps the world by some ticks, or to the end of the round.
func (v *voyage) advance(ticks sim.Tick) {
	watched := len(v.crew) > 0 || v.recorder != nil
	for left := ticks; left > 0 && !v.view.Over(); left-- {
		var commands sim.Commands
		for player, bot := range v.crew {
			commands[player] = bot.Command(&v.view)
		}
		v.world.Step(commands)
		// A view costs as much as a step, so take one only if somebody looks.
		if watched || left == 1 {
			v.world.View(&v.view)
			v.recorder.Record(commands, &v.view)
		}
	}
}
