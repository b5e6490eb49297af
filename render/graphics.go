package render

import (
	"image"
	"math"

	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/render/art"
	"github.com/castaways/castaways/render/grid"
)

// maxPlacedSwimmers is the largest crowd that is drawn in images. Pixels show a larger one at no more cost.
const maxPlacedSwimmers = 600

// The colours of light by day and by night.
const daylight, moonlight grid.Color = 0xffffff, 0x5a6ea8

// collage draws a scene in the graphics style, by placing images on the sea.
//
// Whoever shows it pays once for each new image, and again for each placement
// that differs from the last frame's. So whatever varies is rounded to a few
// steps, and what comes and goes is placed as late as it can be.
type collage struct {
	*canvas
	window *grid.Grid  // the cells of the sea
	cells  image.Point // its size
	stage  art.Stage
	unit   physics.Vec // the size of a unit of the sea, in pixels of the screen
}

// drawGraphics covers the whole grid, and adds the labels and the status row if the sea is framed.
// It shows any further marks with the scene's own.
func (c *canvas) drawGraphics(further ...mark) {
	area := image.Rectangle{Min: image.Pt(cellOf(c.sea.Min)), Max: image.Pt(cellOf(c.sea.Max))}
	c.grid.Fill(0, 0, c.columns, c.rows, grid.Halves(c.panel, c.panel))
	k := collage{canvas: c, window: c.grid.Slice(area), cells: area.Size()}
	k.stage = art.Stage{
		Scale: physics.Vec{X: c.scale.X, Y: c.scale.Y / pixelsPerRow},
		Light: daylight.Blend(c.look.light, 0.45).Blend(moonlight, 0.35*k.darkness()),
		Foam:  c.foam.Blend(c.look.light.Blend(daylight, 0.6), 0.85-0.35*k.darkness()),
	}
	k.unit = physics.Vec{X: k.stage.Scale.X * float64(c.options.Cell.X), Y: k.stage.Scale.Y * float64(c.options.Cell.Y)}
	k.window.Fill(0, 0, k.cells.X, k.cells.Y, grid.SeeThrough(c.panel))
	k.moor()

	k.placeWater()
	k.placeWaves()
	k.placeFog()
	k.placeIslands()
	k.placeLights()
	k.waterMarks(k.placeMark)
	k.placeFloes()
	k.placeShip()
	k.placeMist()
	k.placeGulls()
	k.placeSwimmers()
	k.topMarks(k.placeMark)
	for _, m := range further {
		k.placeMark(m)
	}
	k.placeBoats()
	k.placeSky()
	if c.framed {
		k.placeWords()
		c.drawStatus()
	}
}

// darkness is from 0 at noon to 1 at night, by the look or by the palette.
func (k *collage) darkness() float64 {
	if k.options.Palette == Night {
		return max(k.look.dark, 0.7)
	}
	return k.look.dark
}

// put places an image's anchor on a spot of the sea, which the jolt moves.
func (k *collage) put(picture grid.Image, at physics.Vec) {
	at = at.Add(k.jolt.Scale(0.5))
	k.window.Place(picture, at.X*k.stage.Scale.X, at.Y*k.stage.Scale.Y)
}

// onScreen returns the direction in which a way on the stretched sea is seen.
func (k *collage) onScreen(way physics.Vec) physics.Vec {
	return physics.Vec{X: way.X * k.unit.X, Y: way.Y * k.unit.Y}.Unit()
}

// unstretched converts an offset within a thing that keeps its shape, such as a boat, to one on the stretched sea.
func (k *collage) unstretched(way physics.Vec) physics.Vec {
	mean := (k.unit.X + k.unit.Y) / 2
	return physics.Vec{X: way.X * mean / k.unit.X, Y: way.Y * mean / k.unit.Y}
}

// figureSize returns by how much swimmers and signs are enlarged, so that they show in a small window.
func (k *collage) figureSize() float64 {
	return max(1, 2*art.MinFigure*float64(k.options.Cell.Y)/(k.unit.X+k.unit.Y))
}

// frame returns the step of an animation that is a share of the way through, and starts again at 1.
func frame(share float64) int { return int(wrap(share)*art.Frames) % art.Frames }

// wrap brings a share between 0 and 1, as a clock does.
func wrap(share float64) float64 { return share - math.Floor(share) }

// coarse rounds a size to within a tenth or so, which leaves few of them.
func coarse(size float64) float64 { return math.Exp2(math.Round(4*math.Log2(max(size, 0.25))) / 4) }

// placeWords paints each label, or leaves it to the terminal if the typeface lacks a letter of it.
func (k *collage) placeWords() {
	k.placeLabels()
	for cell, line := range k.labels.all {
		label, fits := art.NewLabel(line)
		if !fits {
			k.write(cell, line)
			continue
		}
		cell = cell.Sub(image.Pt(cellOf(k.sea.Min)))
		k.window.Place(label, float64(cell.X)+float64(line.Width())/2, float64(cell.Y)+0.5)
	}
}
