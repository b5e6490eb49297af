package replay

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/castaways/castaways/cmd/internal/recording"
	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

// Limits on a file, well above what a recorder writes.
const (
	maxTicksPerSample = 10 * sim.TicksPerSecond
	maxReefs          = 2000
	maxRadius         = 100     // units
	maxDistance       = 100_000 // units from the corner of the sea
)

// Replay is a recorded round, or a recorded sea without boats.
type Replay struct {
	Names     [2]string
	Truncated bool // the file is cut short

	// Difference is nil if this release plays the recorded commands exactly as
	// they were played. Otherwise it says where the two first part, and the
	// replay shows the track.
	Difference error

	track
}

// Load opens a recording, as far as it goes, and checks it against the simulation.
func Load(path string) (*Replay, error) {
	file, err := recording.Read[sample](path, Game)
	if err != nil {
		return nil, err
	}
	r := &Replay{Truncated: file.Truncated, track: track{samples: file.Frames}}
	copy(r.Names[:], file.Players)
	r.backdrop.Seed = file.Seed
	if err := r.open(file.Setup); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return r, nil
}

func (r *Replay) open(rawSetup json.RawMessage) error {
	var s setup
	if err := json.Unmarshal(rawSetup, &s); err != nil {
		return fmt.Errorf("the setup is damaged: %w", err)
	}
	if err := errors.Join(r.setMap(s), checkSamples(r.samples)); err != nil {
		return err
	}
	refused := r.setRules(s.Rules)
	if r.Difference = r.compare(); r.Difference != nil && refused != nil {
		r.Difference = fmt.Errorf("%w (in this release, %s)", r.Difference, grid.Printable(refused.Error()))
	}
	return nil
}

// setRules keeps the default of any rule that the file lacks, or that this
// release refuses. It returns the first refusal.
func (r *Replay) setRules(values map[string]float64) (refused error) {
	r.backdrop.Rules = sim.DefaultRules()
	for _, key := range slices.Backward(slices.Sorted(maps.Keys(values))) {
		if err := r.backdrop.Rules.Set(key, values[key]); err != nil {
			refused = err
		}
	}
	return refused
}

func (r *Replay) setMap(s setup) error {
	if len(s.Reefs) > maxReefs {
		return fmt.Errorf("the setup has %d reefs, and the limit is %d", len(s.Reefs), maxReefs)
	}
	var circles []sim.Circle
	for _, c := range append(s.Reefs, s.Ship) {
		centre := physics.Vec{X: c.X, Y: c.Y}
		if c.Radius < 0 || c.Radius > maxRadius || centre.Len() > maxDistance {
			return fmt.Errorf("the setup has a reef or a ship that no sea can hold: %+v", c)
		}
		circles = append(circles, sim.Circle{Centre: centre, Radius: c.Radius})
	}
	r.backdrop.Reefs, r.backdrop.Ship = circles[:len(s.Reefs)], circles[len(s.Reefs)]
	return nil
}

func checkSamples(samples []sample) error {
	if samples[0].Tick != 0 {
		return errors.New("frame 1 is damaged: it is not at tick 0")
	}
	for i := range samples {
		before := &samples[max(i-1, 0)]
		ticks := samples[i].Tick - before.Tick
		if i > 0 && (ticks < 1 || ticks > maxTicksPerSample) {
			return fmt.Errorf("frame %d is damaged: tick %d cannot follow tick %d", i+1, samples[i].Tick, before.Tick)
		}
		if problem := samples[i].problem(before); problem != "" {
			return fmt.Errorf("frame %d is damaged: %s", i+1, problem)
		}
	}
	return nil
}

// problem says what would trip up the code that plays or draws a sample.
func (s *sample) problem(before *sample) string {
	c := &s.Passengers
	switch {
	case len(c.Builds) != len(c.IDs) || len(c.X) != len(c.IDs) || len(c.Y) != len(c.IDs):
		return "its lists of passengers differ in length"
	case slices.ContainsFunc(c.Builds, func(build int8) bool { return build < 0 || sim.Build(build) > sim.Heavy }):
		return "a passenger has an unknown build"
	case len(s.Boats) != len(before.Boats) || len(s.Boats) != 0 && len(s.Boats) != len(sim.Commands{}):
		return "a recording has two boats throughout, or none"
	case slices.ContainsFunc(s.Boats, boat.impossible):
		return "a boat's heading, oars or state is out of range"
	case len(s.Commands) != len(s.Boats) || slices.ContainsFunc(s.Commands, func(digits string) bool {
		return sim.Tick(len(digits)) != s.Tick-before.Tick || strings.Trim(digits, "123456789") != ""
	}):
		return "each boat needs one command, a digit from 1 to 9, for each tick"
	case slices.ContainsFunc(s.Events, func(e event) bool { return e.Player < 1 || e.Player > len(s.Boats) }):
		return "an event happens to a player who has no boat"
	}
	return ""
}

func (b boat) impossible() bool {
	_, known := named(b.State, sim.Sunk)
	return !known || b.Heading < 0 || b.Heading >= sim.Headings || b.Oars < sim.Astern || b.Oars > sim.Ahead
}

// named finds the constant, from zero up to last, that has the given name.
func named[T interface {
	~uint8
	fmt.Stringer
}](name string, last T) (T, bool) {
	for value := T(0); value <= last; value++ {
		if value.String() == name {
			return value, true
		}
	}
	return 0, false
}

// End returns the last tick that was recorded.
func (r *Replay) End() sim.Tick { return r.samples[len(r.samples)-1].Tick }

// Last returns the view at End, from the track.
func (r *Replay) Last() *sim.View {
	var view sim.View
	r.view(r.End(), &view)
	return &view
}

// Notice tells the viewer how the replay falls short of the round, if it does.
func (r *Replay) Notice() string {
	var notices []string
	if r.Truncated {
		notices = append(notices, "The file is cut short at "+moment(r.End())+".")
	}
	if r.Difference != nil {
		notices = append(notices, "The game has changed since: this is the recorded track.")
	}
	return strings.Join(notices, " ")
}
