package replay

import (
	"fmt"
	"iter"
	"slices"

	"github.com/castaways/castaways/sim"
)

// Views yields the views that a snapshot prints: at tick 0, every so many ticks,
// and at the end of the round. They are exact unless there is a Difference.
// Each is good until the next is asked for.
func (r *Replay) Views(every sim.Tick) iter.Seq[*sim.View] {
	return func(yield func(*sim.View) bool) {
		var view sim.View
		show := r.view
		if r.Difference == nil {
			run, _ := r.rerun() // it worked in Load
			show = run.view
		}
		for tick := sim.Tick(0); tick < r.End()+every; tick += every {
			show(min(tick, r.End()), &view)
			if tick > r.End() && !view.Over() || !yield(&view) {
				return
			}
		}
	}
}

// rerun is the simulation, being fed the recorded commands.
type rerun struct {
	world *sim.World
	tick  sim.Tick
	ahead []sample // from the one that holds the next command
}

func (t *track) rerun() (*rerun, error) {
	start := sim.NewRound
	if len(t.samples[0].Boats) == 0 {
		start = sim.NewSea
	}
	world, err := start(t.backdrop.Rules, t.backdrop.Seed)
	return &rerun{world: world, ahead: t.samples[1:]}, err
}

// view steps forward to a tick, and fills v.
func (r *rerun) view(tick sim.Tick, v *sim.View) {
	for ; r.tick < tick; r.tick++ {
		if r.ahead[0].Tick == r.tick {
			r.ahead = r.ahead[1:]
		}
		var commands sim.Commands
		for player, digits := range r.ahead[0].Commands {
			commands[player] = digitCommand(digits[len(digits)-int(r.ahead[0].Tick-r.tick)])
		}
		r.world.Step(commands)
	}
	r.world.View(v)
}

// compare plays the commands, and returns their first difference from the track.
func (t *track) compare() error {
	run, err := t.rerun()
	if err != nil {
		return fmt.Errorf("the round cannot be set up again: %w", err)
	}
	var view sim.View
	run.view(0, &view)
	if view.Ship != t.backdrop.Ship || !slices.Equal(view.Reefs, t.backdrop.Reefs) {
		return fmt.Errorf("at %s, the reefs or the ship do not lie where they were recorded", moment(0))
	}
	var since sim.Tick
	for _, recorded := range t.samples {
		run.view(recorded.Tick, &view)
		if difference := recorded.differenceFrom(capture(&view, since)); difference != "" {
			return fmt.Errorf("at %s (tick %d), %s", moment(recorded.Tick), recorded.Tick, difference)
		}
		since = recorded.Tick
	}
	return nil
}
