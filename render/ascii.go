package render

import (
	"bytes"
	"io"

	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/sim"
)

// The characters of the plain picture. Scripts rely on the first three.
const (
	passengerGlyphs = "@&#" // by sim.Build
	waterGlyph      = '.'
	reefGlyph       = '^'
	shipGlyph       = '='
	bowGlyph        = '*'
	wreckGlyph      = 'x'
	icebergGlyph    = '%'
	raftGlyph       = 'o'
	fogGlyph        = ':'
	captainGlyph    = "C"
	shipName        = "ASIMOV"
)

func passengerGlyph(passenger sim.Passenger) string {
	if passenger.Captain {
		return captainGlyph
	}
	return passengerGlyphs[passenger.Build : passenger.Build+1]
}

// bandBytes bounds the memory that printing a huge sea takes.
const bandBytes = 4 << 20

// WriteASCII prints the sea at its own size, a line to a row: '.' is water,
// '@', '&' and '#' are passengers, '^' is reef and '=' is the Asimov. A boat is
// made of its player's number, with '*' at the bow, and a wreck is an 'x'.
// Outside calm rounds, '%' is an iceberg, 'o' a raft, 'C' the liner's captain
// and ':' water under fog. Nothing hides a passenger but another passenger.
func WriteASCII(w io.Writer, view *sim.View) error {
	sea := view.Rules.Sea
	blankLine := append(bytes.Repeat([]byte{waterGlyph}, sea.Columns), '\n')
	b := band{sea: sea}
	for ; b.top < sea.Rows; b.top += b.rows {
		b.rows = min(bandBytes/len(blankLine), sea.Rows-b.top)
		b.text = b.text[:0]
		for range b.rows {
			b.text = append(b.text, blankLine...)
		}
		b.draw(view)
		if _, err := w.Write(b.text); err != nil {
			return err
		}
	}
	return nil
}

// band is some whole rows of the plain picture.
type band struct {
	sea       sim.SeaRules
	top, rows int
	text      []byte
}

func (b *band) draw(view *sim.View) {
	if view.Running(sim.FogFalls) {
		b.drawFog(view)
	}
	for _, iceberg := range view.Icebergs {
		b.fill(iceberg.Circle, icebergGlyph)
	}
	for _, raft := range view.Rafts {
		b.fill(raft.Circle, raftGlyph)
	}
	for _, reef := range view.Reefs {
		b.fill(reef, reefGlyph)
	}
	if ship := view.Ship; ship.Radius > 0 {
		b.fill(ship, shipGlyph)
		if column, row := b.cell(ship.Centre); 2*ship.Radius > float64(len(shipName)) {
			for i := range len(shipName) {
				b.set(column-len(shipName)/2+i, row, shipName[i])
			}
		}
	}
	for player, boat := range view.Boats {
		if boat.Out {
			continue
		}
		if boat.State == sim.Sunk {
			b.mark(boat.Position, wreckGlyph)
			continue
		}
		radius, number := view.Rules.Boat.Radius, byte('1'+player)
		b.fill(sim.Circle{Centre: boat.Position, Radius: radius}, number)
		b.mark(boat.Position.Add(boat.Heading.Vec().Scale(radius+1)), bowGlyph)
		b.mark(boat.Position, number)
	}
	for _, passenger := range view.Passengers {
		b.mark(passenger.Position, passengerGlyph(passenger)[0])
	}
}

func (b *band) drawFog(view *sim.View) {
	for row := b.top; row < b.top+b.rows; row++ {
		for column := range b.sea.Columns {
			if view.Hidden(middleOf(column, row)) {
				b.set(column, row, fogGlyph)
			}
		}
	}
}

func middleOf(column, row int) physics.Vec {
	return physics.Vec{X: float64(column) + 0.5, Y: (float64(row) + 0.5) * sim.UnitsPerRow}
}

// fill sets the cells whose middles lie in a circle, and at least one.
func (b *band) fill(circle sim.Circle, glyph byte) {
	corner := physics.Vec{X: circle.Radius, Y: circle.Radius}
	left, top := b.cell(circle.Centre.Sub(corner))
	right, bottom := b.cell(circle.Centre.Add(corner))
	for row := max(top, b.top); row <= min(bottom, b.top+b.rows); row++ {
		for column := left; column <= right; column++ {
			if middleOf(column, row).Sub(circle.Centre).Len() <= circle.Radius {
				b.set(column, row, glyph)
			}
		}
	}
	b.mark(circle.Centre, glyph)
}

func (b *band) mark(place physics.Vec, glyph byte) {
	column, row := b.cell(place)
	b.set(column, row, glyph)
}

// cell returns the cell of the sea that is nearest to a place.
func (b *band) cell(place physics.Vec) (column, row int) {
	return clamp(floor(place.X), 0, b.sea.Columns-1), clamp(floor(place.Y/sim.UnitsPerRow), 0, b.sea.Rows-1)
}

func (b *band) set(column, row int, glyph byte) {
	if row -= b.top; 0 <= row && row < b.rows && 0 <= column && column < b.sea.Columns {
		b.text[row*(b.sea.Columns+1)+column] = glyph
	}
}
