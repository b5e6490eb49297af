package picture

import (
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/battle/rules"
	"github.com/castaways/castaways/render/grid"
)

// The colours of the stage. Those of text stay apart from black with only eight colours.
const (
	night   grid.Color = 0x10121c
	slate   grid.Color = 0x262a3d
	dusk    grid.Color = 0x1e1e78
	gore    grid.Color = 0x8c0f1e
	ground  grid.Color = 0x1c1c28
	stone   grid.Color = 0x7d8496
	mist    grid.Color = 0xa4aac0
	bone    grid.Color = 0xf2efe4
	gold    grid.Color = 0xffd24a
	leaf    grid.Color = 0x5fd35f
	violet  grid.Color = 0xc07aff
	blood   grid.Color = 0xff4545
	ember   grid.Color = 0xff7a3c
	ice     grid.Color = 0x74e0ff
	skin    grid.Color = 0xf2bd94
	wood    grid.Color = 0x96603a
	varnish grid.Color = 0xe0a04a
)

func colorOf(c rules.Creature) grid.Color {
	return [...]grid.Color{gold, leaf, violet, blood, ember}[c]
}

// The size of a sprite in pixels, of which a cell holds two, one above the other.
const (
	spriteWidth  = 11
	spriteHeight = 12
)

// sprites has the priest, the bard, the necromancer, an enemy and a grave.
var sprites = grid.NewSprite(`
..cccc...c. .rr........ ...cc.....r w.........w ...........
........ccc ..rccc..... ..cccc...rr ww.ccccc.ww ...........
..wwww...c. .ccccccc... .cccccc.rrr .wcccccccw. ...........
.wwssss..b. ..bssss.... .cckkkk..w. ..cykcykc.. ...........
.wwsksk..b. ..bsksk...b .cckiki..w. ..ccccccc.. ...........
.wwssss..b. ..bssss..b. .cckkkk..w. ..cwkwkwc.. ....ggg....
..wwwwwwws. ..ccccc.b.. ..cccccccs. .ddcccccdd. ...ggkgg...
.wwwccwwwb. .cccvvvbs.. .ccdwdcc.w. cccdddddccc ...gkkkg...
.wwccccw.b. .csvvkvv... .ccdddcc.w. cc.cdddc.cc ...ggkgg...
.wwwccww.b. ..ccvvv.... .ccdddcc.w. w..ccccc..w ...ggkgg...
wwwwccww.b. ..dd.dd.... cccdddcc.w. ...dd.dd... ...ggggg...
wwwwwwww.b. ..bb.bbb... cccdddccc.. ..ddd.ddd.. ..bbbbbbb..`)

// palette returns the colours that the letters of sprites stand for in c's picture. A dot is left clear.
func palette(c rules.Creature) map[byte]grid.Color {
	return map[byte]grid.Color{
		'c': colorOf(c), 'd': colorOf(c).Blend(night, 0.45), 'k': night, 'w': bone, 'g': stone,
		's': skin, 'b': wood, 'v': varnish, 'r': blood, 'y': gold, 'i': ice,
	}
}

// figures is sprites for a terminal without half-blocks or without colours.
var figures = grid.NewSprite(`
   ,-.  +      _/>         /\   ^     (\___/)        _
   (o)  |      (o)  /     (oo)  |     ( o o )       |+|
  /|+|\_|     /| |\/     /|  |\_|    //\vvv/\\      | |
   | |  |      |(O)       |  |  |    " |   | "      | |
  /___\ |      / \       /____\ |      d   b       _|_|_`)

// notes is the bard's song.
var notes = grid.NewSprite(`
......##
......#.
.##...#.
.#...##.
.#...##.
##......
##......`)

// spriteOf returns c's picture from a sheet: sprites or figures.
func spriteOf(sheet grid.Sprite, s rules.State, c rules.Creature) grid.Sprite {
	const grave = 4
	if !s.Alive(c) {
		return sheet.Frame(grave, spriteWidth)
	}
	return sheet.Frame(int(min(c, rules.EnemyE)), spriteWidth)
}
