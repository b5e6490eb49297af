// Package copied makes a mistake that go vet must report.
package copied

import "github.com/castaways/castaways/sim"

// Twin shares its physics with the world that it was copied from.
func Twin(world *sim.World) *sim.World {
	twin := *world
	return &twin
}
