package ui

import (
	"image"
	"slices"

	"github.com/castaways/castaways/cmd/internal/lang"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim/bots"
)

// The size of a portrait, in cells.
const (
	PortraitWidth  = 10
	PortraitHeight = 5
)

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

// Portrait draws a rival of the ladder at the left of a panel, where pixels can be shown, and returns the rest of it.
func (p Panel) Portrait(rival bots.Level) Panel {
	rung := slices.Index(bots.Ladder(), rival)
	if rung < 0 || !p.Pixels {
		return p
	}
	p.Grid.Stamp(image.Pt(p.X, 2*p.Y), portraits.Frame(rung, PortraitWidth), 1, portraitColors)
	return p.Part(image.Rect(PortraitWidth+2, 0, p.Width, p.Height))
}

// RivalLines are what a rival says.
type RivalLines struct{ Before, Won, Lost string }

// rivalLines has a row for each rival of the ladder, in English.
var rivalLines = []RivalLines{{
	"Take your time. I mean to see the sights.",
	"I won? I was only looking at the gulls.", "Was that a race? What a lovely view.",
}, {
	"Wake me if anybody needs saving.",
	"And I had time for a nap, dear.", "I only closed my eyes for a second.",
}, {
	"Three at a time. My back has its limits.",
	"Slow and steady. Now, where is my chair?", "You row as if it did not hurt.",
}, {
	"Reefs? They can get out of my way!",
	"Who needs to steer? Again! Faster!", "Who put all those rocks there?",
}, {
	"Watch closely. I also sign autographs.",
	"Thank you, thank you. No flowers, please.", "You have the points, but I have the style.",
}, {
	"You lead the way. I am right behind you.",
	"Thanks for finding them all for me.", "Next time, I stay even closer.",
}, {
	"Keep the middle. The far water is mine.",
	"Fifty years at sea teach you where to look.", "Hm. You would make a fair sailor.",
}, {
	"I come home full, or not at all.",
	"An empty seat is a wasted trip.", "I had room for just one more.",
}, {
	"Nice boat. Shame if it got a dent.",
	"Ha! Send me the bill for the planks.", "Hold still next time!",
}, {
	"I have planned every stroke. Have you?",
	"Just as I worked it out.", "I did not plan for you. Well rowed, captain.",
}}

// LinesOf returns a rival's lines, translated. Only those of the ladder have any.
func LinesOf(words *lang.Words, rival bots.Level) (lines RivalLines, speaks bool) {
	rung := slices.Index(bots.Ladder(), rival)
	if rung < 0 {
		return lines, false
	}
	lines = rivalLines[rung]
	return RivalLines{words.Lookup(lines.Before), words.Lookup(lines.Won), words.Lookup(lines.Lost)}, true
}
