package play

import (
	"context"
	"time"

	"github.com/castaways/castaways/cmd/internal/tui/screen"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/round"
)

const (
	momentTicks = 6 * sim.TicksPerSecond // the length of a round's best moment
	momentPlays = 2                      // behind the result, which then costs nothing to leave open
)

// highlight plays a round's best moment again.
type highlight struct {
	round    *round.Round // nil until it has been wound to the moment
	from, to sim.Tick
	started  time.Time
	plays    int
}

// wind plays the round up to its best moment in the background, and sends it to the screen as a message.
func (h *highlight) wind(loop *screen.Loop, e *Ending) {
	h.from, h.to = e.bestMoment(momentTicks)
	outcome, from := e.Outcome, h.from
	loop.Go(func(ctx context.Context) screen.Message {
		again, err := outcome.Again()
		if err != nil { // it has started once, so this cannot be
			return nil
		}
		for tick := sim.Tick(0); tick < from && ctx.Err() == nil; tick += sim.TicksPerSecond {
			again.Advance(min(from-tick, sim.TicksPerSecond))
		}
		return again
	})
}

func (h *highlight) start(wound *round.Round, at time.Time) {
	h.round, h.started = wound, at
	h.plays++
}

func (h *highlight) playing() bool { return h.round != nil && h.round.View().Tick < h.to }

// encore reports whether the moment is playing for the last time.
func (h *highlight) encore() bool { return h.playing() && h.plays == momentPlays }

// advance catches up with the clock, and winds back at the end of each play but the last.
func (h *highlight) advance(loop *screen.Loop, e *Ending) {
	if !h.playing() {
		return
	}
	due := min(h.from+sim.Ticks(max(loop.Now().Sub(h.started), 0).Seconds()), h.to)
	h.round.Advance(due - h.round.View().Tick)
	if !h.playing() && h.plays < momentPlays {
		h.wind(loop, e)
	}
}

// view returns what to show behind the result.
func (h *highlight) view(e *Ending) *sim.View {
	if h.round == nil || !h.playing() && h.plays == momentPlays {
		return e.backdrop()
	}
	return h.round.View()
}
