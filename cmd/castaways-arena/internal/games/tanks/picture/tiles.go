package picture

import (
	"github.com/castaways/castaways/cmd/castaways-arena/internal/board"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/tanks/rules"
	"github.com/castaways/castaways/render/grid"
)

// thing is what is uppermost in a cell.
type thing int

const (
	nothing thing = iota
	tree
	healthCharger
	energyCharger
	pack
	missile
	explosion
	tank
)

// tile is how one cell should look, whether in pixels or in letters.
type tile struct {
	thing  thing
	facing board.Direction // of a tank or a missile
	color  grid.Color      // likewise
	seat   int             // of a tank
	chosen bool

	ground grid.Color
	beam   bool // some radar covers it
}

// tiles builds the field from the ground up.
func (s scene) tiles() *rules.Cells[tile] {
	tiles := new(rules.Cells[tile])
	// A recording that was edited can put anything anywhere.
	at := func(p board.Pos) *tile {
		if !rules.Inside(p) {
			return new(tile)
		}
		return &tiles[p.Y][p.X]
	}

	for p := range rules.Field() {
		at(p).ground = [...]grid.Color{soil, paleSoil}[(p.X+p.Y)%2]
		if !s.Ground.Open(p) {
			at(p).thing = tree
		}
	}
	at(s.Chargers.Health).thing, at(s.Chargers.Energy).thing = healthCharger, energyCharger
	for _, p := range s.Packs {
		at(p).thing = pack
	}
	for seat, t := range s.Tanks {
		for _, echo := range t.Sensors.Radar {
			at(t.Sensors.Cell(echo)).light(paint(t.Sensors.MyColor), seat == s.chosen)
		}
	}
	for _, m := range s.Missiles {
		cell := at(m.Pos)
		cell.thing, cell.facing, cell.color = missile, m.Direction, paint(m.Color)
	}
	for seat, t := range s.Tanks {
		cell := at(t.Sensors.Pos)
		cell.thing, cell.facing, cell.color = tank, t.Sensors.Direction, paint(t.Sensors.MyColor)
		cell.seat, cell.chosen = seat, seat == s.chosen
		if t.Sensors.ShieldStatus {
			cell.ground = shield
		}
	}
	for _, blast := range s.Blasts {
		at(blast.Pos).showBlast(blast.Kind)
	}
	return tiles
}

// light puts a cell in a radar beam. Where beams cross, the chosen tank's is on top.
func (t *tile) light(color grid.Color, chosen bool) {
	if chosen {
		t.ground = soil.Blend(color, chosenBeam)
	} else if !t.beam {
		t.ground = soil.Blend(color, otherBeam)
	}
	t.beam = true
}

func (t *tile) showBlast(kind rules.BlastKind) {
	switch kind {
	case rules.Crashed:
		t.ground = stone
	case rules.Absorbed:
		t.ground = flash
	case rules.Wounded:
		t.ground = electric
	case rules.Destroyed:
		t.thing, t.ground = explosion, medical
	}
}
