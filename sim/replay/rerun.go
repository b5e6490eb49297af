package replay

import (
	"cmp"
	"fmt"
	"iter"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/round"
)

const (
	ticksPerFineSample = 2
	// maxFineBytes is how much memory a finer track may take.
	maxFineBytes = 100 << 20
)

// Simulate plays the commands again and compares the result with the track:
// [Replay.Difference] then says what it found. If they agree, [Replay.View] from
// then on follows the simulation 30 times a second, memory allowing. The only
// errors are those of progress.
func (r *Replay) Simulate(progress Progress) error {
	stride := r.fineStride()
	fine := track{backdrop: r.recorded.backdrop}
	run, sampled := r.rerun(), sim.Tick(0)
	for tick := range r.ticksEvery(stride) {
		if err := progress.report(int(tick), int(r.End())+1); err != nil {
			return err
		}
		if !run.playTo(tick) {
			return nil
		}
		if stride == ticksPerFineSample {
			fine.samples = append(fine.samples, capture(run.round.View(), sampled, fine.backdrop.Ship))
			sampled = tick
		}
	}
	if len(fine.samples) > 0 {
		r.shown = fine
	}
	return nil
}

// fineStride returns the ticks between the samples of the finest track that fits in memory.
func (r *Replay) fineStride() sim.Tick {
	bytes := 0
	for i := range r.recorded.samples {
		bytes += r.recorded.samples[i].size() * ticksPerSample / ticksPerFineSample
		if bytes > maxFineBytes {
			return ticksPerSample
		}
	}
	return ticksPerFineSample
}

// Difference says where the simulation first parted from the track, in Simulate or
// in Views. It is nil if this release plays the commands exactly as they were played.
func (r *Replay) Difference() error { return r.difference }

// Views yields the views that a snapshot prints: at tick 0, every so many ticks,
// and at the end of the round. They are exact up to any Difference, and come from
// the track after it. Each is good until the next is asked for.
func (r *Replay) Views(every sim.Tick) iter.Seq[*sim.View] {
	return func(yield func(*sim.View) bool) {
		every := max(every, 1)
		run := r.rerun()
		var fromTrack sim.View
		for tick := range r.ticksEvery(every) {
			view := &fromTrack
			if run.playTo(tick) {
				view = run.round.View()
			} else {
				r.recorded.view(tick, view)
			}
			if tick%every != 0 && !view.Over() {
				return // the replay stopped between two views
			}
			if !yield(view) {
				return
			}
		}
	}
}

// ticksEvery yields tick 0, every so many ticks, and the last.
func (r *Replay) ticksEvery(every sim.Tick) iter.Seq[sim.Tick] {
	return func(yield func(sim.Tick) bool) {
		for tick := sim.Tick(0); tick < r.End(); tick += every {
			if !yield(tick) {
				return
			}
		}
		yield(r.End())
	}
}

// rerun is the simulation, being fed the recorded commands and checked against the track.
type rerun struct {
	replay  *Replay
	round   *round.Round
	tick    sim.Tick
	checked sim.Tick // of the last sample that agreed
	ahead   []sample // those not yet checked; the first holds the next command
}

func (r *Replay) rerun() *rerun {
	run := &rerun{replay: r, ahead: r.recorded.samples}
	if r.difference == nil {
		run.setDifference(run.start())
	}
	return run
}

func (run *rerun) start() (err error) {
	setup, backdrop := run.replay.Setup, &run.replay.recorded.backdrop
	// Check this first, or a tiny file could make us build a sea of millions.
	recorded, initial := len(run.ahead[0].Passengers.IDs), setup.Rules.Passengers.Initial
	if setup.Scene == nil && initial > recorded {
		return fmt.Errorf("at t=0s (tick 0), %s", differ("the number at sea", recorded, initial))
	}
	if run.round, err = round.New(setup); err != nil {
		return fmt.Errorf("the round cannot be set up again: %w", err)
	}
	view := run.round.View()
	if view.Ship != backdrop.Ship || !slices.Equal(view.Reefs, backdrop.Reefs) || len(view.Boats) != setup.Boats {
		return fmt.Errorf("at %s, the reefs or the ship do not lie where they were recorded", timeOf(0))
	}
	for player := range sim.Player(setup.Boats) {
		run.round.SetPilot(player, round.PilotFunc(func(view *sim.View) sim.Command {
			next := &run.ahead[0]
			characters := next.Commands[player]
			return characterCommand(characters[len(characters)-int(next.Tick-view.Tick)])
		}))
	}
	return nil
}

