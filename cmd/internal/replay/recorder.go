package replay

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"

	"github.com/castaways/castaways/cmd/internal/recording"
	"github.com/castaways/castaways/sim"
)

// A recorder stops before its file gets too big to open again. Sizes are
// generous guesses at the unpacked JSON.
const (
	maxRecordedBytes  = 200 << 20
	bytesPerSample    = 512
	bytesPerPassenger = 28
	bytesPerEvent     = 112
)

// Recorder writes a round to a file as it is played. A full disk must not stop
// the game, so it keeps its first error for Close. A nil Recorder does nothing.
type Recorder struct {
	file     *recording.Writer[sample]
	latest   sim.View  // a copy, as the round may end between two samples
	sampled  sim.Tick  // of the last sample written
	commands [2][]byte // since then
	bytes    int
	err      error
	path     string
	kept     bool // among the latest rounds
}

// Create starts a recording at path, from the view of a world at tick 0.
func Create(path string, names [2]string, start *sim.View) (*Recorder, error) {
	setup, err := json.Marshal(captureSetup(start))
	if err != nil {
		return nil, err
	}
	header := recording.Header{Game: Game, Seed: start.Seed, Players: names[:len(start.Boats)], Setup: setup}
	file, err := recording.Create[sample](path, header)
	if err != nil {
		return nil, err
	}
	r := &Recorder{file: file, path: path}
	r.remember(start)
	r.writeSample()
	return r, nil
}

// Record adds one tick: the commands of a step, and the view after it.
func (r *Recorder) Record(commands sim.Commands, view *sim.View) {
	if r == nil || r.err != nil || view.Tick == r.latest.Tick {
		return // the last case is a step after the end, which does nothing
	}
	for player := range view.Boats {
		r.commands[player] = append(r.commands[player], commandDigit(commands[player]))
	}
	r.remember(view)
	if view.Tick%ticksPerSample == 0 {
		r.writeSample()
	}
}

// Close finishes the file, and reports whatever went wrong with it.
func (r *Recorder) Close() error {
	if r == nil {
		return nil
	}
	if r.err == nil && r.latest.Tick > r.sampled {
		r.writeSample()
	}
	err := r.file.Close() // which repeats any error in writing
	switch {
	case r.kept && err != nil:
		_ = os.Remove(r.path) // or a full disk would trade good rounds for stubs
	case r.kept:
		prune(r.path)
	}
	return cmp.Or(r.err, err)
}

// Path returns the file's name.
func (r *Recorder) Path() string { return r.path }

func (r *Recorder) remember(view *sim.View) {
	r.latest.Tick = view.Tick
	r.latest.Passengers = append(r.latest.Passengers[:0], view.Passengers...)
	r.latest.Boats = append(r.latest.Boats[:0], view.Boats...)
	r.latest.Events = append(r.latest.Events[:0], view.Events...)
}

func (r *Recorder) writeSample() {
	s := capture(&r.latest, r.sampled)
	for player := range s.Boats {
		s.Commands = append(s.Commands, string(r.commands[player]))
		r.commands[player] = r.commands[player][:0]
	}
	if r.bytes += s.size(); r.bytes > maxRecordedBytes {
		r.err = fmt.Errorf("the recording ends at %s, where it reached its limit of %d MB unpacked",
			moment(r.sampled), maxRecordedBytes>>20)
		return
	}
	r.sampled, r.err = s.Tick, r.file.Append(s)
}

func (s *sample) size() int {
	return bytesPerSample + bytesPerPassenger*len(s.Passengers.IDs) + bytesPerEvent*len(s.Events)
}

// moment writes a tick as the frames of a snapshot do, to a hundredth of a second.
func moment(tick sim.Tick) string {
	return fmt.Sprintf("t=%gs", float64(tick*100/sim.TicksPerSecond)/100)
}
