package replay

import (
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"reflect"

	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/replay/container"
	"github.com/castaways/castaways/sim/round"
)

// A recorder stops before its file gets too big to open again. Sizes are
// generous guesses at the unpacked JSON.
const (
	maxRecordedBytes  = 200 << 20
	bytesPerSample    = 512 // with two boats
	bytesPerExtraBoat = 256
	bytesPerPassenger = 28
	bytesPerEvent     = 112
	bytesPerThing     = 160 // a happening, an iceberg, a raft or a forfeit
	bytesPerLetter    = 6   // of a reason, were it escaped

	maxReasonLetters = 500
)

// Forfeit is a player's being taken out of a round. The boat drifts on.
type Forfeit struct {
	Tick   sim.Tick
	Player sim.Player
	Reason string // anybody may have written it: make it printable before it is shown
}

// Recorder writes a round as it is played. A full disk must not stop the game,
// so it keeps its first error for Close.
type Recorder struct {
	round       *round.Round
	file        *container.Writer[sample]
	shipAtStart sim.Circle
	sampled     sim.Tick  // of the last sample taken
	commands    [][]byte  // since then, by player
	forfeits    []forfeit // likewise
	held        *sample   // the latest, kept back for any notes that follow its tick
	bytes       int
	err         error
}

// Record writes a round that has not yet begun to w, tick by tick, until Close.
// The names are the players', in seat order; any that are missing are empty.
func Record(w io.Writer, played *round.Round, names []string) (*Recorder, error) {
	start := played.View()
	if start.Tick != 0 {
		return nil, errors.New("a replay must start at the round's first tick")
	}
	header := container.Header{Game: Game, Seed: start.Seed, Players: make([]string, len(start.Boats))}
	copy(header.Players, names)
	text, err := json.Marshal(storeSetup(played.Setup(), start))
	if err != nil {
		return nil, err
	}
	header.Version, header.Setup = version, text

	r := &Recorder{round: played, shipAtStart: start.Ship, commands: make([][]byte, len(start.Boats))}
	if r.file, err = container.NewWriter[sample](w, header); err != nil {
		return nil, err
	}
	r.takeSample(start)
	r.err = r.writeHeld() // so that even a killed program leaves a replay
	played.Watch(round.ObserverFunc(r.observe))
	return r, nil
}

func (r *Recorder) observe(step round.Step) {
	if r.err != nil {
		return
	}
	for player, command := range step.Commands {
		r.commands[player] = append(r.commands[player], commandCharacter(command))
	}
	if step.View.Tick%ticksPerSample == 0 {
		r.takeSample(step.View)
	}
}

// Forfeit stores, with the next tick that is played, up to 500 letters on why a player is out.
func (r *Recorder) Forfeit(player sim.Player, reason string) {
	hasBoat := 0 <= player && int(player) < len(r.commands)
	if hasBoat && len(r.forfeits) < len(r.commands) {
		reason = fmt.Sprintf("%.*s", maxReasonLetters, reason)
		r.forfeits = append(r.forfeits, forfeit{r.round.View().Tick, player.Number(), reason})
	}
}

// Note stores a value of the caller's own beside the round, within the limits of
// [container.Writer.Note]. [container.Notes] reads it back.
func (r *Recorder) Note(value json.RawMessage) { r.file.Note(value) }

// Rest saves memory between ticks, as [container.Writer.Rest] does.
func (r *Recorder) Rest() {
	if r.err == nil {
		r.file.Rest()
	}
}

// Err returns why the replay has stopped, if it has.
func (r *Recorder) Err() error { return r.err }

// Close finishes the replay where the round stands, and reports whatever
// went wrong with it. It leaves the io.Writer open.
func (r *Recorder) Close() error {
	if view := r.round.View(); r.err == nil && view.Tick > r.sampled {
		r.takeSample(view)
	}
	// The file is finished even after an error, so that what was recorded opens.
	writeErr, closeErr := r.writeHeld(), r.file.Close()
	err := cmp.Or(r.err, writeErr, closeErr)
	r.err = errors.New("the replay is already closed")
	return err
}

func (r *Recorder) takeSample(view *sim.View) {
	s := capture(view, r.sampled, r.shipAtStart)
	s.Forfeits, r.forfeits = r.forfeits, nil
	for player, characters := range r.commands {
		s.Commands = append(s.Commands, string(characters))
		r.commands[player] = characters[:0]
	}
	r.bytes += s.size()
	if r.bytes > maxRecordedBytes {
		r.err = fmt.Errorf("the replay ends at %s, where it reached its limit of %d MB unpacked",
			timeOf(r.sampled), maxRecordedBytes>>20)
		return
	}
	r.err = r.writeHeld()
	r.sampled, r.held = s.Tick, &s
}