// playTo plays on to a tick, and reports whether all agrees up to there.
func (run *rerun) playTo(tick sim.Tick) bool {
	for run.replay.difference == nil && len(run.ahead) > 0 && run.ahead[0].Tick <= tick {
		recorded := &run.ahead[0]
		run.advanceTo(recorded.Tick)
		simulated := capture(run.round.View(), run.checked, run.replay.recorded.backdrop.Ship)
		if difference := recorded.differenceFrom(simulated); difference != "" {
			run.setDifference(fmt.Errorf("at %s (tick %d), %s", timeOf(recorded.Tick), recorded.Tick, difference))
		}
		run.checked, run.ahead = recorded.Tick, run.ahead[1:]
	}
	if run.replay.difference != nil {
		return false
	}
	run.advanceTo(tick)
	return true
}

func (run *rerun) advanceTo(tick sim.Tick) {
	run.round.Advance(tick - run.tick)
	run.tick = tick
}

func (run *rerun) setDifference(how error) {
	if refused := run.replay.refused; how != nil && refused != nil {
		printable := strings.Trim(strconv.Quote(refused.Error()), `"`) // it quotes a key from the file
		how = fmt.Errorf("%w (in this release, %.200s)", how, printable)
	}
	run.replay.difference = how
}

// differenceFrom words the first difference between a recorded sample and a
// simulated one. It is empty if they agree.
func (s *sample) differenceFrom(simulated sample) string {
	for player, b := range s.Boats {
		if difference := b.differenceFrom(simulated.Boats[player]); difference != "" {
			return fmt.Sprintf("player %d's %s", player+1, difference)
		}
	}
	if difference := s.Passengers.differenceFrom(&simulated.Passengers); difference != "" {
		return difference
	}
	switch {
	case s.Tick != simulated.Tick:
		return "the simulated round is over, and the recorded one is not"
	case !slices.Equal(s.Events, simulated.Events):
		return differ("the list of events", describeEvents(s.Events), describeEvents(simulated.Events))
	case !reflect.DeepEqual(s.Sea, simulated.Sea):
		return "the happenings, the icebergs, the rafts, the current or the ship are not as they were recorded"
	case s.Checksum != simulated.Checksum:
		return "a position or a velocity differs by less than the track shows"
	}
	return ""
}

func (b boat) differenceFrom(other boat) string {
	return cmp.Or(
		differ("state", b.State, other.State),
		differ("heading", b.Heading.Degrees(), other.Heading.Degrees()),
		differ("notch of the oars", b.Oars, other.Oars),
		differ("position", b.position(), other.position()),
		differ("velocity", b.velocity(), other.velocity()),
		differ("safety", b.Safe, other.Safe),
		differ("hull", b.Hull, other.Hull),
		differ("number aboard", b.Aboard, other.Aboard),
		differ("number delivered", b.Delivered, other.Delivered),
		differ("score", b.Score, other.Score),
		differ("state in this mode", b.modeState, other.modeState),
	)
}

func (c *crowd) differenceFrom(other *crowd) string {
	if len(c.IDs) != len(other.IDs) {
		return differ("the number at sea", len(c.IDs), len(other.IDs))
	}
	for i, id := range c.IDs {
		difference := cmp.Or(
			differ("id", id, other.IDs[i]),
			differ("build", c.Builds[i], other.Builds[i]),
			differ("position", c.position(i), other.position(i)),
		)
		if difference != "" {
			return fmt.Sprintf("passenger %d's %s", id, difference)
		}
	}
	if !slices.Equal(c.Spilled, other.Spilled) {
		return differ("the list of the spilled", fmt.Sprint(c.Spilled), fmt.Sprint(other.Spilled))
	}
	return ""
}

func differ[T comparable](what string, recorded, simulated T) string {
	if recorded == simulated {
		return ""
	}
	return fmt.Sprintf("%s is %+v in the replay, but %+v in the simulation", what, recorded, simulated)
}

func describeEvents(events []event) string {
	descriptions := make([]string, len(events))
	for i, e := range events {
		descriptions[i] = fmt.Sprintf("%q of %d for player %d at tick %d at %+v, worth %d",
			e.Kind, e.People, e.Player, e.Tick, vec(e.X, e.Y), e.Points)
	}
	return "[" + strings.Join(descriptions, "; ") + "]"
}
