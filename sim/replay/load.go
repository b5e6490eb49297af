package replay

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/replay/container"
)

// Progress is told how far long work has come, from 0 to 1. If it returns an
// error, the work stops with that error. It may be nil.
type Progress func(share float64) error

func (p Progress) report(done, total int) error {
	if p == nil {
		return nil
	}
	return p(float64(done) / float64(total))
}

// Replay is a recorded round, or a recorded sea without boats.
type Replay struct {
	Setup     sim.Setup
	Names     []string  // one for each boat
	Forfeits  []Forfeit // oldest first
	Truncated bool      // the file is cut short

	recorded   track
	shown      track // the same or, once simulated, a finer one
	refused    error // a rule that this release does not take
	difference error
}

// Load reads a replay as far as it goes. It simulates nothing: see [Replay.Simulate].
func Load(in io.Reader, progress Progress) (*Replay, error) {
	r, file, err := open(in)
	if err != nil {
		return nil, err
	}
	samples := make([]sample, 0, file.FrameCount)
	bytes := 0
	err = container.Frames(file, func(s sample) error {
		if problem := s.problemAfter(samples); problem != "" {
			return fmt.Errorf("frame %d is damaged: %s", len(samples)+1, problem)
		}
		bytes += s.size()
		if bytes > maxRecordedBytes {
			return fmt.Errorf("it holds more than the %d MB at which a recorder stops", maxRecordedBytes>>20)
		}
		for _, f := range s.Forfeits {
			r.Forfeits = append(r.Forfeits, Forfeit{f.Tick, sim.Player(f.Player - 1), f.Reason})
		}
		samples = append(samples, s)
		return progress.report(len(samples), file.FrameCount)
	})
	if err != nil {
		return nil, err
	}
	r.setBoats(file.Players, len(samples[0].Boats))
	r.recorded.samples = samples
	r.shown = r.recorded
	return r, nil
}

// Summary is how a recorded round stood at its last tick.
type Summary struct {
	Seed   uint64
	Mode   sim.Mode
	Title  string // of its chart, if it has one
	Names  []string
	Scores []int
	End    sim.Tick
}

// Summarize is far quicker than Load, as it decodes only the first line and the last.
func Summarize(in io.Reader) (Summary, error) {
	r, file, err := open(in)
	if err != nil {
		return Summary{}, err
	}
	last, err := container.LastFrame[sample](file)
	if err != nil {
		return Summary{}, err
	}
	r.setBoats(file.Players, min(len(last.Boats), sim.MaxBoats))
	scores := convertAll(last.Boats[:len(r.Names)], func(b boat) int { return b.Score })
	summary := Summary{Seed: r.Setup.Seed, Mode: r.Setup.Mode, Names: r.Names, Scores: scores, End: last.Tick}
	if r.Setup.Chart != nil {
		summary.Title = r.Setup.Chart.Title
	}
	return summary, nil
}

// open reads the header and measures the rest.
func open(in io.Reader) (*Replay, *container.Reader, error) {
	file, err := container.NewReader(in)
	if err != nil {
		return nil, nil, err
	}
	stored, err := setupIn(file.Header)
	if err != nil {
		return nil, nil, err
	}
	r := new(Replay)
	r.Setup, r.refused = stored.restore(file.Seed)
	r.recorded.backdrop = backdrop(r.Setup, &stored)
	err = file.Measure(limitsOf(&r.Setup.Rules))
	r.Truncated = file.Truncated
	return r, file, err
}

// SetupOf returns what a recorded round started from, given only its header.
// Unlike Load, it fails on a rule that this release does not take.
func SetupOf(header container.Header) (sim.Setup, error) {
	stored, err := setupIn(header)
	if err != nil {
		return sim.Setup{}, err
	}
	restored, refused := stored.restore(header.Seed)
	restored.Boats = len(header.Players)
	return restored, refused
}

func setupIn(header container.Header) (stored setup, err error) {
	if err := header.Expect(Game, version); err != nil {
		return stored, err
	}
	if err := json.Unmarshal(header.Setup, &stored); err != nil {
		return stored, fmt.Errorf("the setup is damaged: %w", err)
	}
	stored.Mode = cmp.Or(stored.Mode, sim.Calm)
	return stored, stored.check()
}

// limitsOf returns the most that a recorder writes under some rules.
func limitsOf(rules *sim.Rules) container.Limits {
	const (
		spareBytes  = 1 << 20 // for a frame's boats, events and happenings
		sparePeople = 20_000  // whom happenings bring, whatever the maximum
	)
	people := rules.Passengers.Maximum + sparePeople
	return container.Limits{
		Frames:     maxRecordedBytes / bytesPerSample,
		Bytes:      maxRecordedBytes + spareBytes,
		FrameBytes: bytesPerPassenger*people + spareBytes,
		ListItems:  people,
	}
}

