package grid

import (
	"image"
	"iter"
	"math"
	"slices"
)

// An Image is a picture finer than cells, for terminals and files that can show one. It must be
// comparable, and equal values must paint equal pixels: each is painted once and then only moved.
type Image interface {
	// Paint returns the pixels for cells of a size in pixels. Their point 0, 0 goes
	// where the image is placed, so the bounds may be negative. Any goroutine may call it.
	Paint(cell image.Point) *image.RGBA
}

// seeThrough is a space that text hardly ever has, so that whatever knows nothing of images shows a blank.
const seeThrough = "\u2007"

// SeeThrough returns a cell in which images show, over a colour. Any other cell hides them.
func SeeThrough(behind Color) Cell { return Cell{seeThrough, Style{Bg: behind}} }

// IsSeeThrough reports whether images show in the cell.
func (c *Cell) IsSeeThrough() bool { return c.Glyph == seeThrough }

// placement is an image on a grid, in the cells of the whole grid rather than of a slice.
type placement struct {
	image Image
	x, y  float64
	clip  image.Rectangle
}

// Place puts an image in front of those placed before, at a column and row that need not be
// whole. It shows only in the [SeeThrough] cells of this grid or slice.
func (g *Grid) Place(picture Image, x, y float64) {
	g.place(placement{picture, x, y, g.Bounds()}, image.Point{})
}

// place adds a placement whose cells are counted from a point of this grid.
func (g *Grid) place(p placement, from image.Point) {
	from = from.Add(g.corner)
	p.x, p.y = p.x+float64(from.X), p.y+float64(from.Y)
	if p.clip = p.clip.Add(from).Intersect(g.Bounds().Add(g.corner)); !p.clip.Empty() {
		*g.placements = append(*g.placements, p)
	}
}

// pasteImages is the part of Paste that copies images.
func (g *Grid) pasteImages(at image.Point, other *Grid) {
	for _, p := range other.placed() {
		p.clip = p.clip.Intersect(other.Bounds().Add(other.corner))
		g.place(p, at.Sub(other.corner))
	}
}

func (g *Grid) placed() []placement {
	if g.placements == nil {
		return nil
	}
	return *g.placements
}

// HasImages reports whether any image has been placed.
func (g *Grid) HasImages() bool { return len(g.placed()) > 0 }

// Piece is a part of an image that no cell hides.
type Piece struct {
	Image Image
	Layer int             // how many images were placed before this one
	Area  image.Rectangle // in pixels of the grid
	From  image.Point     // the image's own point that is at Area.Min
}

// Layout is the images of a grid and where they may show. It shares no memory with the grid.
type Layout struct {
	placements []placement
	openings   []image.Rectangle // the see-through cells
	corner     image.Point
}

// Layout returns the grid's images as they are now.
func (g *Grid) Layout() (l Layout) {
	l.CopyFrom(g)
	return l
}

// CopyFrom makes the layout that of a grid, in the memory that it has.
func (l *Layout) CopyFrom(g *Grid) {
	l.placements, l.openings, l.corner = append(l.placements[:0], g.placed()...), nil, g.corner
	if g.HasImages() {
		l.openings = g.openings()
	}
}

// IsEmpty reports whether no image was placed.
func (l Layout) IsEmpty() bool { return len(l.placements) == 0 }

// Images yields each layer and its image, from back to front.
func (l Layout) Images() iter.Seq2[int, Image] {
	return func(yield func(int, Image) bool) {
		for layer, p := range l.placements {
			if !yield(layer, p.image) {
				return
			}
		}
	}
}

// Pieces returns what is to be seen, from back to front, in cells of a size in pixels.
// It asks bounds for those of each image's pixels; an image with none is left out.
func (l Layout) Pieces(cell image.Point, bounds func(Image) image.Rectangle) []Piece {
	return l.AppendPieces(nil, cell, func(layer int) image.Rectangle { return bounds(l.placements[layer].image) })
}

// AppendPieces is Pieces for a caller that has the memory, and knows the images by their layers.
func (l Layout) AppendPieces(pieces []Piece, cell image.Point, bounds func(layer int) image.Rectangle) []Piece {
	for layer, p := range l.placements {
		at := image.Pt(toPixels(p.x, l.corner.X, cell.X), toPixels(p.y, l.corner.Y, cell.Y))
		whole, clip := bounds(layer).Add(at), p.clip.Sub(l.corner)
		for _, opening := range l.openings {
			area := whole.Intersect(pixelsOf(opening.Intersect(clip), cell))
			if !area.Empty() {
				pieces = append(pieces, Piece{p.image, layer, area, area.Min.Sub(at)})
			}
		}
	}
	return pieces
}

// IsOpen reports whether an area, in pixels, lies within one rectangle of see-through cells, as each [Piece] does.
func (l Layout) IsOpen(area image.Rectangle, cell image.Point) bool {
	return slices.ContainsFunc(l.openings, func(cells image.Rectangle) bool { return area.In(pixelsOf(cells, cell)) })
}

func pixelsOf(cells image.Rectangle, cell image.Point) image.Rectangle {
	return Rect(cells.Min.X*cell.X, cells.Min.Y*cell.Y, cells.Dx()*cell.X, cells.Dy()*cell.Y)
}

func toPixels(cells float64, from, cell int) int {
	return int(math.Round(cells*float64(cell))) - from*cell
}

// openings covers the see-through cells with few rectangles: a run of them joins the same run in the row above.
func (g *Grid) openings() (areas []image.Rectangle) {
	for y := range g.height {
		row := g.Row(y)
		for x := 0; x < len(row); x++ {
			left := x
			for x < len(row) && row[x].IsSeeThrough() {
				x++
			}
			if x == left {
				continue
			}
			above := slices.IndexFunc(areas, func(area image.Rectangle) bool {
				return area.Min.X == left && area.Max == image.Pt(x, y)
			})
			if above >= 0 {
				areas[above].Max.Y++
			} else {
				areas = append(areas, image.Rect(left, y, x, y+1))
			}
		}
	}
	return areas
}
