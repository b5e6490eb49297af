//go:build !chipmunk

package yardstick

import "github.com/castaways/castaways/sim"

// NewChipmunk needs the build tag chipmunk, cgo and Debian's libchipmunk-dev.
func NewChipmunk(*sim.View) (engine Engine, installed bool) { return nil, false }
