package render

import (
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

// theme is every colour of a picture. They are few, because a terminal is sent
// some twenty bytes for each change of colour.
type theme struct {
	waters
	players [4]grid.Color
	shades  [4]grid.Color // the players' colours, darker

	rock, coralShade, coral, coralTip grid.Color
	hull, paint, rust, cargo          grid.Color // of the Asimov
	skins                             [3]grid.Color
	orange, wood, brown               grid.Color

	panel, ink       grid.Color // behind the status row; on a bright label
	white, grey, dim grid.Color
	good, alarm      grid.Color
}

// waters are the colours of the sea, from dark to light.
type waters struct{ deep, water, calm, shallow, wave, foam grid.Color }

func (o Options) theme() theme {
	switch o.Depth {
	case NoColor:
		return theme{}
	case Colors8:
		return basicTheme()
	}
	t, indexed := o.Palette.theme()
	if o.Depth == Colors256 {
		t.waters = indexed
	}
	return t
}

// theme returns a palette's colours. All but the waters are among a terminal's
// 256; those are too close together to be rounded, so there is a second set.
func (p Palette) theme() (t theme, indexed waters) {
	t = theme{
		waters:  waters{0x0a3f6b, 0x0b4573, 0x11548a, 0x14688c, 0x2470a8, 0x6fb1d8},
		players: [4]grid.Color{0xffd700, 0x5fffff, 0xff87d7, 0xffffff},
		shades:  [4]grid.Color{0xd78700, 0x00afd7, 0xaf005f, 0x8a8a8a},

		rock: 0x5f0000, coralShade: 0xaf0000, coral: 0xff5f5f, coralTip: 0xffafaf,
		hull: 0x1c1c1c, paint: 0xeeeeee, rust: 0xd70000, cargo: 0x5faf5f,
		skins: [3]grid.Color{0xffd7af, 0xffd7d7, 0xd7af87},
		brown: 0x875f5f, orange: 0xff8700, wood: 0xaf875f,

		panel: 0x121212, ink: 0x080808,
		white: 0xffffff, grey: 0xa8a8a8, dim: 0x585858,
		good: 0x87ff87, alarm: 0xff5f5f,
	}
	indexed = waters{0x00005f, 0x00005f, 0x000087, 0x005f87, 0x005faf, 0x5fafd7}
	switch p {
	case Night:
		t.waters = waters{0x060d1f, 0x081227, 0x0e1d3a, 0x0f2c42, 0x1c355e, 0x4a6fa0}
		indexed = waters{0x121212, 0x121212, 0x1c1c1c, 0x262626, 0x005f87, 0x5f87af}
		t.hull, t.paint = 0x585858, 0xd0d0d0
	case Lagoon:
		t.waters = waters{0x045358, 0x055a5e, 0x096b6d, 0x1a8273, 0x1c8688, 0x74c7bd}
		indexed = waters{0x005f5f, 0x005f5f, 0x008787, 0x00875f, 0x008787, 0x5fd7af}
		t.players[sim.Player2], t.shades[sim.Player2] = 0xd7afff, 0xaf5fff
	case Contrast:
		indexed = waters{0x000001, 0x000001, 0x1c1c1c, 0x000001, 0x00005f, 0x005fd7}
		t.waters = indexed
		t.players = [4]grid.Color{0xffff00, 0x00ffff, 0xff00ff, 0xffffff}
		t.coral, t.hull = 0xff0000, 0x6c6c6c
	}
	return t, indexed
}

// basicTheme keeps to the eight colours that every colour terminal has.
func basicTheme() theme {
	const black, red, green, yellow, blue, magenta, cyan, white = 0x000001,
		0x800000, 0x008000, 0x808000, 0x000080, 0x800080, 0x008080, 0xc0c0c0
	return theme{
		waters:  waters{black, black, black, black, blue, blue},
		players: [4]grid.Color{yellow, cyan, magenta, white},
		shades:  [4]grid.Color{yellow, cyan, magenta, white},

		rock: black, coralShade: red, coral: red, coralTip: magenta,
		hull: blue, paint: white, rust: red, cargo: green,
		skins: [3]grid.Color{white, white, white},
		brown: blue, orange: white, wood: white,

		panel: black, ink: black,
		white: white, grey: white, dim: white,
		good: green, alarm: red,
	}
}

// label returns the style of dark text on a bright colour, if there are colours.
func (t *theme) label(color grid.Color) grid.Style {
	return grid.Style{Fg: t.ink, Bg: color, Reverse: color == grid.Default}
}
