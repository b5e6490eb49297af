package menu

import (
	"image"

	"github.com/castaways/castaways/render/grid"
)

// The size of a portrait, in cells.
const portraitWidth, portraitHeight = 10, 5

// portraits are the ladder's rivals from the first to the tenth, a letter for each pixel.
var portraits = grid.NewSprite(`
...yyyy... ...wwww... .......... .r......r. ...kkkk... ..nnnnnn.. ...bbbb... .y.kkkk.y. ..rrrrrr.. ..wwwwww..
..yyyyyy.. ..wwwwww.. ..gggggg.. rr.rrrr.rr ..kkkkkk.. .nnnnnnnn. ..bbbbbb.. .ykkkkkky. .rrwrrwrrr .wwwyywww.
yyyrrrryyy .wwffffww. ..gggggggg .rrrrrrrr. .kkkkkkkk. .nnnnnttn. .bbbbbbbb. .kkkddkkk. .rrrrrrrrr .kkkkkkkk.
..tttttt.. .wffffffw. ..dddddd.. ..ffffff.. .kddddddk. .nttttttn. ..ffffff.. .kddddddk. ..kttttt.. .nddddddn.
..tkttkt.. .wkkffkkw. ..dkddkd.. ..fkffkf.. ..kkkkkk.. .nwktwktn. ..fkffkf.. .kdkddkdk. ..kkktkt.. .ndkddkdn.
..tttttt.. ..ffffff.. ..dddddd.. ..rffffr.. ..kkddkk.. .nttttttn. ..wffffw.. .krddddrk. ..tttttk.. .nddddddn.
..ttrrtt.. ..ffrrff.. ..ddkkdd.. ..fwwwwf.. ..dwwwwd.. .nttrrttn. ..wwrrww.. .kddrrddk. ..kkwwkk.. .nddrrddn.
...tttt... ...ffff... ...dddd... ...ffff... ...dddd... .n.tttt.n. ..wwwwww.. .k.dddd.k. ..kkkkkk.. ...dddd...
.ggwggwgg. .pppppppp. .wwwwwwww. .yyyffyyy. .rrryyrrr. .pppttppp. .yywwwwyy. .kggddggk. .wwwwwwww. .ybbwwbby.
ggwggwggwg pppppppppp wwwwggwwww yyyyyyyyyy rrrryyrrrr pppppppppp yyyywwyyyy gggggggggg rrrrrrrrrr bbbbwwbbbb`)

var portraitColors = map[byte]grid.Color{
	'.': 0x005f87, 'k': 0x121212, 'w': 0xeeeeee, 'r': 0xd70000, 'y': 0xffd75f, 'g': 0x00af5f, 'b': 0x00005f,
	'p': 0xaf5faf, 'n': 0x5f0000, 'f': 0xffd7af, 't': 0xd7af87, 'd': 0xaf875f,
}

// drawPortrait draws the rival on a rung, which counts from 0, with its top left corner in a cell.
func drawPortrait(g *grid.Grid, x, y, rung int) {
	g.Stamp(image.Pt(x, 2*y), portraits.Frame(rung, portraitWidth), 1, portraitColors)
}
