package kitty

import (
	"image"
	"reflect"
	"slices"

	"github.com/castaways/castaways/render/grid"
)

const (
	// zGap is the room left beneath a placement that had to be raised, so that it need not be raised again.
	zGap = 16
	maxZ = 1 << 20 // a placement that has risen this far is given a new, low z

	usualPlaceBytes = 4 // for each piece, in a page's dialect

	maxStandIn = 30 // frames for which an image stays in place of a late one
)

// placement is a piece of an image on the screen. Its number is its index among the
// image's placements, and one with an empty area is free to be used again.
type placement struct {
	area   image.Rectangle
	from   image.Point
	z      int
	usedIn int // the latest frame that had it
}

// arrange returns the fewest commands that it can find to show just a layout's pieces, in their order.
func (s *Stage) arrange(layout grid.Layout) (out []byte) {
	pieces := layout.AppendPieces(s.pieces[:0], s.cell, s.boundsOf)
	s.pieces, out = pieces, make([]byte, 0, usualPlaceBytes*len(pieces))
	// What has not moved is claimed first, or something that has might take its placement.
	numbers := make([]int, len(pieces))
	for i, piece := range pieces {
		numbers[i] = s.claim(s.layers[piece.Layer], func(p placement) bool {
			return p.area == piece.Area && p.from == piece.From
		})
	}
	z := 0
	for i, piece := range pieces {
		h, number := s.layers[piece.Layer], numbers[i]
		switch {
		case number < 0: // it is new, or has moved
			number, z = s.claimAny(h), z+1
		case z < h.placements[number].z && h.placements[number].z < maxZ: // it is right as it is
			z = h.placements[number].z
			continue
		default: // it lies still, but must be raised above the pieces before it
			z += zGap
		}
		old := h.placements[number]
		h.placements[number] = placement{piece.Area, piece.From, z, s.frame}
		out = s.dialect.appendPlace(out, h, number, old, s.cell)
		if !h.onShow {
			h.onShow, s.onShow = true, append(s.onShow, h)
		}
	}
	for _, h := range s.onShow {
		out = s.appendRemovals(out, h, layout)
	}
	s.onShow = slices.DeleteFunc(s.onShow, func(h *held) bool { return !h.onShow })
	return out
}

// claim takes a placement that suits and that this frame has not yet used, and returns its number or -1.
func (s *Stage) claim(h *held, suits func(placement) bool) int {
	number := slices.IndexFunc(h.placements, func(p placement) bool { return p.usedIn != s.frame && suits(p) })
	if number >= 0 {
		h.placements[number].usedIn = s.frame
	}
	return number
}

// claimAny prefers a placement that is on the screen, as moving it saves removing it.
func (s *Stage) claimAny(h *held) int {
	number := s.claim(h, func(p placement) bool { return !p.area.Empty() })
	if number < 0 {
		number = s.claim(h, func(placement) bool { return true })
	}
	if number < 0 {
		number, h.placements = len(h.placements), append(h.placements, placement{})
	}
	return number
}

// appendRemovals takes away the placements that this frame has not used. While an image of the same type
// is late they stay, so that a ship does not blink as it changes, unless they would cover text.
func (s *Stage) appendRemovals(out []byte, h *held, layout grid.Layout) []byte {
	unused := s.frame - h.wantedIn
	standsIn := 0 < unused && unused < maxStandIn && slices.Contains(s.late, reflect.TypeOf(h.image))
	h.onShow = false
	for number, p := range h.placements {
		if p.area.Empty() {
			continue
		}
		if p.usedIn == s.frame || standsIn && layout.IsOpen(p.area, s.cell) {
			h.onShow = true
		} else {
			out, h.placements[number] = s.dialect.appendRemove(out, h.id, number), placement{}
		}
	}
	return out
}
