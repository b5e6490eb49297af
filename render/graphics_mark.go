package render

import (
	"math"

	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/render/art"
	"github.com/castaways/castaways/render/grid"
)

const (
	markTurns = 32
	maxDashes = 48
	// An effect is drawn at this share of the radius that the coarser styles need to make it seen.
	effectScale = 0.55

	columnsPerArrow, rowsPerArrow = 20, 6
	columnsPerLamp                = 8
)

func (k *collage) placeMark(m mark) {
	switch m.shape {
	case ring:
		k.placeRing(m)
	case dots:
		k.placeDots(m)
	case line:
		k.placeDashes(m, 1.45)
	case dashes:
		k.placeDashes(m, 2.2)
	case arrow:
		k.putOnWater(k.arrow(m), m.at)
	case arrows:
		k.placeArrows(m)
	case wake:
		k.placeWake(m)
	case star:
		k.put(art.Star{Stage: k.stage, Radius: coarse(effectScale * m.radius), Color: m.color}, m.at)
	case splinters:
		for i := range m.count {
			flight := bearing(float64(i) / float64(m.count)).Scale(m.radius * (0.4 + 0.4*noise(i, m.seed, 9)))
			tumble := frame(noise(i, m.seed, 3) + m.fade)
			k.put(art.Splinter{Stage: k.stage, Color: m.color, Frame: tumble}, m.at.Add(flight))
		}
	case flotsam:
		k.put(art.Wreck{Stage: k.stage, Radius: m.radius, Color: m.color}, m.at)
		k.put(art.Froth{Stage: k.stage, Radius: m.radius, Frame: m.seed % art.Frames}, m.at)
	case hoisted:
		k.put(art.Person{Stage: k.stage, Radius: 0.8 * k.figureSize(), Face: m.seed % art.Faces}, m.at)
	case border:
		k.placeBorder(m)
	case ribbon:
		k.window.Place(art.Ribbon{Columns: k.cells.X, Color: m.color}, 0, 0)
	}
}

// putOnWater leaves out a small sign that would lie on a reef, or on anything else that is solid.
func (k *collage) putOnWater(sign grid.Image, at physics.Vec) {
	for obstacle := range k.view.Obstacles() {
		if way := at.Sub(obstacle.Centre); way.Dot(way) < obstacle.Radius*obstacle.Radius {
			return
		}
	}
	k.put(sign, at)
}

func (k *collage) placeRing(m mark) {
	if m.spreads {
		m.radius = coarse(effectScale * m.radius)
	}
	if k.isSmall(m.radius) {
		k.put(art.Ring{Stage: k.stage, Radius: m.radius, Color: m.color, Frame: frame(m.fade)}, m.at)
	}
}

func (k *collage) placeDots(m mark) {
	if m.spreads {
		k.put(art.Splash{Stage: k.stage, Radius: coarse(0.8 * m.radius), Frame: frame(m.fade)}, m.at)
		return
	}
	for i := range m.count {
		out := bearing((float64(i) + m.phase) / float64(m.count))
		k.putOnWater(art.Dot{Stage: k.stage, Color: m.color}, m.at.Add(out.Scale(m.radius)))
	}
}

// placeDashes draws a line as dashes. From the start of one to that of the next is apart times their length.
func (k *collage) placeDashes(m mark, apart float64) {
	way, size, margin := m.to.Sub(m.at), k.view.Rules.Sea.Size(), 0.4*k.figureSize()
	count := clamp(round(way.Len()/(apart*art.DashLength*k.figureSize())), 1, maxDashes)
	dash := art.Dash{Stage: k.stage, Color: m.color, Turn: art.Toward(k.onScreen(way), markTurns) % (art.Turns / 2)}
	for i := range count {
		at := m.at.Add(way.Scale(math.Mod(float64(i)+0.5+m.phase, float64(count)) / float64(count)))
		if way.X == 0 || way.Y == 0 { // it may lie along an edge, where half of it would be cut off
			at = physics.Vec{X: clamp(at.X, margin, size.X-margin), Y: clamp(at.Y, margin, size.Y-margin)}
		}
		k.putOnWater(dash, at)
	}
}

func (k *collage) arrow(m mark) art.Arrow {
	turn := art.Toward(k.onScreen(m.to), markTurns)
	return art.Arrow{Stage: k.stage, Length: coarse(m.radius), Color: m.color, Turn: turn}
}

// placeArrows covers the sea with staggered rows of them, each of which comes back in where it has gone out.
func (k *collage) placeArrows(m mark) {
	size, shift := k.view.Rules.Sea.Size(), m.to.Scale(m.phase)
	across, down := clamp(k.cells.X/columnsPerArrow, 1, 6), clamp(k.cells.Y/rowsPerArrow, 1, 4)
	m.radius = 2
	picture := k.arrow(m)
	for i := range across * down {
		column, row := float64(i%across), float64(i/across)
		k.putOnWater(picture, physics.Vec{
			X: size.X * wrap((column+row/2+0.25)/float64(across)+shift.X/size.X),
			Y: size.Y * wrap((row+0.5)/float64(down)+shift.Y/size.Y),
		})
	}
}

// placeWake trails a fan of foam, in which bubbles stay behind where the boat has stirred them up.
func (k *collage) placeWake(m mark) {
	way := m.at.Sub(m.to)
	length := 3.5
	if way.Len() > 4.5*m.radius {
		length = 6
	}
	turn := art.Toward(k.onScreen(way), markTurns)
	k.put(art.Wake{Stage: k.stage, Radius: m.radius, Turn: turn, Length: length}, m.at)
	k.placeFroth(m.at.Sub(way.Unit().Scale(art.Stern*m.radius)), way.Scale(-0.6), 0.7*m.radius)
}

// placeFroth lets patches of bubbles drift from a place, along a way, until they are gone.
func (k *collage) placeFroth(from, way physics.Vec, radius float64) {
	const patches, ticksPerPatch = 2, 40
	for patch := range patches {
		age := wrap(float64(k.view.Tick)/ticksPerPatch + float64(patch)/patches)
		k.put(art.Froth{Stage: k.stage, Radius: radius, Frame: frame(age)}, from.Add(way.Scale(age)))
	}
}

// placeBorder strings lamps round the sea, of which every other one is lit.
func (k *collage) placeBorder(m mark) {
	const inset = 0.25 // rows
	across, down := clamp(k.cells.X/columnsPerLamp, 1, 16), clamp(k.cells.Y*pixelsPerRow/columnsPerLamp, 1, 8)
	width, height := float64(k.cells.X)-2*pixelsPerRow*inset, float64(k.cells.Y)-2*inset
	for i := range across + 1 {
		for j := range down + 1 {
			if i%across == 0 || j%down == 0 {
				k.window.Place(art.Lamp{Color: m.color, Lit: (i+j+int(m.phase))%2 == 0},
					pixelsPerRow*inset+width*float64(i)/float64(across), inset+height*float64(j)/float64(down))
			}
		}
	}
}
