package ui

import (
	"image"
	"image/color"

	"github.com/boombuler/barcode/qr"

	"github.com/castaways/castaways/render/grid"
)

// codeMargin is the light squares round a code. The standard asks for four, but phones read it with two.
const codeMargin = 2

// QRCode is a text as a code for a phone's camera.
type QRCode struct{ squares image.Image }

// NewQRCode encodes a text, which is too much work to do for every picture.
func NewQRCode(text string) QRCode {
	squares, err := qr.Encode(text, qr.L, qr.Auto)
	if err != nil {
		return QRCode{}
	}
	return QRCode{squares}
}

// Cells has two squares to a cell. It has none if the text was too long, or the terminal has no half-blocks.
func (c QRCode) Cells(t Theme) *grid.Grid {
	const dark, light grid.Color = 0x010101, 0xffffff
	g, code := new(grid.Grid), c.squares
	if code == nil || !t.Unicode {
		return g
	}
	isDark := func(x, y int) int {
		at := image.Pt(x-codeMargin, y-codeMargin)
		if at.In(code.Bounds()) && color.GrayModel.Convert(code.At(at.X, at.Y)) == (color.Gray{}) {
			return 1
		}
		return 0
	}
	side := code.Bounds().Dx() + 2*codeMargin
	g.Reset(side, (side+1)/2)
	for y := 0; y < side; y += 2 {
		for x := range side {
			upper, lower := isDark(x, y), isDark(x, y+1)
			cell := grid.Halves([]grid.Color{light, dark}[upper], []grid.Color{light, dark}[lower])
			if !t.Pixels { // which may mean no colours at all
				cell = grid.Cell{Glyph: []string{"█", "▀", "▄", " "}[2*upper+lower], Style: t.Strong}
			}
			g.Fill(x, y/2, 1, 1, cell)
		}
	}
	return g
}
