package render

import (
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

// theme is every colour of a picture. They are few, because a terminal is sent
// some twenty bytes for each change of colour.
type theme struct {
	waters
	players [sim.MaxBoats]grid.Color
	shades  [sim.MaxBoats]grid.Color // the players' colours, darker
	ghost   grid.Color

	rocks, ice               [4]grid.Color // from shadow to light
	surf, weed               grid.Color
	hull, paint, rust, cargo grid.Color // of the Asimov
	skins                    [3]grid.Color
	orange, wood, brown      grid.Color
	planks                   grid.Color // of a boat's wet bottom
	vestAboard               grid.Color // darker than a boat's rim
	fog                      [2]grid.Color
	shadow                   grid.Color // of something in the fog

	panel, ink        grid.Color // behind the status row; on a bright label
	white, grey, dim  grid.Color
	good, alarm, gold grid.Color
}

// waters are the colours of the sea, from dark to light, and of the sun or the oil on it.
type waters struct{ deep, water, calm, shallow, wave, foam, sheen grid.Color }

func (w waters) blend(other waters, share float64) waters {
	return waters{
		w.deep.Blend(other.deep, share), w.water.Blend(other.water, share), w.calm.Blend(other.calm, share),
		w.shallow.Blend(other.shallow, share), w.wave.Blend(other.wave, share), w.foam.Blend(other.foam, share),
		w.sheen.Blend(other.sheen, share),
	}
}

func (o Options) theme() theme {
	switch o.Depth {
	case NoColor:
		return theme{}
	case Colors8:
		return basicTheme
	}
	t, indexed := o.Palette.theme()
	if o.Depth == Colors256 {
		t.waters = indexed
	} else { // a tinge of the sea, which the 256 lack
		t.fog = [2]grid.Color{t.fog[0].Blend(t.foam, 0.35), t.fog[1].Blend(t.foam, 0.35)}
		t.shadow = t.shadow.Blend(t.water, 0.3)
	}
	return t
}

// theme returns a palette's colours. All but the waters are among a terminal's
// 256; those are too close together to be rounded, so there is a second set.
func (p Palette) theme() (t theme, indexed waters) {
	t = theme{
		waters:  waters{0x0a3f6b, 0x0b4573, 0x11548a, 0x1f8fa8, 0x2470a8, 0x6fb1d8, 0x0b4573},
		players: [sim.MaxBoats]grid.Color{0xffd700, 0x5fffff, 0xff87af, 0xafafff},
		shades:  [sim.MaxBoats]grid.Color{0xaf8700, 0x00afd7, 0xd75f87, 0x8787d7},
		ghost:   0xdadada,

		rocks: [4]grid.Color{0x1c1c1c, 0x3a3a3a, 0x626262, 0x949494}, weed: 0x5f8700, surf: 0xafd7d7,
		ice:  [4]grid.Color{0x0087d7, 0xafd7ff, 0xd7ffff, 0xffffff},
		hull: 0x1c1c1c, paint: 0xeeeeee, rust: 0xd70000, cargo: 0x5faf5f,
		skins: [3]grid.Color{0xffd7af, 0xffd7d7, 0xd7af87},
		brown: 0x875f5f, orange: 0xff8700, wood: 0xaf875f, planks: 0x262626, vestAboard: 0xd75f00,
		fog: [2]grid.Color{0x8a8a8a, 0x949494}, shadow: 0x6c6c6c,

		panel: 0x121212, ink: 0x080808,
		white: 0xffffff, grey: 0xa8a8a8, dim: 0x585858,
		good: 0x87ff87, alarm: 0xff5f5f, gold: 0xffff5f,
	}
	indexed = waters{0x005f87, 0x005f87, 0x005faf, 0x00afaf, 0x0087af, 0x87d7ff, 0x005f87}
	switch p {
	case Night:
		t.waters = waters{0x060d1f, 0x081227, 0x0e1d3a, 0x123c52, 0x1c355e, 0x4a6fa0, 0x081227}
		indexed = waters{0x121212, 0x121212, 0x1c1c1c, 0x005f5f, 0x005f87, 0x5f87af, 0x121212}
		t.hull, t.paint = 0x585858, 0xd0d0d0
		t.rocks, t.surf = [4]grid.Color{0x303030, 0x4e4e4e, 0x767676, 0x9e9e9e}, 0x5f87d7
		t.fog, t.shadow = [2]grid.Color{0x444444, 0x4e4e4e}, 0x303030
	case Lagoon:
		t.waters = waters{0x045358, 0x055a5e, 0x096b6d, 0x1f9482, 0x1c8688, 0x74c7bd, 0x055a5e}
		indexed = waters{0x005f5f, 0x005f5f, 0x005f87, 0x00af87, 0x008787, 0x5fd7af, 0x005f5f}
		t.players[1], t.shades[1] = 0xd7afff, 0xaf5fff
		t.players[3], t.shades[3] = 0xd7ffff, 0x87d7d7
	case Contrast:
		indexed = waters{0x000001, 0x000001, 0x1c1c1c, 0x0000af, 0x00005f, 0x005fd7, 0x000001}
		t.waters = indexed
		t.players = [sim.MaxBoats]grid.Color{0xffff00, 0x00ffff, 0xff5f87, 0x8787ff}
		t.rocks, t.hull = [4]grid.Color{0x585858, 0x808080, 0xb2b2b2, 0xdadada}, 0x6c6c6c
	}
	return t, indexed
}

// The eight colours that every colour terminal has.
const (
	black, red, green, yellow  = 0x000001, 0x800000, 0x008000, 0x808000
	blue, magenta, cyan, white = 0x000080, 0x800080, 0x008080, 0xc0c0c0
)

// basicTheme keeps to those eight.
var basicTheme = theme{
	waters:  waters{black, black, black, blue, blue, blue, black},
	players: [sim.MaxBoats]grid.Color{yellow, cyan, magenta, green},
	shades:  [sim.MaxBoats]grid.Color{yellow, cyan, magenta, green},
	ghost:   magenta,

	rocks: [4]grid.Color{red, red, red, white}, weed: green, surf: blue,
	ice:  [4]grid.Color{blue, cyan, white, white},
	hull: blue, paint: white, rust: red, cargo: green,
	skins: [3]grid.Color{white, white, white},
	brown: blue, orange: white, wood: white, planks: black, vestAboard: red,
	fog: [2]grid.Color{white, white}, shadow: blue,

	panel: black, ink: black,
	white: white, grey: white, dim: white,
	good: green, alarm: red, gold: yellow,
}

// label returns the style of dark text on a bright colour, if there are colours.
func (t *theme) label(color grid.Color) grid.Style {
	return grid.Style{Fg: t.ink, Bg: color, Reverse: color == grid.Default}
}

// plain returns the style of text on the dark panel.
func (t *theme) plain(color grid.Color) grid.Style { return grid.Style{Fg: color, Bg: t.panel} }

// bright returns the style of bold text on the dark panel.
func (t *theme) bright(color grid.Color) grid.Style {
	return grid.Style{Fg: color, Bg: t.panel, Bold: true}
}
