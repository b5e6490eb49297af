//go:build !chipmunk

package benchmarks

import "github.com/castaways/castaways/sim"

// NewChipmunk needs the build tag chipmunk, cgo and Debian's libchipmunk-dev.
func NewChipmunk(*sim.View) (engine Engine, installed bool) { return nil, false }
