package render

import (
	"image"
	"math"

	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/render/grid"
)

const arrowsApart = 16 // pixels, between the arrows of a current

// drawMark draws any shape in cells. None but the ribbon covers anything solid.
func (c *canvas) drawMark(m mark) {
	switch m.shape {
	case ring:
		m.at = c.place(c.project(m.at)) // for an even ring
		m.count = 4 * max(round(1.6*m.radius*c.zoom()*min(2.2*(1-m.fade), 1)), 2)
		if !c.pixels && m.fade > 0 {
			m.count /= 3
		}
		c.drawDots(m)
	case dots:
		c.drawDots(m)
	case line, dashes:
		c.drawLine(m)
	case arrow:
		c.drawArrow(c.project(m.at), max(math.Round(m.radius*c.zoom()), 2), m)
	case arrows:
		c.drawArrows(m)
	case wake:
		c.drawWake(m)
	case star:
		c.drawStar(m)
	case splinters:
		c.drawSplinters(m)
	case flotsam:
		c.drawFlotsam(m)
	case hoisted:
		c.speck(c.pixel(m.at), m.color, m.glyph)
		c.speck(c.pixel(m.at).Add(image.Pt(0, -1)), c.skins[0], "")
	case border:
		c.drawBorder(m)
	case ribbon:
		c.drawRibbon(m)
	}
}

func (c *canvas) drawDots(m mark) {
	for i := range m.count {
		spoke := bearing((float64(i) + m.phase) / float64(m.count))
		c.onWater(c.project(m.at.Add(spoke.Scale(m.radius))), m.color, m.glyph)
	}
}

func (c *canvas) drawLine(m mark) {
	const period = 4 // pixels, of a dash and its gap
	// The far edges of the sea lie just outside its last pixels.
	inward := func(place physics.Vec) image.Point { return c.project(place.Scale(1 - 1e-9)) }
	step := period - int(m.phase*period)
	for p := range segment(inward(m.at), inward(m.to)) {
		step++
		if m.shape == line || step%period < period/2 {
			c.onWater(p, m.color, m.glyph)
		}
	}
}

func (c *canvas) drawArrows(m mark) {
	shift := c.stretch(m.to.Scale(m.phase))
	const period = 2 * arrowsApart // as every other row is staggered
	start := c.sea.Min.Add(image.Pt(round(shift.X)%period-period, round(shift.Y)%period-period))
	for y := start.Y; y < c.sea.Max.Y+arrowsApart; y += arrowsApart {
		stagger := (y - start.Y) / arrowsApart % 2 * arrowsApart / 2
		for x := start.X + stagger + arrowsApart/4; x < c.sea.Max.X+arrowsApart; x += arrowsApart {
			c.drawArrow(image.Pt(x, y), 3, m)
		}
	}
}

