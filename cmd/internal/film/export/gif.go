package export

import (
	"bytes"
	"cmp"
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

// Distances between colours.
const (
	unnoticed = 24     // two steps in each channel
	bearable  = 30_000 // summed over all the dots of one colour: less is not worth a place in the palette
)

// gifWriter turns a run of grids into an animated GIF. It writes each frame as it comes, with
// colours of its own, and only the dots that it brings nearer to the picture.
type gifWriter struct {
	out     io.Writer
	camera  Camera
	shown   *image.RGBA // what the frames so far add up to
	elapsed time.Duration
	frames  int
}

// add shows a picture for a time. The GIF has the size of its first.
func (w *gifWriter) add(picture *grid.Grid, duration time.Duration) error {
	photo := w.camera.Shoot(picture)
	if w.shown == nil {
		w.shown = image.NewRGBA(photo.Rect)
	}
	// Rounding the running total keeps a long film in time.
	delay := (w.elapsed+duration)/delayUnit - w.elapsed/delayUnit
	w.elapsed += duration
	return w.encode(w.changes(photo), min(int(delay), math.MaxUint16))
}

// close ends the GIF, which must have a frame. It does not close the io.Writer.
func (w *gifWriter) close() error {
	_, err := io.WriteString(w.out, trailer)
	return err
}

// changes returns the frame that leads to a photo, which is never empty.
func (w *gifWriter) changes(photo *image.RGBA) *image.Paletted {
	wrong, counts := w.wrongDots(photo), map[color.RGBA]int{}
	for _, at := range wrong {
		counts[photo.RGBAAt(at.X, at.Y)]++
	}
	colors, nearest := choosePalette(counts, maxColors-1, bearable)
	frame := image.NewPaletted(photo.Rect, color.Palette{transparent: color.Transparent})
	for _, c := range colors {
		frame.Palette = append(frame.Palette, c)
	}
	var area image.Rectangle
	for _, at := range wrong {
		wanted, shown := photo.RGBAAt(at.X, at.Y), w.shown.RGBAAt(at.X, at.Y)
		// A dot that stays wrong is tried in every frame, so only a clear gain is worth its bytes.
		if index := nearest[wanted]; w.frames == 0 || 2*distance(colors[index], wanted) < distance(shown, wanted) {
			frame.SetColorIndex(at.X, at.Y, uint8(1+index))
			w.shown.SetRGBA(at.X, at.Y, colors[index])
			area = area.Union(grid.Rect(at.X, at.Y, 1, 1))
		}
	}
	return frame.SubImage(cmp.Or(area, grid.Rect(0, 0, 1, 1))).(*image.Paletted)
}

func (w *gifWriter) wrongDots(photo *image.RGBA) (wrong []image.Point) {
	for i := 0; i < len(photo.Pix); i += 4 {
		if [4]byte(photo.Pix[i:]) == [4]byte(w.shown.Pix[i:]) {
			continue
		}
		x, y := i%photo.Stride/4, i/photo.Stride
		if w.frames == 0 || distance(photo.RGBAAt(x, y), w.shown.RGBAAt(x, y)) > unnoticed {
			wrong = append(wrong, image.Pt(x, y))
		}
	}
	return wrong
}

// encode cuts the frame out of a GIF of its own. Package gif can write only a
// whole animation at once, and a round's frames would take gigabytes.
func (w *gifWriter) encode(changes *image.Paletted, delay int) error {
	var single bytes.Buffer
	err := gif.EncodeAll(&single, &gif.GIF{
		Image: []*image.Paletted{changes}, Delay: []int{delay}, Disposal: []byte{gif.DisposalNone},
		Config: image.Config{Width: w.shown.Rect.Dx(), Height: w.shown.Rect.Dy()},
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
