package picture

import (
	"slices"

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
	// A replay that was edited can put anything anywhere.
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
			at(t.Sensors.Cell(echo)).light(colorOf(t.Sensors.MyColor), seat == s.chosen)
		}
	}
	for _, m := range s.Missiles {
		cell := at(m.Pos)
		cell.thing, cell.facing, cell.color = missile, m.Direction, colorOf(m.Color)
	}
	for seat, t := range s.Tanks {
		cell := at(t.Sensors.Pos)
		cell.thing, cell.facing, cell.color = tank, t.Sensors.Direction, colorOf(t.Sensors.MyColor)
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

const (
	soil      grid.Color = 0x1b1d1a
	paleSoil  grid.Color = 0x222521 // on every other cell, so that cells can be counted
	stone     grid.Color = 0x6c6c6c
	leaf      grid.Color = 0x1f8724
	darkLeaf  grid.Color = 0x145f1a
	crate     grid.Color = 0xaf875f
	darkCrate grid.Color = 0x875f3a
	medical   grid.Color = 0xd70000
	electric  grid.Color = 0xffff5f
	battery   grid.Color = 0x005f87
	shield    grid.Color = 0x00afaf
	flash     grid.Color = 0xafffff
	flame     grid.Color = 0xff5f00
	white     grid.Color = 0xffffff
	black     grid.Color = 0x000001

	// The panel keeps the terminal's background, so these must read on dark and on light.
	muted   grid.Color = 0x8a8a8a
	healthy grid.Color = 0x3faf4f
	charged grid.Color = 0x2f9fdf
	alarm   grid.Color = 0xef4f3f
)

// How much of a tank's colour its radar beam has.
const (
	chosenBeam = 0.30
	otherBeam  = 0.16
)

// removeColors leaves a picture in the terminal's own two colours. With only 8 or
// 16, some tanks and all faint text would take the colour of a light background.
func removeColors(g *grid.Grid) {
	for p := range grid.Points(g.Bounds()) {
		cell := g.At(p.X, p.Y)
		cell.Fg, cell.Bg = grid.Default, grid.Default
		g.Set(p.X, p.Y, cell)
	}
}

// colorOf returns how a tank's colour looks.
func colorOf(color rules.Color) grid.Color {
	names := rules.Colors()
	seat := max(slices.Index(names[:], color), 0)
	return [...]grid.Color{0xff4b4b, 0x4b9bff, 0xffd700, 0xc77dff, 0xff9a2e, 0x6dff6d, 0xd0d0d0}[seat]
}
