package seamap

import (
	"image"
	"strings"

	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

// A sprite is drawn twice: a letter for each pixel, and as text.
type sprite struct{ pixels, text string }

const (
	wreckPixels = `
.......ss...
.....ss.....
....RR....k.
...WRR..kkk.
.RRWWWkkkkr.
.RWWkkkkrr..
WWkkkkrr.r..
kkkkrr......
ffffffffff..`
	wreckText = `
   _  /|
 _//_/ /
~/____/~~`

	lighthousePixels = `
...k...
yy.y.yy
..WWW..
..RRR..
..WWW..
..RRR..
.WWWWW.
.sssss.`
	lighthouseText = `
 -=^=-
  |#|
 /___\`

	boatPixels = `
..o.o..
P.W.W.P
PPPPPPP
.PPPPP.`
	boatText = `
 _o_
 \_/`
)

func (p painter) landmarks() {
	first, last := p.stop(0), p.stop(p.stops-1)
	p.place(image.Pt(first.X-13, first.Y+2), sprite{wreckPixels, wreckText}, p.theme.Strong)
	p.place(image.Pt(last.X+10, last.Y+2), sprite{lighthousePixels, lighthouseText}, p.theme.Gold)
}

// boat lies just north of a stop.
func (p painter) boat(stop image.Point, player sim.Player) {
	p.place(image.Pt(stop.X, stop.Y/2*2-2), sprite{boatPixels, boatText}, p.theme.Players[player])
}

// place stands a sprite on a pixel. Its text, and its letter P, are in the given ink.
func (p painter) place(foot image.Point, s sprite, ink grid.Style) {
	colors := map[rune]grid.Color{
		'W': 0xffffff, 'R': 0xd75f5f, 'r': 0xaf0000, 'k': 0x121212, 's': 0x8a8a8a, 'f': 0xafd7ff, 'y': 0xffd75f,
		'o': 0xffd7af, 'P': ink.Fg,
	}
	drawing, rowHeight := s.pixels, 1
	if !p.theme.Pixels {
		drawing, rowHeight = s.text, 2
	}
	rows := strings.Split(drawing, "\n")[1:]
	left := foot.X - len(rows[len(rows)-1])/2
	for i, row := range rows {
		y := foot.Y - (len(rows)-1-i)*rowHeight
		for x, char := range row {
			if char != '.' && char != ' ' {
				p.dot(left+x, y, colors[char], ink.Say(string(char)))
			}
		}
	}
}
