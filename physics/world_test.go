package physics_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/castaways/castaways/physics"
)

type vec = physics.Vec

func Example() {
	box := physics.NewWorld(vec{X: 100, Y: 100}, 1, 2)
	heavy := box.Add(physics.Body{Position: vec{X: 10, Y: 50}, Velocity: vec{X: 4}, Radius: 1, Mass: 3})
	light := box.Add(physics.Body{Position: vec{X: 14, Y: 50}, Radius: 1, Mass: 1})

	box.Step(func(c physics.Contact) { fmt.Println("they meet at", c.Speed, "units/s") })
	fmt.Println(box.Motion(heavy))
	fmt.Println(box.Motion(light))
	// Output:
	// they meet at 4 units/s
	// {13 50} {2 0}
	// {17 50} {6 0}
}

func newBox(stepSeconds float64, bodies ...physics.Body) *physics.World {
	w := physics.NewWorld(vec{X: 1000, Y: 1000}, stepSeconds, 1000)
	for _, b := range bodies {
		w.Add(b)
	}
	return w
}

func contactsOfStep(w *physics.World) (contacts []physics.Contact) {
	w.Step(func(c physics.Contact) { contacts = append(contacts, c) })
	return contacts
}

func TestAnyCollisionIsFoundAndKeepsEnergyAndMomentum(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		number := func(name string, low, high float64) float64 { return rapid.Float64Range(low, high).Draw(t, name) }
		sin, cos := math.Sincos(number("bearing", 0, 2*math.Pi))
		toward, speed := vec{X: cos, Y: sin}, number("speed", 0.01, 5000)
		a := physics.Body{
			Position: vec{X: 500, Y: 500}, Radius: number("radius a", 0.1, 5), Mass: number("mass a", 0.1, 1000),
		}
		b := physics.Body{Radius: number("radius b", 0.1, 5), Mass: number("mass b", 0.1, 1000)}
		aside := number("aim", -0.999, 0.999) * (a.Radius + b.Radius)
		b.Position = a.Position.Add(toward.Scale(12)).Add(toward.Right().Scale(aside))
		b.Velocity = vec{X: number("vx", -1, 1), Y: number("vy", -1, 1)}.Scale(speed)
		a.Velocity = b.Velocity.Add(toward.Scale(speed))

		w := newBox(40/speed, a, b) // one step carries them right through each other
		require.Len(t, contactsOfStep(w), 1)

		_, afterA := w.Motion(0)
		_, afterB := w.Motion(1)
		energy := func(va, vb vec) float64 { return a.Mass*va.Dot(va) + b.Mass*vb.Dot(vb) }
		assert.InEpsilon(t, energy(a.Velocity, b.Velocity), energy(afterA, afterB), 1e-13)
		gained := afterA.Sub(a.Velocity).Scale(a.Mass).Add(afterB.Sub(b.Velocity).Scale(b.Mass))
		assert.Less(t, gained.Len(), 1e-14*(a.Mass+b.Mass)*speed)
		assert.NotEqual(t, a.Velocity, afterA)
	})
}

func TestEdgesMeetTheRimOrTheCentre(t *testing.T) {
	w := newBox(1,
		physics.Body{Position: vec{X: 5, Y: 100}, Velocity: vec{X: -8}, Radius: 1, Mass: 1},
		physics.Body{Position: vec{X: 100, Y: 995}, Velocity: vec{Y: 8}, Radius: 1, Mass: 1, Overhangs: true})
	assert.Equal(t, []physics.Contact{
		{A: 0, B: physics.Edge, Normal: vec{X: -1}, Speed: 8},
		{A: 1, B: physics.Edge, Normal: vec{Y: 1}, Speed: 8},
	}, contactsOfStep(w))
	rim, _ := w.Motion(0)
	centre, _ := w.Motion(1)
	assert.Equal(t, vec{X: 5, Y: 100}, rim)
	assert.Equal(t, vec{X: 100, Y: 997}, centre)
}

// Galperin: a mass 100^n times heavier makes as many contacts as the first n+1 digits of pi.
func TestAPinchedDiscCountsTheDigitsOfPi(t *testing.T) {
	w := newBox(100,
		physics.Body{Position: vec{X: 5, Y: 500}, Radius: 1, Mass: 1},
		physics.Body{Position: vec{X: 10, Y: 500}, Velocity: vec{X: -1}, Radius: 1, Mass: 1e6})
	assert.Len(t, contactsOfStep(w), 3141)
}