func (r *Recorder) writeHeld() error {
	held := r.held
	if held == nil {
		return nil
	}
	r.held = nil
	return r.file.Append(*held)
}

func (s *sample) size() int {
	bytes := bytesPerSample + bytesPerExtraBoat*max(len(s.Boats)-usualBoats, 0)
	bytes += bytesPerPassenger*len(s.Passengers.IDs) + bytesPerEvent*len(s.Events)
	if s.Sea != nil {
		bytes += bytesPerThing * (1 + len(s.Sea.Happenings) + len(s.Sea.Icebergs) + len(s.Sea.Rafts))
	}
	for _, f := range s.Forfeits {
		bytes += bytesPerThing + bytesPerLetter*len(f.Reason)
	}
	return bytes
}

// capture samples a view, with the events that are later than since.
func capture(view *sim.View, since sim.Tick, shipAtStart sim.Circle) sample {
	s := sample{
		Tick: view.Tick, Passengers: captureCrowd(view.Passengers), Boats: convertAll(view.Boats, captureBoat),
		Sea: captureSea(view, shipAtStart), Checksum: checksum(view),
	}
	for _, e := range view.Events {
		if e.Tick <= since {
			continue
		}
		stored := event{
			Kind: e.Kind.String(), Tick: e.Tick, Player: e.Player.Number(), People: e.People, Points: e.Points,
		}
		stored.X, stored.Y = coarsen(e.Position)
		if e.Kind == sim.Rammed && len(view.Boats) > usualBoats {
			stored.By = e.By.Number()
		}
		s.Events = append(s.Events, stored)
	}
	return s
}

func captureCrowd(passengers []sim.Passenger) crowd {
	n := len(passengers)
	c := crowd{IDs: make([]sim.PassengerID, n), Builds: make([]int8, n), X: make([]coarse, n), Y: make([]coarse, n)}
	for i, p := range passengers {
		c.IDs[i], c.Builds[i] = p.ID, int8(p.Build)
		c.X[i], c.Y[i] = coarsen(p.Position)
		if p.Spilled {
			c.Spilled = append(c.Spilled, p.ID)
		}
	}
	return c
}

func captureBoat(b sim.Boat) boat {
	return boat{
		motion: motionOf(b.Position, b.Velocity), Heading: b.Heading, Oars: b.Oars, State: b.State.String(),
		Safe: b.Safe, Hull: b.Hull, Aboard: b.Aboard, Delivered: b.Delivered, Score: b.Score,
		modeState: modeState{
			ChargePercent: uint8(100 * b.Charge), Sprinting: b.Sprinting, Anchored: b.Anchored,
			Captain: b.Captain, Lives: uint8(b.Lives), Out: b.Out,
		},
	}
}

// captureSea returns nil where there is nothing to add.
func captureSea(view *sim.View, shipAtStart sim.Circle) *sea {
	s := sea{Happenings: convertAll(view.Happenings, storeHappening), EndedEarly: view.EndedEarly}
	s.Current[0], s.Current[1] = coarsen(view.Current)
	if view.Ship != shipAtStart || view.ShipVelocity != (physics.Vec{}) {
		s.Ship = motionOf(view.Ship.Centre, view.ShipVelocity)
	}
	for _, berg := range view.Icebergs {
		s.Icebergs = append(s.Icebergs, motionOf(berg.Centre, berg.Velocity))
	}
	for _, r := range view.Rafts {
		x, y := coarsen(r.Centre)
		s.Rafts = append(s.Rafts, raft{x, y, uint8(r.People)})
	}
	for i := range view.Passengers {
		if p := &view.Passengers[i]; p.Captain {
			s.Captains = append(s.Captains, p.ID)
		}
	}
	if reflect.ValueOf(s).IsZero() {
		return nil
	}
	return &s
}

// checksum notices a change to the simulation that is too small for the track.
func checksum(view *sim.View) uint32 {
	const bytesPerBody = 32
	bits := make([]byte, 0, bytesPerBody*(len(view.Passengers)+len(view.Boats)+len(view.Icebergs)))
	add := func(position, velocity physics.Vec) {
		for _, number := range [...]float64{position.X, position.Y, velocity.X, velocity.Y} {
			bits = binary.LittleEndian.AppendUint64(bits, math.Float64bits(number))
		}
	}
	for _, p := range view.Passengers {
		add(p.Position, p.Velocity)
	}
	for _, b := range view.Boats {
		add(b.Position, b.Velocity)
	}
	for _, berg := range view.Icebergs {
		add(berg.Centre, berg.Velocity)
	}
	return crc32.ChecksumIEEE(bits)
}
