package replay

import (
	"encoding/binary"
	"hash/crc32"
	"math"

	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/sim"
)

func captureSetup(view *sim.View) setup {
	s := setup{Rules: map[string]float64{}, Ship: captureCircle(view.Ship), Reefs: []circle{}}
	for _, constant := range view.Rules.Constants() {
		s.Rules[constant.Key] = constant.Value
	}
	for _, reef := range view.Reefs {
		s.Reefs = append(s.Reefs, captureCircle(reef))
	}
	return s
}

func captureCircle(c sim.Circle) circle { return circle{c.Centre.X, c.Centre.Y, c.Radius} }

// capture samples a view, with the events that are later than the given tick.
func capture(view *sim.View, since sim.Tick) sample {
	s := sample{Tick: view.Tick, Passengers: captureCrowd(view.Passengers), Checksum: checksum(view)}
	for _, b := range view.Boats {
		x, y := coarsen(b.Position)
		vx, vy := coarsen(b.Velocity)
		s.Boats = append(s.Boats, boat{
			X: x, Y: y, VX: vx, VY: vy, Heading: b.Heading, Oars: b.Oars, State: b.State.String(),
			Safe: b.Safe, Hull: b.Hull, Aboard: b.Aboard, Delivered: b.Delivered, Score: b.Score,
		})
	}
	for _, e := range view.Events {
		if e.Tick > since {
			x, y := coarsen(e.Position)
			s.Events = append(s.Events, event{e.Kind.String(), e.Tick, e.Player.Number(), x, y, e.People, e.Points})
		}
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

// checksum notices a change to the simulation that is too small for the track.
func checksum(view *sim.View) uint32 {
	const bytesPerBody = 32
	bits := make([]byte, 0, bytesPerBody*(len(view.Passengers)+len(view.Boats)))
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
	return crc32.ChecksumIEEE(bits)
}