func TestAWedgedDiscStopsInsteadOfHanging(t *testing.T) {
	w := newBox(1,
		physics.Body{Position: vec{X: 8, Y: 10}, Radius: 1, Mass: math.Inf(1)},
		physics.Body{Position: vec{X: 10, Y: 10}, Velocity: vec{X: 1}, Radius: 1, Mass: 1},
		physics.Body{Position: vec{X: 12, Y: 10}, Radius: 1, Mass: math.Inf(1)})
	w.Step(nil)
	position, velocity := w.Motion(1)
	assert.Equal(t, vec{X: 10, Y: 10}, position)
	assert.Zero(t, velocity.Len())
}

func TestBodiesOnOnePointPartWithoutNaN(t *testing.T) {
	w := newBox(1,
		physics.Body{Position: vec{X: 10, Y: 10}, Velocity: vec{X: 3}, Radius: 1, Mass: 1},
		physics.Body{Position: vec{X: 10, Y: 10}, Radius: 1, Mass: 1})
	assert.Empty(t, contactsOfStep(w))
	position, _ := w.Motion(0)
	assert.Equal(t, vec{X: 13, Y: 10}, position)
}

func TestTwoThatCannotBePushedStop(t *testing.T) {
	w := newBox(1,
		physics.Body{Position: vec{X: 10, Y: 10}, Velocity: vec{X: 8}, Radius: 1, Mass: math.Inf(1)},
		physics.Body{Position: vec{X: 14, Y: 10}, Radius: 1, Mass: math.Inf(1)})
	w.Step(nil)
	position, velocity := w.Motion(0)
	assert.Equal(t, []vec{{X: 12, Y: 10}, {}}, []vec{position, velocity})
}

// Rounding that leans one way would reach 1e-13 over these collisions.
func TestEnergyDoesNotCreep(t *testing.T) {
	const side = 10
	w := physics.NewWorld(vec{X: 2 * side, Y: 2 * side}, 0.1, side*side)
	mass := func(i int) float64 { return 1 + float64(i%3)/2 }
	for i := range side * side {
		sin, cos := math.Sincos(float64(i))
		position := vec{X: float64(i%side*2 + 1), Y: float64(i/side*2 + 1)}
		w.Add(physics.Body{Position: position, Velocity: vec{X: cos, Y: sin}, Radius: 0.5, Mass: mass(i)})
	}
	energy := func() (total float64) {
		for i := range side * side {
			_, velocity := w.Motion(physics.ID(i))
			total += mass(i) * velocity.Dot(velocity)
		}
		return total
	}
	before := energy()
	for range 15_000 {
		w.Step(nil)
	}
	assert.InEpsilon(t, before, energy(), 3e-14)
}

func TestACallersMistakePanicsOnTheSpot(t *testing.T) {
	const there, removed = 0, 1
	for name, mistake := range map[string]func(*physics.World){
		"a flat box":       func(*physics.World) { physics.NewWorld(vec{X: 1}, 1, 1) },
		"steps of no time": func(*physics.World) { physics.NewWorld(vec{X: 1, Y: 1}, 0, 1) },
		"no mass":          func(w *physics.World) { w.Add(physics.Body{Radius: 1}) },
		"no radius":        func(w *physics.World) { w.Add(physics.Body{Mass: 1}) },
		"nowhere": func(w *physics.World) {
			w.Add(physics.Body{Position: vec{X: math.NaN()}, Radius: 1, Mass: 1})
		},
		"endless speed":      func(w *physics.World) { w.SetVelocity(there, vec{Y: math.Inf(1)}) },
		"a mass of NaN":      func(w *physics.World) { w.SetMass(there, math.NaN()) },
		"removing twice":     func(w *physics.World) { w.Remove(removed) },
		"weighing a removed": func(w *physics.World) { w.SetMass(removed, 1) },
		"moving the edge":    func(w *physics.World) { w.SetVelocity(physics.Edge, vec{X: 1}) },
	} {
		w := newBox(1, physics.Body{Radius: 1, Mass: 1}, physics.Body{Position: vec{X: 5}, Radius: 1, Mass: 1})
		w.Remove(removed)
		func() {
			defer func() { assert.Regexp(t, "^physics: ", recover(), name) }()
			mistake(w)
		}()
	}
}
