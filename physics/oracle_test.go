package physics

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

const tick = 1.0 / 60

// allPairs is the oracle: a grid of one cell, in which nobody ever sleeps, so
// that every pair is examined in every step.
type allPairs struct{ *World }

func newAllPairs(size Vec) allPairs {
	w := NewWorld(size, tick, 1)
	w.grid.columns, w.grid.rows = 1, 1
	return allPairs{w}
}

func (w allPairs) Step(touch func(Contact)) {
	for id := range w.bodies {
		w.wakeUp(ID(id))
	}
	w.World.Step(touch)
}

// crowd draws a box with obstacles, heavy boats and light, sometimes very fast, discs.
func crowd(t *rapid.T) (size Vec, bodies []Body) {
	size = Vec{rapid.Float64Range(15, 120).Draw(t, "width"), rapid.Float64Range(15, 60).Draw(t, "height")}
	top := rapid.SampledFrom([]float64{1e-12, 1, 5, 30, 150, 2000}).Draw(t, "top speed")
	random := rapid.Custom(func(t *rapid.T) float64 {
		return float64(rapid.Uint64().Draw(t, "")*0x9E3779B97F4A7C15>>11) / (1 << 53)
	})
	placed := NewWorld(size, tick, 1)
	for range rapid.IntRange(2, 60).Draw(t, "bodies") {
		b := rapid.SampledFrom([]Body{
			{Radius: 0.5, Mass: 1}, {Radius: 0.5, Mass: 2, Overhangs: true}, {Radius: 0.5, Mass: 1.5},
			{Radius: 2, Mass: 45}, {Radius: 4, Mass: math.Inf(1)},
		}).Draw(t, "kind")
		b.Position.X = b.Radius + random.Draw(t, "x")*(size.X-2*b.Radius)
		b.Position.Y = b.Radius + random.Draw(t, "y")*(size.Y-2*b.Radius)
		if !math.IsInf(b.Mass, 1) {
			b.Velocity = Vec{random.Draw(t, "vx") - 0.5, random.Draw(t, "vy") - 0.5}.Scale(top)
		}
		if !placed.Overlaps(b.Position, b.Radius+0.01) {
			placed.Add(b)
			bodies = append(bodies, b)
		}
	}
	return size, bodies
}

// meddle does what a game does, all within the step: it takes out whoever
// overhangs an edge, sometimes puts someone new in the middle, and now and then
// turns, reweighs or removes a bystander.
func meddle(w *World, log *[]Contact) func(Contact) {
	return func(c Contact) {
		*log = append(*log, c)
		if b := w.bodies[c.A].Body; c.B == Edge && b.Overhangs {
			w.Remove(c.A)
			if b.Position = w.size.Scale(0.5); !w.Overlaps(b.Position, b.Radius) {
				w.Add(b)
			}
		}
		bystander := ID(len(*log) % len(w.bodies))
		if !w.exists(bystander) || math.IsInf(w.mass(bystander), 1) {
			return
		}
		switch len(*log) % 101 {
		case 3, 20, 50, 70:
			w.SetVelocity(bystander, w.velocity(bystander).Right())
		case 10, 60:
			w.SetMass(bystander, 3)
		case 30:
			w.Remove(bystander)
		}
	}
}

func TestBroadPhaseGivesTheBitsOfAllPairs(t *testing.T) {
	contacts := 0
	rapid.Check(t, func(t *rapid.T) {
		size, bodies := crowd(t)
		fast, oracle := NewWorld(size, tick, rapid.IntRange(1, 3000).Draw(t, "expected bodies")), newAllPairs(size)
		for _, b := range bodies {
			fast.Add(b)
			oracle.Add(b)
		}
		var got, want []Contact
		for step := range 400 {
			if id := ID(step % 97); int(id) < len(fast.bodies) && fast.exists(id) {
				_, velocity := fast.Motion(id)
				fast.SetVelocity(id, velocity.Right())
				oracle.SetVelocity(id, velocity.Right())
			}
			fast.Step(meddle(fast, &got))
			oracle.Step(meddle(oracle.World, &want))
			requireApart(t, fast)
		}
		require.Equal(t, want, got)
		for id := range fast.bodies {
			require.Equal(t, oracle.bodies[id].Body, fast.bodies[id].Body)
		}
		contacts += len(got)
	})
	require.Greater(t, contacts, 1000, "the crowds were too quiet to show anything")
}

// No random crowd comes within a rounding error of turning such a pair.
func TestDiscsThatTouchWithoutClosingStayAwake(t *testing.T) {
	for gap, awake := range map[float64]bool{skin / 2: true, 2 * skin: false} {
		w := NewWorld(Vec{100, 100}, tick, 2)
		for _, x := range []float64{50, 51 + gap} {
			w.Add(Body{Position: Vec{x, 50}, Velocity: Vec{0, 1}, Radius: 0.5, Mass: 1})
		}
		w.Step(func(Contact) {})
		require.Equal(t, awake, len(w.awake) > 0, "a gap of %g", gap)
	}
}

func requireApart(t *rapid.T, w *World) {
	for i, a := range w.bodies {
		for j, b := range w.bodies[:i] {
			gap := a.Position.Sub(b.Position).Len() - a.Radius - b.Radius
			if apart := gap >= -Tolerance; !apart && w.exists(ID(i)) && w.exists(ID(j)) {
				t.Fatalf("bodies %d and %d have a gap of %g", j, i, gap)
			}
		}
	}
}

func TestAnObstacleSleepsForGoodAndIsStillMet(t *testing.T) {
	w := NewWorld(Vec{1000, 100}, tick, 100)
	w.step = math.MaxInt32 - 100 // the count of steps wraps around on the way
	reef := w.Add(Body{Position: Vec{900, 50}, Radius: 2, Mass: math.Inf(1)})
	swimmer := w.Add(Body{Position: Vec{10, 50}, Velocity: Vec{30, 0}, Radius: 0.5, Mass: 1})
	for range 31 * 60 {
		w.Step(nil)
		require.NotContains(t, w.awake, reef)
	}
	_, velocity := w.Motion(swimmer)
	require.InDelta(t, -30, velocity.X, 1e-9)
}
