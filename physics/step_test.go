package physics_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/physics"
)

func disc(position, velocity vec) physics.Body {
	return physics.Body{Position: position, Velocity: velocity, Radius: 1, Mass: 1}
}

func TestSimultaneousContactsComeInOrderOfID(t *testing.T) {
	w := newBox(1,
		disc(vec{X: 50, Y: 50}, vec{}),
		disc(vec{X: 54, Y: 50}, vec{X: -4}), disc(vec{X: 50, Y: 54}, vec{Y: -4}),
		disc(vec{X: 46, Y: 50}, vec{X: 4}), disc(vec{X: 50, Y: 46}, vec{Y: 4}),
		disc(vec{X: 10, Y: 10}, vec{}), disc(vec{X: 14, Y: 10}, vec{X: -4}))
	var pairs [][2]physics.ID
	w.Step(func(c physics.Contact) {
		pairs = append(pairs, [2]physics.ID{c.A, c.B})
		w.Remove(c.B)
	})
	assert.Equal(t, [][2]physics.ID{{0, 1}, {0, 2}, {0, 3}, {0, 4}, {5, 6}}, pairs)
}

func TestBodiesPartedOnTouchDoNotBounce(t *testing.T) {
	w := newBox(1, disc(vec{X: 10, Y: 10}, vec{X: 8}), disc(vec{X: 14, Y: 10}, vec{}))
	w.Step(func(c physics.Contact) { w.SetVelocity(c.A, vec{X: -1}) })
	_, a := w.Motion(0)
	_, b := w.Motion(1)
	assert.Equal(t, []vec{{X: -1}, {}}, []vec{a, b})
}

func TestANewcomerInheritsNoContactWithItsID(t *testing.T) {
	w := newBox(1, disc(vec{X: 10, Y: 10}, vec{X: 4}), disc(vec{X: 14, Y: 10}, vec{}),
		disc(vec{X: 2, Y: 50}, vec{X: -8}))
	w.Step(func(c physics.Contact) {
		require.Equal(t, physics.Edge, c.B)
		w.Remove(1)
		w.Add(disc(vec{X: 500, Y: 500}, vec{}))
	})
}

func TestABodyRemovedOnTouchDoesNotBounceTheOtherAndItsIDIsReused(t *testing.T) {
	w := newBox(1,
		physics.Body{Position: vec{X: 10, Y: 10}, Velocity: vec{X: 8}, Radius: 1, Mass: 1},
		physics.Body{Position: vec{X: 14, Y: 10}, Radius: 1, Mass: 1})
	w.Step(func(c physics.Contact) { w.Remove(c.B) })
	position, _ := w.Motion(0)
	assert.Equal(t, vec{X: 18, Y: 10}, position)
	assert.False(t, w.Overlaps(vec{X: 14, Y: 10}, 1))

	for range 300 { // long enough for the empty place to be woken
		w.SetVelocity(0, vec{})
		w.Step(nil)
	}
	assert.Equal(t, physics.ID(1),
		w.Add(physics.Body{Position: vec{X: 22, Y: 10}, Velocity: vec{X: -4}, Radius: 1, Mass: 1}))
	assert.Len(t, contactsOfStep(w), 1)
}

func TestANewcomerWithARemovedBodysIDIsNotBouncedInItsPlace(t *testing.T) {
	w := newBox(1,
		physics.Body{Position: vec{X: 10, Y: 10}, Velocity: vec{X: 8}, Radius: 1, Mass: 1},
		physics.Body{Position: vec{X: 14, Y: 10}, Radius: 1, Mass: 1})
	w.Step(func(c physics.Contact) {
		w.Remove(c.B)
		require.Equal(t, c.B, w.Add(physics.Body{Position: vec{X: 500, Y: 10}, Radius: 1, Mass: 1}))
	})
	_, striker := w.Motion(0)
	_, newcomer := w.Motion(1)
	assert.Equal(t, []vec{{X: 8}, {}}, []vec{striker, newcomer})
}

func TestAContactTooSlightToChangeACourseIsReportedOnce(t *testing.T) {
	const speed = 1e4 // whose last digit is more than the bounce would add
	w := newBox(0.001,
		physics.Body{
			Position: vec{X: 10, Y: 10}, Velocity: vec{X: math.Nextafter(speed, 2*speed), Y: speed}, Radius: 1, Mass: 1,
		},
		physics.Body{Position: vec{X: 10.2, Y: 11.98}, Velocity: vec{X: speed, Y: speed}, Radius: 1, Mass: 1})
	assert.Len(t, contactsOfStep(w), 1)
}
