package render

import (
	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

// lookRow says how a sea is lit. It colours the water, and never a boat or a swimmer.
type lookRow struct {
	waters, indexed waters     // in 24-bit colour, and among a terminal's 256; zero leaves the palette's
	light           grid.Color // of the sun or the moon
	glint           grid.Color // of that light on the water, at its brightest
	sun             float64    // where its path crosses the sea, from 0 in the west to 1; 0 for no path
	dark            float64    // from 0 at noon to 1 at night
	rough           float64    // the weather as a round starts, from 0 to 1
	slick           bool       // oil lies on the water, and there are no waves
}

// lookTable has one row for each look.
var lookTable = map[sim.Look]lookRow{
	sim.Noon: {light: 0xffffff, glint: 0xd7f0ff},
	sim.Dawn: {
		waters:  waters{0x28406e, 0x2d4775, 0x3a5a8c, 0x3a8fa8, 0x5d6a9e, 0xb0a8cc, 0x6a5480},
		indexed: waters{0x005f87, 0x005f87, 0x005faf, 0x00afaf, 0x5f87af, 0xd7afd7, 0x005faf},
		light:   0xffd7c8, glint: 0xffb4b4, sun: 0.82, dark: 0.2,
	},
	sim.Dusk: {
		waters:  waters{0x271b4a, 0x2d2052, 0x3c2f6c, 0x35638f, 0x56407c, 0xa584b4, 0x6e3358},
		indexed: waters{0x00005f, 0x00005f, 0x000087, 0x005f87, 0x5f5f87, 0xaf87af, 0x5f0087},
		light:   0xffaf78, glint: 0xff875f, sun: 0.18, dark: 0.5,
	},
	sim.Night: {
		waters:  waters{0x050b1c, 0x071024, 0x12244a, 0x123c52, 0x1c355e, 0x4a6fa0, 0x1b2c4c},
		indexed: waters{0x080808, 0x080808, 0x00005f, 0x005f5f, 0x005f87, 0x5f87af, 0x262626},
		light:   0xafc8ff, glint: 0xd7e6ff, sun: 0.7, dark: 1,
	},
	sim.Storm: {
		waters:  waters{0x12303f, 0x173848, 0x20506a, 0x2a7a8a, 0x36627a, 0x86aebd, 0x1d4254},
		indexed: waters{0x005faf, 0x005f87, 0x0087af, 0x00afaf, 0x5f87af, 0xafd7d7, 0x005f87},
		light:   0xc8d7dc, glint: 0xe6f0f0, dark: 0.45, rough: 0.35,
	},
	sim.Oil: {
		waters:  waters{0x0b3f55, 0x0c445a, 0x14587a, 0x1f8fa8, 0x5a4a80, 0x8fb08a, 0x454d14},
		indexed: waters{0x005f87, 0x005f87, 0x005faf, 0x00afaf, 0x5f5f87, 0x87af87, 0x5f5f00},
		light:   0xfff0c8, glint: 0xc8b432, dark: 0.1, slick: true,
	},
}

// chooseLook gives the contrast palette its plain noon, and a sea without a known look its mode's.
func (s *scene) chooseLook() sim.Look {
	_, known := lookTable[s.view.Look]
	switch {
	case s.options.isPlain():
		return sim.Noon
	case known:
		return s.view.Look
	case s.traits.Weather == sim.Stormy:
		return sim.Storm
	}
	return sim.Noon
}

// isPlain reports whether a picture goes without looks and weather.
func (o Options) isPlain() bool { return o.Palette == Contrast || o.Depth > Colors256 }

// light colours the theme's waters by the look and the lightning. A palette
// that was chosen for its own waters keeps most of them.
func (s *scene) light() {
	if s.lookName != sim.Noon { // at which the palette's own colours are right
		own, indexed := s.options.Palette == Night || s.options.Palette == Lagoon, s.options.Depth == Colors256
		switch {
		case own && indexed:
			s.sheen = s.calm
		case own:
			s.waters = s.blend(s.look.waters, 0.3)
			s.sheen = s.water.Blend(s.look.waters.sheen, 0.6)
		case indexed:
			s.waters = s.look.indexed
		default:
			s.waters = s.look.waters
		}
	}
	if s.weather.flash > 0.5 {
		s.deep, s.water, s.sheen = s.wave, s.wave, s.wave
	}
}

// weather is what the sky does to the sea. Each share is from 0 to 1.
type weather struct {
	rain, whitecaps float64
	flash           float64     // of lightning, as it dies away
	strike          physics.Vec // where that comes down
	foggy           bool        // fog hides all but what is near a boat
	fog             float64     // how far it has closed in
	lantern         float64     // how far from a boat the fog is clear
}

const (
	// fogRollingTicks is how long fog takes to close in on the lanterns, and to draw back at its end.
	// A slow link could not carry the whole change at once.
	fogRollingTicks = 40

	ticksPerLightning, lightningTicks = 240, 12
)

// forecast lets a rough look grow worse through the round, and any finale bring a thunderstorm.
func (s *scene) forecast() (w weather) {
	view := s.view
	for _, h := range view.Happenings {
		if h.Kind == sim.FogFalls {
			w.fog = max(w.fog, float64(min(view.Tick-h.Start, h.End-view.Tick, fogRollingTicks))/fogRollingTicks)
		}
	}
	w.foggy, w.lantern = view.Running(sim.FogFalls), view.Rules.Gale.LanternRange*(4-3*w.fog)
	if s.options.isPlain() {
		return w
	}
	if s.look.rough > 0 {
		w.rain = s.look.rough + 0.4*float64(view.Tick)/float64(max(view.Tick+view.TicksLeft(), 1))
	}
	if view.Running(sim.Finale) && !view.Over() {
		w.rain = 1
		bolt := int(view.Tick / ticksPerLightning)
		age := view.Tick%ticksPerLightning - sim.Tick(noise(bolt, 0, 12)*ticksPerLightning/2)
		if 0 <= age && age < lightningTicks && !s.options.Steady {
			size, east, south := view.Rules.Sea.Size(), 0.1+0.8*noise(bolt, 1, 12), 0.3+0.4*noise(bolt, 2, 12)
			w.flash = 1 - float64(age)/lightningTicks
			w.strike = physics.Vec{X: size.X * east, Y: size.Y * south}
		}
	}
	if !s.look.slick {
		w.whitecaps = w.rain
	}
	return w
}
