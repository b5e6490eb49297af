package input_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/castaways/castaways/input"
	"github.com/castaways/castaways/sim"
)

func TestAStickSetsEveryCourseUntilItIsLetGo(t *testing.T) {
	for course := range sim.Heading(sim.Headings) {
		keys, boat := input.New(input.DefaultBindings()), sim.Boat{Heading: sim.East, CanTurn: true}
		keys.Tilt(sim.Player1, course.Vec().X, course.Vec().Y)
		for range sim.Headings / 2 {
			boat.Heading = boat.Heading.Turned(keys.Command(sim.Player1, boat).Turn)
		}
		assert.Equal(t, course, boat.Heading)
		assert.Equal(t, sim.Command{Oars: sim.Ahead}, keys.Command(sim.Player1, boat))
		keys.Tilt(sim.Player1, 0, 0)
		assert.Zero(t, keys.Command(sim.Player1, boat))
	}
}
