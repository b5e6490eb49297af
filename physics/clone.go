package physics

import "slices"

// Clone returns a world with the same future that shares no memory with this one.
func (w *World) Clone() *World {
	twin := *w
	twin.bodies = slices.Clone(w.bodies)
	twin.unused = slices.Clone(w.unused)
	twin.awake = slices.Clone(w.awake)
	twin.agenda = slices.Clone(w.agenda)
	twin.grid.firsts = slices.Clone(w.grid.firsts)
	twin.grid.links = slices.Clone(w.grid.links)
	twin.grid.spans = slices.Clone(w.grid.spans)
	return &twin
}