// drawArrow draws a head of a length in pixels, or in text three glyphs that point its way.
func (c *canvas) drawArrow(tip image.Point, length float64, m mark) {
	if c.pixels {
		for _, wing := range [...]physics.Vec{m.to.Right(), m.to.Right().Scale(-1)} {
			for p := range segment(tip, toward(tip, wing.Sub(m.to).Scale(length))) {
				c.onWater(p, m.color, "")
			}
		}
	} else if m.glyph != "" {
		eighth := round(math.Atan2(m.to.X, -m.to.Y)/(math.Pi/4)) & 7
		glyph := nthGlyph(c.either("↑↗→↘↓↙←↖", `A/>\V/<\`), eighth)
		for aside := -1; aside <= 1; aside++ {
			c.onWater(tip.Add(image.Pt(aside, 0)), c.ice[1], glyph)
		}
	}
}

// drawWake decides each pixel's foam by its place on the grid, so that the foam stays behind as the boat pulls away.
func (c *canvas) drawWake(m mark) {
	back, length := m.to.Sub(m.at).Unit(), m.to.Sub(m.at).Len()
	along, across := back.Scale(1/length), back.Right().Scale(1/m.radius)
	area := c.around(m.at, m.radius/2).Union(c.around(m.to, 1.7*m.radius))
	corner, step := c.place(area.Min).Sub(m.at), physics.Vec{X: 1 / c.scale.X, Y: 1 / c.scale.Y}
	for p := range grid.Points(area) {
		offset := corner.Add(physics.Vec{X: float64(p.X-area.Min.X) * step.X, Y: float64(p.Y-area.Min.Y) * step.Y})
		faded, aside := offset.Dot(along), math.Abs(offset.Dot(across))
		spread := 0.4 + faded*1.3
		if faded < 0 || faded > 1 || aside > spread || !c.pixels && p.Y%pixelsPerRow == 1 {
			continue
		}
		// Foam is thickest along the two arms of the V.
		thickness := (1 - faded) * (0.4 + aside/spread)
		switch chance := noise(p.X, p.Y, 1); {
		case chance < thickness-0.4 && (!c.pixels || c.zoom() >= foamZoom):
			c.onWater(p, m.color, m.glyph)
		case chance < thickness:
			c.onWater(p, c.wave, c.either("·", "-"))
		}
	}
}

func (c *canvas) drawStar(m mark) {
	const rays = 8
	for p := range grid.Points(c.around(m.at, m.radius)) {
		offset := c.place(p).Sub(m.at)
		_, phase := math.Modf(math.Atan2(offset.Y, offset.X)/(2*math.Pi)*rays + rays)
		switch out := offset.Len() / (m.radius * (0.45 + 1.1*math.Abs(phase-0.5))); {
		case out < 0.75:
			c.onWater(p, m.color, "")
		case out < 1:
			c.onWater(p, c.alarm, m.glyph)
		}
	}
}

func (c *canvas) drawSplinters(m mark) {
	for i := range m.count {
		flight := bearing(float64(i) / float64(m.count)).Scale(m.radius * (0.6 + 0.4*noise(i, m.seed, 9)))
		at := c.project(m.at.Add(flight))
		c.onWater(at, m.color, "x")
		c.onWater(at.Add(image.Pt(i%2, 1-i%2)), c.brown, "")
	}
}

func (c *canvas) drawFlotsam(m mark) {
	for i := range 5 {
		bubble := bearing(noise(i, m.seed, 6)).Scale(m.radius * 2 * noise(i, m.seed, 7))
		c.onWater(c.project(m.at.Add(bubble)), c.foam, "o")
	}
	for _, plank := range [...]image.Point{{-3, -1}, {-2, -1}, {0, 2}, {1, 2}, {2, -2}, {3, -1}, {0, 0}} {
		c.speck(c.pixel(m.at).Add(plank), m.color, m.glyph)
	}
}

// rim yields the outermost pixels of the sea.
func (c *canvas) rim(yield func(image.Point) bool) {
	first, last := c.sea.Min, c.sea.Max.Sub(image.Pt(1, 1))
	corners := [...]image.Point{first, image.Pt(last.X, first.Y), last, image.Pt(first.X, last.Y), first}
	for side := range 4 {
		for p := range segment(corners[side], corners[side+1]) {
			if !yield(p) {
				return
			}
		}
	}
}

func (c *canvas) drawBorder(m mark) {
	for p := range c.rim {
		if ((p.X+p.Y)/4+int(m.phase))%2 == 0 {
			c.onWater(p, m.color, m.glyph)
		} else {
			c.onWater(p, c.vestAboard, "")
		}
	}
}

func (c *canvas) topRow() image.Rectangle {
	return grid.Rect(c.sea.Min.X, c.sea.Min.Y, c.sea.Dx(), pixelsPerRow)
}

func (c *canvas) drawRibbon(m mark) {
	for p := range grid.Points(c.topRow()) {
		switch {
		case !c.pixels:
			c.put(p, m.glyph, grid.Style{Fg: m.color})
		case (p.X+p.Y)%6 < 4:
			c.plot(p, m.color)
		default:
			c.plot(p, c.ink)
		}
	}
}
