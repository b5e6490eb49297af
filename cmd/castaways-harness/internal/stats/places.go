package stats

import (
	"math"

	"github.com/castaways/castaways/physics"
)

// mapSide is how many cells lie along the sea's longer side.
const mapSide = 40

// places counts the sightings in each cell of a coarse map.
type places struct {
	columns, rows int
	cellsPerUnit  physics.Vec
	sightings     []int // row by row
}

func newPlaces(size physics.Vec) places {
	cellSide := max(size.X, size.Y) / mapSide
	columns, rows := max(math.Round(size.X/cellSide), 2), max(math.Round(size.Y/cellSide), 2)
	return places{
		columns: int(columns), rows: int(rows),
		cellsPerUnit: physics.Vec{X: columns / size.X, Y: rows / size.Y},
		sightings:    make([]int, int(columns*rows)),
	}
}

func (p *places) add(position physics.Vec) {
	column := min(int(position.X*p.cellsPerUnit.X), p.columns-1)
	row := min(int(position.Y*p.cellsPerUnit.Y), p.rows-1)
	p.sightings[row*p.columns+column]++
}

// crowding returns each cell's sightings, as a multiple of the mean of all cells.
func (p *places) crowding(total int) []float64 {
	multiples := make([]float64, len(p.sightings))
	for i, sightings := range p.sightings {
		multiples[i] = float64(sightings) * float64(len(multiples)) / float64(total)
	}
	return multiples
}
