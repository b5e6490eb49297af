package grid_test

import (
	"image"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/castaways/castaways/render/grid"
)

// square reaches so many pixels each way from where it is placed.
type square int

func (s square) Paint(image.Point) *image.RGBA {
	return image.NewRGBA(image.Rectangle{}.Inset(-int(s)))
}

func piecesOf(g *grid.Grid) []grid.Piece {
	cell := image.Pt(10, 20)
	return g.Layout().Pieces(cell, func(picture grid.Image) image.Rectangle { return picture.Paint(cell).Rect })
}

func TestAnImageIsClippedToItsSliceAndPastedWithIt(t *testing.T) {
	g := grid.New(8, 4)
	g.Fill(0, 0, 8, 4, grid.SeeThrough(grid.Default))
	part := g.Slice(grid.Rect(2, 1, 4, 2))
	part.Place(square(8), 0.5, 1)
	piece := grid.Piece{Image: square(8), Area: image.Rect(20, 32, 33, 48), From: image.Pt(-5, -8)}
	assert.Equal(t, []grid.Piece{piece}, piecesOf(g))

	other := grid.New(8, 4)
	other.Paste(3, 0, part)
	piece.Area = piece.Area.Add(image.Pt(10, -20))
	assert.Equal(t, []grid.Piece{piece}, piecesOf(other))

	g.Reset(8, 4)
	assert.False(t, g.HasImages())
}

func TestTextHidesTheImagesBeneathIt(t *testing.T) {
	g := grid.New(3, 3)
	g.Fill(0, 0, 3, 3, grid.SeeThrough(grid.Default))
	g.Place(square(99), 0, 0)
	g.Print(1, 1, "a ", grid.Style{})
	var areas []image.Rectangle
	for _, piece := range piecesOf(g) {
		areas = append(areas, piece.Area)
	}
	want := []image.Rectangle{grid.Rect(0, 0, 30, 20), grid.Rect(0, 20, 10, 20), grid.Rect(0, 40, 30, 20)}
	assert.Equal(t, want, areas)
}
