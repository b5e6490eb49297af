package render

import (
	"image"
	"math"

	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

// Each patch of water has one wave, on a clock of its own, so that only a few
// cells change from one frame to the next.
const (
	patchWidth, patchHeight = 15, 8 // pixels
	ticksPerWaveStage       = 32
	waveStages              = 9 // the last few are flat water
)

const (
	wakeSeconds  = 0.9 // a wake reaches back to where the boat was this long ago
	minWakeSpeed = 1.5 // units/s
)

// drawWater covers the whole grid: margins, and on the sea long, still swells.
func (s *scene) drawWater() {
	s.grid.Fill(0, 0, s.columns, s.rows, grid.Halves(s.panel, s.panel))
	for y := s.sea.Min.Y; y < s.sea.Max.Y; y += pixelsPerRow {
		for x := s.sea.Min.X; x < s.sea.Max.X; x++ {
			cell := grid.Halves(s.deep, s.deep)
			if s.pixels {
				cell = grid.Halves(s.swell(x, y), s.swell(x, y+1))
			} else if noise(x/2, y, 0) < 0.06 {
				cell.Glyph, cell.Fg = "~", s.wave
			}
			s.grid.Set(x, y/pixelsPerRow, cell)
		}
	}
}

// swell streaks the water with two shades, like rows of uneven bricks.
func (s *scene) swell(x, y int) grid.Color {
	const streak = 9 // pixels
	if noise((x+y*y*5)/streak, y, 0) < 0.35 {
		return s.deep
	}
	return s.water
}

func (s *scene) drawWaves() {
	for y := s.sea.Min.Y; y < s.sea.Max.Y; y += patchHeight {
		for x := s.sea.Min.X; x < s.sea.Max.X; x += patchWidth {
			const lifetime = waveStages * ticksPerWaveStage
			clock := int(s.view.Tick) + int(noise(x, y, 0)*lifetime)
			life := clock / lifetime
			at := image.Pt(x+int(noise(x, y, 2*life+1)*patchWidth), y+int(noise(x, y, 2*life+2)*patchHeight))
			s.drawWave(at, clock%lifetime/ticksPerWaveStage)
		}
	}
}

// drawWave shows a crest that rises, rolls east and falls.
func (s *scene) drawWave(at image.Point, stage int) {
	length := [waveStages]int{1, 2, 4, 4, 3, 1}[stage]
	if !s.pixels {
		for i := range length / 2 {
			s.onWater(at.Add(image.Pt(stage/2+i, 0)), s.wave, "~")
		}
		return
	}
	for i := range length {
		rise := 0
		if length == 4 && 0 < i && i < 3 {
			rise = 1
		}
		s.onWater(at.Add(image.Pt(stage/2+i, -rise)), s.wave, "")
	}
}

// drawWake fans out foam behind a boat. Which pixels foam depends on where they
// are, so the foam seems to stay in the water as the boat pulls away.
func (s *scene) drawWake(boat sim.Boat) {
	speed := boat.Velocity.Len()
	if boat.State == sim.Sunk || speed < minWakeSpeed {
		return
	}
	radius, back := s.view.Rules.Boat.Radius, boat.Velocity.Unit().Scale(-1)
	length := radius + speed*wakeSeconds
	for p := range grid.Points(s.around(boat.Position.Add(back.Scale(length/2)), length/2+radius)) {
		offset := s.place(p).Sub(boat.Position)
		faded, aside := offset.Dot(back)/length, math.Abs(offset.Dot(back.Right()))/radius
		spread := 0.4 + faded*1.3
		if faded < 0 || faded > 1 || aside > spread || !s.pixels && p.Y%pixelsPerRow == 1 {
			continue
		}
		// Foam is thickest along the two arms of the V.
		thickness := (1 - faded) * (0.4 + aside/spread)
		switch chance := noise(p.X, p.Y, 1); {
		case chance < thickness-0.4:
			s.onWater(p, s.foam, "~")
		case chance < thickness+0.15:
			s.onWater(p, s.wave, s.either("·", "-"))
		}
	}
}
