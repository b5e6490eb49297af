package render

import (
	"image"
	"math"

	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/render/grid"
)

// Each patch of water has one wave, on a clock of its own, so that only a few
// cells change from one frame to the next.
const (
	patchWidth, patchHeight = 15, 8 // pixels
	ticksPerWaveStage       = 32
	waveStages              = 9 // the last few are flat water
)

// drawWater covers the whole grid: margins, and on the sea long, still swells.
func (c *canvas) drawWater() {
	c.grid.Fill(0, 0, c.columns, c.rows, grid.Halves(c.panel, c.panel))
	for y := c.sea.Min.Y; y < c.sea.Max.Y; y += pixelsPerRow {
		for x := c.sea.Min.X; x < c.sea.Max.X; x++ {
			cell := grid.Halves(c.deep, c.deep)
			if c.pixels {
				cell = grid.Halves(c.swell(x, y), c.swell(x, y+1))
			} else if noise(x/2, y, 0) < 0.06 {
				cell.Glyph, cell.Fg = "~", c.wave
			}
			c.grid.Set(x, y/pixelsPerRow, cell)
		}
	}
	if c.framed && c.pixels {
		for p := range c.rim {
			c.plot(p, c.wave)
		}
	}
}

// swell streaks the water with two shades, like rows of uneven bricks, and lays the look's sun or oil on it.
func (c *canvas) swell(x, y int) grid.Color {
	const streak = 9 // pixels
	if c.look.slick {
		at := c.place(image.Pt(x, y))
		depth := math.Sin(at.X/11+2*math.Sin(at.Y/7)) + math.Sin(at.Y/5+1.5*math.Sin(at.X/13))
		isOil := depth >= 1.4 || depth >= 0.1 && y%2 == 0 // mostly in streaks, so that it is not taken for land
		switch {
		case isOil && depth < 0.35: // where it is thin, it shines
			return c.wave
		case isOil:
			return c.sheen
		}
	}
	if c.look.sun > 0 {
		const glint = 3 // pixels
		// Each row's glints start somewhere else, or they would line up in columns.
		along := x + y*y*3
		start := x - along%glint
		aside := float64(start-c.sea.Min.X)/float64(c.sea.Dx()) - c.look.sun
		if y%2 == 0 && noise(along/glint, y, 13) < 0.6-4*math.Abs(aside) {
			return c.sheen
		}
	}
	if noise((x+y*y*5)/streak, y, 0) < 0.35 {
		return c.deep
	}
	return c.water
}

func (c *canvas) drawWaves() {
	if c.look.slick {
		return
	}
	for y := c.sea.Min.Y; y < c.sea.Max.Y; y += patchHeight {
		for x := c.sea.Min.X; x < c.sea.Max.X; x += patchWidth {
			const lifetime = waveStages * ticksPerWaveStage
			clock := int(c.view.Tick) + int(noise(x, y, 0)*lifetime)
			life := clock / lifetime
			at := image.Pt(x+int(noise(x, y, 2*life+1)*patchWidth), y+int(noise(x, y, 2*life+2)*patchHeight))
			c.drawWave(at, clock%lifetime/ticksPerWaveStage, noise(x, y, -life) < c.weather.whitecaps)
		}
	}
}

// drawWave shows a crest that rises, rolls east and falls. A whitecap breaks at its height.
func (c *canvas) drawWave(at image.Point, stage int, whitecap bool) {
	length := [waveStages]int{1, 2, 4, 4, 3, 1}[stage]
	if !c.pixels {
		for i := range length / 2 {
			c.onWater(at.Add(image.Pt(stage/2+i, 0)), c.wave, "~")
		}
		return
	}
	for i := range length {
		rise, color := 0, c.wave
		if length == 4 && 0 < i && i < 3 {
			rise = 1
		}
		if whitecap && (rise > 0 || length == 3 && i > 0) {
			color = c.foam
		}
		c.onWater(at.Add(image.Pt(stage/2+i, -rise)), color, "")
	}
}

// drawRain slants streaks down the sea, each on a clock of its own. They are
// few and dim, and no more in a large window, as every one costs bytes.
func (c *canvas) drawRain() {
	const mostDrops, pixelsPerDrop, ticksPerStep, steps = 20, 260, 8, 3
	if !c.pixels {
		return
	}
	size, length := c.view.Rules.Sea.Size(), max(round(4*c.zoom()), 3)
	for drop := range int(c.weather.rain * float64(min(mostDrops, c.sea.Dx()*c.sea.Dy()/pixelsPerDrop))) {
		clock := (int(c.view.Tick) + 7*drop) / ticksPerStep
		fall := clock / steps
		start := c.pixel(physics.Vec{X: size.X * noise(drop, fall, 14), Y: size.Y * noise(drop, fall, 15)})
		for i := range length {
			down := clock%steps*2 + i - steps
			c.onWater(start.Add(image.Pt(-(down+steps)/2, down)), c.wave, "")
		}
	}
}

// drawLightning zigzags from the top of the sea to where it strikes.
func (c *canvas) drawLightning() {
	const legs = 6
	if c.weather.flash == 0 || !c.pixels {
		return
	}
	strike := c.pixel(c.weather.strike)
	from := strike
	for leg := 1; leg <= legs; leg++ {
		aside := (float64(leg%2)*4 + 4*noise(leg, strike.X, 16) + float64(leg)) * c.zoom()
		to := image.Pt(strike.X+round(aside), strike.Y-(strike.Y-c.sea.Min.Y)*leg/legs)
		for p := range segment(from, to) {
			c.onWater(p, c.ice[2], "")
		}
		from = to
	}
}
