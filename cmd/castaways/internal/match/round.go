package match

import (
	"time"

	"github.com/castaways/castaways/cmd/internal/sea/chart"
	"github.com/castaways/castaways/cmd/internal/sea/replays"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/bots"
	"github.com/castaways/castaways/sim/round"
)

// The pace of a round that people play.
const (
	TickTime      = time.Second / sim.TicksPerSecond
	TicksPerFrame = 2

	countdownTicks = 3 * sim.TicksPerSecond
)

// Round is one round of a match, from its countdown to its last tick.
type Round struct {
	Plan      Plan
	Series    Series   // of the rounds before this one
	Countdown sim.Tick // until the start

	played   *round.Round
	people   [sim.MaxBoats]round.Pilot // by boat; nil for a rival
	coach    *chart.Coach              // nil without a chart
	events   []sim.Event
	commands []sim.Command // of every boat, tick after tick

	recording *recording // see RecordIn
}

// Start returns the next round of a series, or the reason that its sea cannot be made.
// It seats the rivals. A person's boat drifts until SeatPerson gives it a pilot.
func Start(plan Plan, series Series) (*Round, error) {
	plan.Setup.Boats = len(plan.Seats)
	played, err := round.New(plan.Setup)
	if err != nil {
		return nil, err
	}
	r := &Round{Plan: plan, Series: series.before(played.View()), Countdown: countdownTicks, played: played}
	for boat, seat := range plan.Seats {
		if !seat.IsPerson() {
			r.SeatRival(sim.Player(boat), seat.Rival)
		}
	}
	if plan.Chart != nil {
		r.coach = plan.Chart.NewCoach()
	}
	played.Watch(round.ObserverFunc(func(step round.Step) {
		r.events, r.commands = append(r.events, step.Events...), append(r.commands, step.Commands...)
		if r.recording != nil && step.View.Tick%ticksPerBatch == 1 {
			r.recording.offer(r.commands)
		}
	}))
	return r, nil
}

// SeatRival hands a boat to a rival.
func (r *Round) SeatRival(boat sim.Player, level bots.Level) {
	r.people[boat] = nil
	r.played.SetPilot(boat, bots.New(level, boat, r.View().Seed))
}

// SeatPerson hands a boat to a person's keys.
func (r *Round) SeatPerson(boat sim.Player, keys round.Pilot) {
	r.people[boat] = keys
	r.played.SetPilot(boat, keys)
}

// View returns the round as it stands. The next step overwrites it.
func (r *Round) View() *sim.View { return r.played.View() }

// Over reports whether the last tick has been played.
func (r *Round) Over() bool { return r.played.Over() }

// Finish plays the rest of the round at once.
func (r *Round) Finish() { r.played.Finish() }

// Step plays one tick, of the countdown or of the round.
func (r *Round) Step() {
	if r.Countdown > 0 {
		r.countDown()
	} else {
		r.played.Step()
	}
	if r.coach != nil && r.Countdown == 0 {
		r.coach.Update(r.View())
	}
}

// countDown lets people try their keys. Turns are thrown away, but oars that are set give a flying start.
func (r *Round) countDown() {
	for _, keys := range r.people {
		if keys != nil {
			keys.Command(r.View())
		}
	}
	r.Countdown--
}

// Hint returns what the chart teaches just now, which may be nothing.
func (r *Round) Hint() chart.Text {
	if r.coach == nil {
		return chart.Text{}
	}
	return r.coach.Hint()
}

// Outcome tells how a round that is over went. Its Replay is for the caller to fill in.
func (r *Round) Outcome() Outcome {
	last := r.View()
	outcome := Outcome{
		Plan: r.Plan, View: last, Events: r.events, Names: Names(r.Plan.Seats), Series: r.Series.after(last),
		commands: r.commands,
	}
	if goals := r.Plan.StarGoals(); len(goals) > 0 {
		earned := r.Plan.Chart.StarsFor(r.Plan.StarScore(last), r.Plan.crewSize(), last)
		outcome.Stars = &Stars{Earned: earned, Goals: goals}
	}
	return outcome
}

// RecordTo starts to record the round in a file. The caller closes the recorder.
func (r *Round) RecordTo(path string) (*replays.Recorder, error) {
	return replays.Create(path, r.played, Names(r.Plan.Seats))
}
