package rescue

import (
	"slices"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/game"
	"github.com/castaways/castaways/cmd/internal/frames"
	"github.com/castaways/castaways/cmd/internal/recording"
	"github.com/castaways/castaways/cmd/internal/replay"
	"github.com/castaways/castaways/sim"
)

// round is one match. The sea stands still while the players think.
type round struct {
	world    *sim.World
	view     sim.View
	frame    frames.Frame
	rowing   []game.Seat // those who have not forfeited
	orders   sim.Commands
	recorder *replay.Recorder // nil does nothing
}

func newRound(world *sim.World) *round {
	r := &round{world: world, rowing: []game.Seat{0, 1}}
	world.View(&r.view)
	r.frame.Fill(&r.view)
	return r
}

func (r *round) ToMove() []game.Seat {
	if r.view.Over() {
		return nil
	}
	return r.rowing
}

func (r *round) View(game.Seat) View { return View{Frame: &r.frame, sea: &r.view} }

func (r *round) Play(seat game.Seat, move Move) error {
	command, err := move.command()
	if err == nil {
		r.orders[seat] = command
	}
	return err
}

// Forfeit leaves a boat adrift.
func (r *round) Forfeit(seat game.Seat, _ string) {
	r.orders[seat] = sim.Command{}
	// A copy, as the referee is still going through the list.
	r.rowing = slices.DeleteFunc(slices.Clone(r.rowing), func(s game.Seat) bool { return s == seat })
}

func (r *round) EndTurn() {
	for tick := 0; tick < ticksPerTurn && !r.view.Over(); tick++ {
		commands := r.orders
		for player, boat := range r.view.Boats {
			// An order to turn waits until the boat can obey it, and counts once.
			if boat.CanTurn {
				r.orders[player].Turn = sim.Straight
			}
		}
		r.world.Step(commands)
		r.world.View(&r.view)
		r.recorder.Record(commands, &r.view)
	}
	r.frame.Fill(&r.view)
}

func (r *round) Outcomes() []game.Outcome {
	leader, decided := r.view.Leader()
	outcomes := make([]game.Outcome, len(r.view.Boats))
	for player, boat := range r.view.Boats {
		outcomes[player] = game.Outcome{Score: boat.Score, Finished: true}
		if decided && sim.Player(player) != leader {
			outcomes[player].Rank = 1
		}
	}
	return outcomes
}

// Record writes the game's own kind of recording, which "castaways replay" opens too.
func (r *round) Record(path string, header recording.Header) (_ game.Recorder, err error) {
	r.recorder, err = replay.Create(path, [2]string(header.Players), &r.view)
	return tickRecorder{r.recorder}, err
}

// tickRecorder has nothing to do between turns: EndTurn gives it every tick.
type tickRecorder struct{ *replay.Recorder }

func (tickRecorder) Snap() error { return nil }
