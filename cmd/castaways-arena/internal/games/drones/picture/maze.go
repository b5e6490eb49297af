package picture

import (
	"github.com/castaways/castaways/cmd/castaways-arena/internal/board"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/rules"
	"github.com/castaways/castaways/render/grid"
)

func (p painter) drawMaze(a area) {
	looks := p.looks()
	for y := range a.height {
		if !p.Shaded() { // or nothing would show where the floor ends
			p.Print(a.x-1, a.y+y, p.Glyph("│", "|"), grid.Style{})
			p.Print(a.x+a.width, a.y+y, p.Glyph("│", "|"), grid.Style{})
		}
		for x := range rules.Width {
			switch look := looks[y][x]; {
			case a.height < rules.Height:
				p.Set(a.x+x, a.y+y, p.fold(looks[2*y][x], looks[2*y+1][x]))
			case a.width == rules.Width:
				p.Set(a.x+x, a.y+y, p.cell(look))
			default:
				p.Set(a.x+2*x, a.y+y, p.cell(look))
				look.glyph = look.second
				p.Set(a.x+2*x+1, a.y+y, p.cell(look))
			}
		}
	}
}

// looks returns what is uppermost in each cell. A frame may come from a file,
// so none of its positions is trusted.
func (p painter) looks() *rules.Cells[look] {
	looks := new(rules.Cells[look])
	put := func(pos board.Pos, l look) {
		if rules.Inside(pos) {
			*looks.At(pos) = l
		}
	}
	for y := range rules.Height {
		for x := range rules.Width {
			looks[y][x] = p.tileLook(p.Maze.Tile(board.Pos{X: x, Y: y}))
		}
	}
	for _, pos := range p.Taken {
		put(pos, p.takenLook())
	}
	for _, shot := range p.Shots {
		pos := shot.From.Pos
		for range min(shot.Length, rules.Width) {
			pos = pos.Step(shot.From.Facing)
			put(pos, p.shotLook(shot.From.Facing))
		}
	}
	for _, player := range p.Players {
		if !player.Alive() && p.Maze.Tile(player.Pos) == rules.Floor {
			put(player.Pos, p.wreckLook())
		}
	}
	for i, player := range p.Players {
		if player.Alive() && !player.Offline {
			put(player.Pos, p.droneLook(i))
		}
	}
	return looks
}

// fold shows two cells, one above the other, in one character.
func (p painter) fold(upper, lower look) grid.Cell {
	top := upper
	if lower.layer > upper.layer {
		top = lower
	}
	switch {
	case p.Pixels() && top.layer != droneLayer:
		return grid.Halves(upper.color, lower.color)
	case upper.layer == wallLayer && lower.layer == floorLayer:
		top.glyph, top.layer = p.Glyph("▀", `"`), floorLayer
	case upper.layer == floorLayer && lower.layer == wallLayer:
		top.glyph, top.layer = p.Glyph("▄", "_"), floorLayer
	}
	return p.cell(top)
}
