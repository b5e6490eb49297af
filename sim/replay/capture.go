package replay

import (
	"encoding/binary"
	"hash/crc32"
	"math"
	"reflect"

	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/sim"
)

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
