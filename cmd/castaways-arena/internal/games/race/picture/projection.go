package picture

import (
	"image"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/race/track"
)

// projection lays a track over part of the screen. It counts in pixels, which
// are square: one column wide and half a row high.
type projection struct {
	area    image.Rectangle // in columns and rows
	corner  image.Point     // the pixel at which topLeft begins
	topLeft track.Vec
	zoom    int // pixels a cell: 1, or even so that a cell fills whole rows
	shrink  int // cells a pixel; above 1 only if zoom is 1
}

// fit returns the largest projection that shows all of bounds, in the middle
// of an area that starts at the given row.
func fit(bounds track.Box, top, columns, rows int) projection {
	p := projection{area: image.Rect(0, top, columns, top+rows), topLeft: track.Vec{X: bounds.Min.X, Y: bounds.Max.Y}}
	width, height := bounds.Width(), bounds.Height()
	p.zoom = max(1, min(columns/width, 2*rows/height)/2*2)
	p.shrink = max((width-1)/columns, (height-1)/(2*rows)) + 1
	p.corner.X = (columns - width*p.zoom/p.shrink) / 2
	p.corner.Y = 2 * (top + (2*rows-height*p.zoom/p.shrink)/4)
	return p
}

// pixel returns the top left pixel of a cell.
func (p projection) pixel(cell track.Vec) image.Point {
	return p.corner.Add(image.Pt(cell.X-p.topLeft.X, p.topLeft.Y-cell.Y).Mul(p.zoom).Div(p.shrink))
}

// square returns all the pixels of a cell.
func (p projection) square(cell track.Vec) image.Rectangle {
	corner := p.pixel(cell)
	return image.Rectangle{corner, corner.Add(image.Pt(p.zoom, p.zoom))}
}

// spot returns the column and row at, or just before, the middle of a cell.
func (p projection) spot(cell track.Vec) image.Point {
	middle := p.pixel(cell).Add(image.Pt(p.zoom-1, p.zoom-1).Div(2))
	return image.Pt(middle.X, middle.Y/2)
}

// nearestShown brings a column and row into the area.
func (p projection) nearestShown(at image.Point) image.Point {
	return image.Pt(max(p.area.Min.X, min(at.X, p.area.Max.X-1)), max(p.area.Min.Y, min(at.Y, p.area.Max.Y-1)))
}

// dot returns the Braille dot just before the middle of a cell. A pixel is two dots each way.
func (p projection) dot(cell track.Vec) image.Point {
	return p.pixel(cell).Mul(2).Add(image.Pt(p.zoom-1, p.zoom-1))
}
