package art

import (
	"github.com/castaways/castaways/render/grid"
)

// ink is a colour and its opacity, each from 0 to 1.
type ink struct{ r, g, b, a float64 }

func paint(color grid.Color) ink {
	r, g, b := color.RGB()
	return ink{float64(r) / 255, float64(g) / 255, float64(b) / 255, 1}
}

func (i ink) thin(opacity float64) ink { return ink{i.r, i.g, i.b, i.a * opacity} }

func (i ink) mix(to ink, share float64) ink {
	return ink{lerp(i.r, to.r, share), lerp(i.g, to.g, share), lerp(i.b, to.b, share), lerp(i.a, to.a, share)}
}

// Shade is cool and sunlight is warm, which keeps colours from turning grey.
func (i ink) darker(share float64) ink  { return i.mix(ink{0.05, 0.06, 0.16, i.a}, share) }
func (i ink) lighter(share float64) ink { return i.mix(ink{1, 0.99, 0.93, i.a}, share) }

var (
	white  = paint(0xffffff)
	shadow = paint(0x04102a)
	gold   = paint(0xffd23f)
	orange = paint(0xff7a1a)
	red    = paint(0xdc3432)
	cream  = paint(0xf7f1e1)
	navy   = paint(0x1b2440)
	wood   = paint(0xc98f52)
)
