package seamap

import (
	"image"

	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

// picture is one thing in both styles: a letter for each pixel, and as text.
type picture struct{ pixels, text grid.Sprite }

var (
	wreckPicture = picture{grid.NewSprite(`
.......ss...
.....ss.....
....RR....k.
...WRR..kkk.
.RRWWWkkkkr.
.RWWkkkkrr..
WWkkkkrr.r..
kkkkrr......
ffffffffff..`), grid.NewSprite(`
   _  /|
 _//_/ /
~/____/~~`)}

	lighthousePicture = picture{grid.NewSprite(`
...k...
yy.y.yy
..WWW..
..RRR..
..WWW..
..RRR..
.WWWWW.
.sssss.`), grid.NewSprite(`
 -=^=-
  |#|
 /___\`)}

	boatPicture = picture{grid.NewSprite(`
..o.o..
P.W.W.P
PPPPPPP
.PPPPP.`), grid.NewSprite(`
 _o_
 \_/`)}
)

func (p painter) drawLandmarks() {
	first, last := p.stop(0), p.stop(p.stops-1)
	p.place(image.Pt(first.X-13, first.Y+2), wreckPicture, p.theme.Strong)
	p.place(image.Pt(last.X+10, last.Y+2), lighthousePicture, p.theme.Gold)
}

// drawBoat draws a boat just north of a stop.
func (p painter) drawBoat(stop image.Point, player sim.Player) {
	p.place(image.Pt(stop.X, stop.Y/2*2-2), boatPicture, p.theme.Players[player])
}

// place draws a picture with the middle of its last row at a pixel. Its text, and its letter P, are in the given ink.
func (p painter) place(foot image.Point, thing picture, ink grid.Style) {
	foot.X -= p.left
	if p.theme.Pixels {
		width, height := thing.pixels.Size()
		p.Stamp(foot.Sub(image.Pt(width/2, height-1)), thing.pixels, 1, map[byte]grid.Color{
			'W': 0xffffff, 'R': 0xd75f5f, 'r': 0xaf0000, 'k': 0x121212, 's': 0x8a8a8a, 'f': 0xafd7ff, 'y': 0xffd75f,
			'o': 0xffd7af, 'P': ink.Fg,
		})
		return
	}
	width, height := thing.text.Size()
	for at, letter := range thing.text.Letters() {
		if letter != ' ' {
			p.Write(foot.X-width/2+at.X, foot.Y/2-(height-1)+at.Y, ink.Say(string(letter)))
		}
	}
}
