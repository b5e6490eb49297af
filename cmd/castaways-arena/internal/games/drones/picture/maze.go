package picture

import (
	"image"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/board"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/host"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/rules"
	"github.com/castaways/castaways/render/grid"
)

func (p painter) drawMaze(a image.Rectangle) {
	looks := p.looks()
	for y := range a.Dy() {
		if !p.Shaded() { // without a background, only lines can show the maze's sides
			p.Print(a.Min.X-1, a.Min.Y+y, p.Glyph("│", "|"), grid.Style{})
			p.Print(a.Max.X, a.Min.Y+y, p.Glyph("│", "|"), grid.Style{})
		}
		for x := range rules.Width {
			switch look := looks[y][x]; {
			case a.Dy() < rules.Height:
				p.Set(a.Min.X+x, a.Min.Y+y, p.fold(looks[2*y][x], looks[2*y+1][x]))
			case a.Dx() == rules.Width:
				p.Set(a.Min.X+x, a.Min.Y+y, p.cell(look))
			default:
				p.Set(a.Min.X+2*x, a.Min.Y+y, p.cell(look))
				look.glyph = look.second
				p.Set(a.Min.X+2*x+1, a.Min.Y+y, p.cell(look))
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

const (
	floorColor      grid.Color = 0x1c1c1c
	wallColor       grid.Color = 0x3a4a63
	coinColor       grid.Color = 0xffd700
	ringColor       grid.Color = 0xd7875f
	potionColor     grid.Color = 0x5fd7af
	poisonColor     grid.Color = 0x87af00
	pitColor        grid.Color = 0xd70000
	teleporterColor grid.Color = 0xaf5fff
	takenColor      grid.Color = 0x444444
	wreckColor      grid.Color = 0x808080
	shotColor       grid.Color = 0xffffd7
	titleColor      grid.Color = 0x005f87
	titleInk        grid.Color = 0xffffff
	darkInk         grid.Color = 0x000001
)

// layer says which of two looks shows when they must share a character.
type layer int

const (
	floorLayer layer = iota
	wallLayer
	traceLayer // shots, wrecks and the places of taken items
	thingLayer
	droneLayer
)

// look is how one cell of the maze is shown.
type look struct {
	glyph, second string // the second fills a cell that is two columns wide
	color         grid.Color
	layer         layer
	name          string // in the legend
}

// tileLook uses no capital letters: those are drones.
func (p painter) tileLook(tile rules.Tile) look {
	switch tile {
	case rules.Wall:
		return look{p.Glyph("█", "#"), p.Glyph("█", "#"), wallColor, wallLayer, "wall"}
	case rules.Pit:
		return look{p.Glyph("●", "o"), " ", pitColor, thingLayer, "pit"}
	case rules.Teleporter:
		return look{p.Glyph("◆", "t"), " ", teleporterColor, thingLayer, "teleporter"}
	case rules.Coin, rules.VeiledCoin:
		return look{"$", " ", coinColor, thingLayer, "coin"}
	case rules.Ring:
		return look{p.Glyph("○", "="), " ", ringColor, thingLayer, "ring"}
	case rules.SmallPotion, rules.MediumPotion, rules.LargePotion, rules.VeiledPotion:
		return look{"+", " ", potionColor, thingLayer, "potion"}
	case rules.Poison, rules.VeiledPoison:
		return look{"x", " ", poisonColor, thingLayer, "poison"}
	}
	return look{" ", " ", floorColor, floorLayer, "floor"}
}

func (p painter) takenLook() look {
	return look{glyph: p.Glyph("·", "."), second: " ", color: takenColor, layer: traceLayer}
}

func (p painter) shotLook(heading board.Direction) look {
	if heading == board.North || heading == board.South {
		return look{glyph: p.Glyph("│", "|"), second: " ", color: shotColor, layer: traceLayer}
	}
	return look{glyph: p.Glyph("─", "-"), second: p.Glyph("─", "-"), color: shotColor, layer: traceLayer}
}

func (p painter) wreckLook() look {
	return look{glyph: p.Glyph("†", "*"), second: " ", color: wreckColor, layer: traceLayer}
}

// droneLook is a letter, by order of arrival, and the way that the drone faces.
func (p painter) droneLook(index int) look {
	const letters = 26
	player := p.Players[index]
	letter := string(rune('A' + index%letters))
	return look{glyph: letter, second: p.Glyph(player.Facing.Arrows()), color: colorOf(player), layer: droneLayer}
}

// colorOf lightens a colour that would vanish on the floor, or hide a dark letter.
func colorOf(player host.Player) grid.Color {
	const leastBrightness = 110 // of 255
	r, g, b := int(player.Color[0]), int(player.Color[1]), int(player.Color[2])
	lift := max(leastBrightness-(3*r+6*g+b)/10, 0)
	level := func(n int) uint8 { return uint8(min(n+lift, 255)) }
	return grid.RGB(level(r), level(g), level(b))
}

// cell returns a look as one character.
func (p painter) cell(l look) grid.Cell {
	style := grid.Style{Fg: l.color, Bold: l.layer >= thingLayer}
	switch {
	case p.Shaded() && l.layer == droneLayer:
		style.Fg, style.Bg = darkInk, l.color
	case p.Shaded() && l.layer == wallLayer:
		return grid.Cell{Glyph: " ", Style: grid.Style{Bg: l.color}}
	case p.Shaded():
		style.Bg = floorColor
	case l.layer == droneLayer:
		style.Reverse = true
	case l.layer < thingLayer:
		style.Fg = grid.Default // the nearest of 8 colours could be the background's
	}
	return grid.Cell{Glyph: l.glyph, Style: style}
}