func (r *Replay) setBoats(names []string, boats int) {
	r.Setup.Boats, r.Names = boats, make([]string, boats)
	copy(r.Names, names)
}

// backdrop returns the part of every view that no tick changes.
func backdrop(given sim.Setup, stored *setup) sim.View {
	view := sim.View{
		Rules: given.Rules, Seed: given.Seed, Mode: given.Mode, Friendly: given.Friendly(),
		Ship: stored.Ship.restore(), Reefs: convertAll(stored.Reefs, circle.restore),
	}
	if c := given.Chart; c != nil {
		view.Goal, view.Untimed, view.Look = c.Goal, c.Untimed, c.Look
	}
	return view
}

// End returns the last tick that was recorded.
func (r *Replay) End() sim.Tick { return r.recorded.samples[len(r.recorded.samples)-1].Tick }

// View fills v with any tick up to End, as quickly as with any other, which suits
// a picture. Positions are to a sixteenth of a unit; CanTurn, CruiseSpeed and the
// Tally are left out. For exact views, in order, see [Replay.Views].
func (r *Replay) View(tick sim.Tick, v *sim.View) { r.shown.view(min(max(tick, 0), r.End()), v) }

// Events returns all that happened to the boats, oldest first.
func (r *Replay) Events() []sim.Event {
	return appendEvents(nil, r.recorded.samples, 0, r.End())
}

// Limits on a sample, well above what a recorder writes.
const (
	maxTicksPerSample  = sim.TicksPerSecond
	maxThingsPerSample = 1000 // happenings, icebergs, rafts and captains
	maxCount           = 100  // of hull points, lives, people aboard, or per cent
)

// problemAfter says what would trip up the code that plays or draws a sample.
func (s *sample) problemAfter(earlier []sample) string {
	before := s
	if len(earlier) > 0 {
		before = &earlier[len(earlier)-1]
	}
	ticks := s.Tick - before.Tick
	badCommands := func(characters string) bool {
		return sim.Tick(len(characters)) != ticks || strings.Trim(characters, commandCharacters) != ""
	}
	switch {
	case len(earlier) == 0 && s.Tick != 0:
		return "it is not at tick 0"
	case len(earlier) > 0 && (ticks < 1 || ticks > maxTicksPerSample):
		return fmt.Sprintf("tick %d cannot follow tick %d", s.Tick, before.Tick)
	case len(s.Boats) != len(before.Boats) || len(s.Boats) > sim.MaxBoats:
		return "a replay has the same boats throughout, and at most four"
	case len(s.Commands) != len(s.Boats) || slices.ContainsFunc(s.Commands, badCommands):
		return "each boat needs one command, from 1 to 9 or from a to i, for each tick"
	}
	return s.problem()
}

func (s *sample) problem() string {
	c := &s.Passengers
	hasBoat := func(number int) bool { return 1 <= number && number <= len(s.Boats) }
	switch {
	case len(c.Builds) != len(c.IDs) || len(c.X) != len(c.IDs) || len(c.Y) != len(c.IDs) || len(c.Spilled) > len(c.IDs):
		return "its lists of passengers differ in length"
	case slices.ContainsFunc(c.Builds, func(build int8) bool { return build < 0 || sim.Build(build) > sim.Heavy }):
		return "a passenger has an unknown build"
	case slices.ContainsFunc(s.Boats, boat.impossible):
		return "a boat's heading, oars, state, hull or load is out of range"
	case len(s.Forfeits) > len(s.Boats):
		return "it has more forfeits than boats"
	case slices.ContainsFunc(s.Events, func(e event) bool { return !hasBoat(e.Player) || e.By != 0 && !hasBoat(e.By) }):
		return "an event happens to a player who has no boat"
	case slices.ContainsFunc(s.Forfeits, func(f forfeit) bool { return !hasBoat(f.Player) }):
		return "a player who has no boat forfeits"
	case s.Sea != nil && s.Sea.impossible():
		return "its happenings, icebergs or rafts are out of range"
	}
	return ""
}

func (b boat) impossible() bool {
	_, known := boatStates[b.State]
	return !known || b.Heading < 0 || b.Heading >= sim.Headings || b.Oars < sim.Astern || b.Oars > sim.Ahead ||
		min(b.Hull, b.Aboard) < 0 || max(b.Hull, b.Aboard, int(b.Lives), int(b.ChargePercent)) > maxCount
}

func (s *sea) impossible() bool {
	things := len(s.Happenings) + len(s.Icebergs) + len(s.Rafts) + len(s.Captains)
	return things > maxThingsPerSample || slices.ContainsFunc(s.Happenings, func(h happening) bool {
		_, known := happeningKinds[h.Kind]
		return !known || max(h.Position.restore().Len(), h.Velocity.restore().Len()) > maxDistance
	})
}
