package play

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/sea/replays"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/bots"
	"github.com/castaways/castaways/sim/round"
)

// The pace of a round on a screen.
const (
	TickTime      = time.Second / sim.TicksPerSecond
	TicksPerFrame = 2

	countdownTicks = 3 * sim.TicksPerSecond
)

// Rower is who sits in a boat.
type Rower struct {
	Name  string     // as it is stored and printed
	Rival bots.Level // empty for a person
}

// RivalRower returns the rower that is a rival of some level.
func RivalRower(level bots.Level) Rower { return Rower{Name: level.Name(), Rival: level} }

// Names returns the rowers' names as they are stored.
func Names(rowers []Rower) (names []string) {
	for _, rower := range rowers {
		names = append(names, rower.Name)
	}
	return names
}

// Distinct returns a name, with a number after it if somebody has it already.
func Distinct(name string, taken []string) string {
	distinct := name
	for number := 2; slices.Contains(taken, distinct); number++ {
		distinct = fmt.Sprintf("%s %d", name, number)
	}
	return distinct
}

// Contest is one round from its countdown to its last tick. It knows nothing of
// screens, so it serves one keyboard as well as a room full of guests.
type Contest struct {
	Round     *round.Round
	Rowers    []Rower
	Countdown sim.Tick    // until the start
	Events    []sim.Event // all so far

	// Keep, if it has a path, is where the round is recorded from the end of the countdown.
	Keep     replays.Folder
	recorder *replays.Recorder
	keepErr  error

	keyboards [sim.MaxBoats]*Keyboard // by boat; nil for a rival
}

// NewContest seats the rivals. People's boats drift until a Keyboard takes them.
func NewContest(setup sim.Setup, rowers []Rower) (*Contest, error) {
	setup.Boats = len(rowers)
	started, err := round.New(setup)
	if err != nil {
		return nil, err
	}
	c := &Contest{Round: started, Rowers: rowers, Countdown: countdownTicks}
	for boat, rower := range rowers {
		if rower.Rival != "" {
			c.SeatRival(sim.Player(boat), rower.Rival)
		}
	}
	started.Watch(round.ObserverFunc(func(step round.Step) { c.Events = append(c.Events, step.Events...) }))
	return c, nil
}

// SeatRival hands a boat to a rival.
func (c *Contest) SeatRival(boat sim.Player, level bots.Level) {
	c.keyboards[boat] = nil
	c.Round.SetPilot(boat, bots.New(level, boat, c.Round.View().Seed))
}

// SeatKeyboard hands its boats to a keyboard.
func (c *Contest) SeatKeyboard(keyboard *Keyboard) {
	for _, boat := range keyboard.boats {
		c.keyboards[boat] = keyboard
		steer := func(view *sim.View) sim.Command { return keyboard.command(boat, view) }
		c.Round.SetPilot(boat, round.PilotFunc(steer))
	}
}

// Step plays one tick. In the countdown people may try their keys: turns are
// spent on nothing, but oars that are set give a flying start.
func (c *Contest) Step() {
	if c.Countdown == 0 {
		c.Round.Step()
		return
	}
	for boat, keyboard := range c.keyboards {
		if keyboard != nil {
			keyboard.command(sim.Player(boat), c.Round.View())
		}
	}
	c.Countdown--
	if c.Countdown == 0 {
		c.recorder, c.keepErr = c.Keep.Keep(c.Round, Names(c.Rowers))
	}
}

// Close ends the recording, and returns its path if there is one.
func (c *Contest) Close() (path string, err error) {
	recorder := c.recorder
	err = cmp.Or(c.keepErr, recorder.Close())
	c.recorder, c.keepErr = nil, nil
	if err != nil {
		return "", err
	}
	return recorder.Path(), nil
}

// NextSea returns the setup with the next seed, or as it is if the rules are so
// tight that the next seed's reefs find no room.
func NextSea(setup sim.Setup) sim.Setup {
	next := setup
	next.Seed = (setup.Seed + 1) % (cli.MaxSeed + 1)
	if _, err := sim.Start(next); err != nil {
		return setup
	}
	return next
}
