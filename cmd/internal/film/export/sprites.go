package export

import (
	"bytes"
	"encoding/base64"
	"image"
	"image/color"
	"image/png"
	"sync"

	"github.com/castaways/castaways/render/grid"
)

// pageCell is the size of a cell that a page's images are painted for. Dense screens want twice a GIF's.
var pageCell = image.Pt(2*cellWidth, 2*cellHeight)

// sprite is an image as a page loads it: X and Y are its top left corner, seen from where it is placed.
type sprite struct {
	Address string `json:"address"` // empty if it has no pixels
	X       int    `json:"x"`
	Y       int    `json:"y"`
}

// Sprites paints and stores each image once, for any number of animations and goroutines.
type Sprites struct {
	// Store keeps a PNG file, and returns the address from which a page can load it.
	Store func(file []byte) (address string, err error)

	stored sync.Map // by grid.Image, a func() (sprite, error)
}

// inPage is a Store for a page that needs no other file.
func inPage(file []byte) (string, error) {
	return "data:image/png;base64," + base64.StdEncoding.EncodeToString(file), nil
}

func (s *Sprites) of(picture grid.Image) (sprite, error) {
	once, _ := s.stored.LoadOrStore(picture, sync.OnceValues(func() (sprite, error) {
		painted := picture.Paint(pageCell)
		if painted.Rect.Empty() {
			return sprite{}, nil
		}
		var file bytes.Buffer
		if err := png.Encode(&file, paletted(painted)); err != nil {
			return sprite{}, err
		}
		address, err := s.Store(file.Bytes())
		return sprite{address, painted.Rect.Min.X, painted.Rect.Min.Y}, err
	}))
	return once.(func() (sprite, error))()
}

// paletted gives an image few colours, with which its file is a third of the size.
func paletted(full *image.RGBA) *image.Paletted {
	counts := map[color.RGBA]int{}
	for at := range grid.Points(full.Rect) {
		counts[full.RGBAAt(at.X, at.Y)]++
	}
	colors, nearest := choosePalette(counts, maxColors, bearable/10) // a page is looked at more closely than a GIF
	small := image.NewPaletted(full.Rect, nil)
	for _, c := range colors {
		small.Palette = append(small.Palette, c)
	}
	for at := range grid.Points(full.Rect) {
		small.SetColorIndex(at.X, at.Y, uint8(nearest[full.RGBAAt(at.X, at.Y)]))
	}
	return small
}
