package export

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"github.com/castaways/castaways/render/grid"
)

// maxRemembered bounds the images, and the cells' dots, that are kept from picture to picture.
const maxRemembered = 4096

// Camera turns grids into dots, images included. Its zero value is ready, for one goroutine.
type Camera struct {
	cells  memory[grid.Cell, *image.RGBA]
	images memory[grid.Image, *image.RGBA]
	photo  *image.RGBA
}

// Cell returns the size of a cell in dots, which is what a grid should be drawn for.
func (*Camera) Cell() image.Point { return image.Pt(cellWidth, cellHeight) }

// Shoot returns an opaque picture of a grid, which the next call overwrites.
func (c *Camera) Shoot(g *grid.Grid) *image.RGBA {
	columns, rows := g.Size()
	if bounds := image.Rect(0, 0, columns*cellWidth, rows*cellHeight); c.photo == nil || c.photo.Rect != bounds {
		c.photo = image.NewRGBA(bounds)
	}
	for at := range grid.Points(g.Bounds()) {
		area := grid.Rect(at.X*cellWidth, at.Y*cellHeight, cellWidth, cellHeight)
		draw.Draw(c.photo, area, c.cells.recall(g.At(at.X, at.Y), paintCell), image.Point{}, draw.Src)
	}
	for _, piece := range g.Layout().Pieces(c.Cell(), func(i grid.Image) image.Rectangle { return c.paint(i).Rect }) {
		draw.Draw(c.photo, piece.Area, c.paint(piece.Image), piece.From, draw.Over)
	}
	return c.photo
}

func (c *Camera) paint(i grid.Image) *image.RGBA {
	return c.images.recall(i, func(i grid.Image) *image.RGBA { return i.Paint(c.Cell()) })
}

func paintCell(cell grid.Cell) *image.RGBA {
	painted, dots := image.NewRGBA(image.Rect(0, 0, cellWidth, cellHeight)), rasterize(cell)
	for at := range grid.Points(painted.Rect) {
		r, g, b := dots[at.Y][at.X].RGB()
		painted.SetRGBA(at.X, at.Y, color.RGBA{R: r, G: g, B: b, A: math.MaxUint8})
	}
	return painted
}

// memory is a cache that starts afresh when it is full.
type memory[Key comparable, Value any] map[Key]Value

func (m *memory[Key, Value]) recall(key Key, create func(Key) Value) Value {
	value, known := (*m)[key]
	if !known {
		if *m == nil || len(*m) == maxRemembered {
			*m = memory[Key, Value]{}
		}
		value = create(key)
		(*m)[key] = value
	}
	return value
}
