package render

import (
	"image"
	"slices"

	"github.com/castaways/castaways/render/grid"
)

// labels are the words on the sea, each with its cell. They live on the stack, as drawing must not allocate.
type labels struct {
	spans  [160]grid.Span
	placed [24]struct {
		cell     image.Point
		from, to int // among the spans
	}
	taken               [32]image.Rectangle // the pixels that words must keep off: boats, the ship and other words
	count, used, blocks int
}

// all yields each label's first cell, and its line. A span without a background is written on the water.
func (l *labels) all(yield func(image.Point, grid.Line) bool) {
	for _, label := range l.placed[:l.count] {
		if !yield(label.cell, l.spans[label.from:label.to]) {
			return
		}
	}
}

func (l *labels) add(area image.Rectangle, line grid.Line) {
	if l.count == len(l.placed) || l.used+len(line) > len(l.spans) {
		return
	}
	label := &l.placed[l.count]
	label.cell, label.from = image.Pt(cellOf(area.Min)), l.used
	l.count, l.used = l.count+1, l.used+copy(l.spans[l.used:], line)
	label.to = l.used
	l.reserve(image.Rect(area.Min.X-1, area.Min.Y, area.Max.X+1, area.Max.Y)) // so that neighbours do not read as one
}

func (l *labels) reserve(area image.Rectangle) {
	if l.blocks < len(l.taken) {
		l.taken[l.blocks] = area
		l.blocks++
	}
}

func (l *labels) isFree(area image.Rectangle) bool {
	return !slices.ContainsFunc(l.taken[:l.blocks], area.Overlaps)
}

// urgency says whether a label may cover a swimmer. None ever covers a boat.
type urgency int

const (
	spare  urgency = iota // never
	needed                // where it has no other place
	steady                // rather than jump about
)

// placeLabel centres a line on the first of some pixels where it has room.
func (c *canvas) placeLabel(line grid.Line, urgency urgency, centres ...image.Point) {
	width := line.Width()
	if width == 0 {
		return
	}
	var best image.Rectangle
	for _, centre := range centres {
		area := c.cellsFor(centre, width)
		if !c.labels.isFree(area) {
			continue
		}
		if urgency == steady || !c.holdsSwimmer(area) {
			c.labels.add(area, line)
			return
		}
		if urgency == needed && best.Empty() {
			best = area
		}
	}
	if !best.Empty() {
		c.labels.add(best, line)
	}
}

// placeBeside puts a line above a thing or below it, or else at its side.
func (c *canvas) placeBeside(thing image.Rectangle, preferBelow bool, urgency urgency, line grid.Line) {
	middle := image.Pt((thing.Min.X+thing.Max.X)/2, (thing.Min.Y+thing.Max.Y-1)/2)
	first, second := image.Pt(middle.X, thing.Min.Y-pixelsPerRow), image.Pt(middle.X, thing.Max.Y-1+pixelsPerRow)
	step := image.Pt(0, -pixelsPerRow)
	if preferBelow {
		first, second, step = second, first, step.Mul(-1)
	}
	aside := line.Width()/2 + 1
	left, right := image.Pt(thing.Min.X-aside, middle.Y), image.Pt(thing.Max.X+aside, middle.Y)
	c.placeLabel(line, urgency, first, first.Add(step), second, left, right, second.Sub(step))
}

func (c *canvas) holdsSwimmer(area image.Rectangle) bool {
	from, to := c.place(area.Min.Sub(image.Pt(1, 1))), c.place(area.Max)
	for swimmer := range c.swimmers {
		if at := swimmer.Position; from.X < at.X && at.X < to.X && from.Y < at.Y && at.Y < to.Y {
			return true
		}
	}
	return false
}

// cellsFor returns the cells of a line that is centred on a pixel, but wholly on the sea.
func (c *canvas) cellsFor(centre image.Point, width int) image.Rectangle {
	starts := c.sea
	starts.Max.X -= width - 1
	start := nearest(starts, centre.Add(image.Pt(-width/2, 0)))
	return grid.Rect(start.X, start.Y-start.Y%pixelsPerRow, width, pixelsPerRow)
}

func (c *canvas) drawLabels() {
	for cell, line := range c.labels.all {
		c.write(cell, line)
	}
}

// writeOver centres a line on a pixel, whatever is there.
func (c *canvas) writeOver(centre image.Point, spans ...grid.Span) {
	c.write(image.Pt(cellOf(c.cellsFor(centre, grid.Line(spans).Width()).Min)), spans)
}

// write gives a style without a background the water's, so that nothing shows through it.
func (c *canvas) write(cell image.Point, line grid.Line) {
	for _, span := range line {
		if span.Style.Bg == grid.Default {
			span.Style.Bg = c.deep
		}
		cell.X = c.grid.Write(cell.X, cell.Y, span)
	}
}
