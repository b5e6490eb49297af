package export

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"io"
	"math"
	"slices"
	"time"

	"github.com/castaways/castaways/render/grid"
)

// The parts of a GIF around its frames.
const (
	headerBytes = 13 // without a global colour table
	loopForever = "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
	trailer     = "\x3b"
)

const (
	delayUnit   = 10 * time.Millisecond
	maxColors   = 256
	transparent = 0 // index of the colour that lets the frame before show through
)

// gifWriter turns a run of grids into an animated GIF. It writes each frame as it
// comes, and only the dots in which it differs from the one before.
type gifWriter struct {
	out     io.Writer
	shown   *grid.Grid
	changes *image.Paletted
	dots    []uint8 // the memory of changes
	indexes map[grid.Color]uint8
	elapsed time.Duration
	frames  int
}

// newGIFWriter starts a GIF, which will have the size of its first picture.
func newGIFWriter(w io.Writer) *gifWriter {
	return &gifWriter{out: w, indexes: map[grid.Color]uint8{}}
}

// add shows a picture for a time.
func (w *gifWriter) add(picture *grid.Grid, duration time.Duration) error {
	if w.frames == 0 {
		columns, rows := picture.Size()
		w.shown = grid.New(columns, rows)
		w.dots = make([]uint8, columns*cellWidth*rows*cellHeight)
	}
	area := w.changedCells(picture)
	dots := image.Rect(area.Min.X*cellWidth, area.Min.Y*cellHeight, area.Max.X*cellWidth, area.Max.Y*cellHeight)
	w.changes = &image.Paletted{
		Pix: w.dots[:dots.Dx()*dots.Dy()], Stride: dots.Dx(), Rect: dots, Palette: color.Palette{color.Transparent},
	}
	clear(w.changes.Pix)
	clear(w.indexes)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if w.differs(picture, x, y) {
				w.paint(x, y, picture.At(x, y))
			}
		}
	}
	// Rounding the running total keeps a long film in time.
	delay := (w.elapsed+duration)/delayUnit - w.elapsed/delayUnit
	w.elapsed += duration
	return w.encode(min(int(delay), math.MaxUint16))
}

// close ends the GIF, which must have a frame. It does not close the io.Writer.
func (w *gifWriter) close() error {
	_, err := io.WriteString(w.out, trailer)
	return err
}

func (w *gifWriter) differs(picture *grid.Grid, x, y int) bool {
	return w.frames == 0 || picture.At(x, y) != w.shown.At(x, y)
}

// changedCells returns the box that a frame must cover, which is never empty.
func (w *gifWriter) changedCells(picture *grid.Grid) (area image.Rectangle) {
	columns, rows := w.shown.Size()
	for y := range rows {
		for x := range columns {
			if w.differs(picture, x, y) {
				area = area.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	if area.Empty() {
		return image.Rect(0, 0, 1, 1)
	}
	return area
}

func (w *gifWriter) paint(column, row int, cell grid.Cell) {
	before, after := rasterize(w.shown.At(column, row)), rasterize(cell)
	w.shown.Set(column, row, cell)
	for y := range cellHeight {
		for x, dot := range after[y] {
			if w.frames == 0 || dot != before[y][x] {
				w.changes.SetColorIndex(column*cellWidth+x, row*cellHeight+y, w.index(dot))
			}
		}
	}
}

// index adds a colour to the frame's palette, or once that is full finds the nearest.
func (w *gifWriter) index(c grid.Color) uint8 {
	index, known := w.indexes[c]
	if !known {
		r, g, b := c.RGB()
		rgba, palette := color.RGBA{R: r, G: g, B: b, A: math.MaxUint8}, &w.changes.Palette
		if len(*palette) < maxColors {
			*palette = append(*palette, rgba)
		}
		index = uint8(1 + (*palette)[transparent+1:].Index(rgba))
		w.indexes[c] = index
	}
	return index
}

// encode cuts the frame out of a GIF of its own. Package gif can write only a
// whole animation at once, and a round's frames would take gigabytes.
func (w *gifWriter) encode(delay int) error {
	var single bytes.Buffer
	columns, rows := w.shown.Size()
	err := gif.EncodeAll(&single, &gif.GIF{
		Image: []*image.Paletted{w.changes}, Delay: []int{delay}, Disposal: []byte{gif.DisposalNone},
		Config: image.Config{Width: columns * cellWidth, Height: rows * cellHeight},
	})
	if err != nil {
		return err
	}
	header, frame := single.Next(headerBytes), bytes.TrimSuffix(single.Bytes(), []byte(trailer))
	if w.frames++; w.frames == 1 {
		frame = slices.Concat(header, []byte(loopForever), frame)
	}
	_, err = w.out.Write(frame)
	return err
}
