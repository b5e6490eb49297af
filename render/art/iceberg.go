package art

import (
	"image"
)

// Iceberg is a floe with peaks, above the glow of what is under water.
type Iceberg struct {
	Stage
	Radius float64
}

// Paint implements [grid.Image].
func (b Iceberg) Paint(cell image.Point) *image.RGBA {
	p := b.onSea(cell, b.Radius, 1.6).floodlit()
	rim := func(corners, seed int, least, most float64) shape {
		return trace(corners, func(t float64) vec { return polar(lerp(least, most, chance(int(t*99)%99, seed)), t) })
	}
	p.fill(paint(0x6fe0f5).thin(0.16), rim(9, 1, 1.3, 1.5).moved(0, 0.08))
	p.fill(paint(0x8feaff).thin(0.3), rim(11, 2, 1.12, 1.28).moved(0, 0.05))
	floe := rim(10, 3, 0.99, 1.08)
	p.shining().fill(paint(b.Foam).thin(0.55), floe.outline(0.1))
	p.model(paint(0x3c9ad6), floe)
	p.model(paint(0xe2f6ff), floe.scaled(0.98, 0.88).moved(0, -0.13))
	for i, peak := range [...]circle{{xy(0.38, -0.25), 0.42}, {xy(-0.2, -0.02), 0.62}, {xy(0.36, 0.4), 0.3}} {
		p := p.at(peak.centre).zoomed(peak.radius)
		p.cast(0.22).fill(paint(0x5d9fd6).thin(0.45), oval(0, 0, 0.95, 0.8))
		crag(p, i+40, 1.2, paint(0x2f78c8), paint(0xa5dcf8), white)
	}
	return p.done()
}
