package render

import (
	"image"

	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/render/art"
	"github.com/castaways/castaways/render/grid"
)

const (
	crestsAcross, crestsDown = 6, 4
	ticksPerCrest            = 128
	ticksPerBreaker          = 160
	ticksPerRaindrop         = 40
	maxSurfs                 = 24 // further reefs have a still shore

	gulls, ticksPerLap, ticksPerFlap = 2, 1100, 10

	boatLight, shipLight = 9, 17 // units that a lamp reaches in the dark
)

// placeWater is the same for every seed, so that rounds and replays share its image.
func (k *collage) placeWater() {
	water := art.Water{
		Cells: k.cells, Deep: k.calm.Blend(0x020824, 0.62), Open: k.openWater(),
		Shoal: k.shallow.Blend(k.foam, 0.3).Blend(0x30d0e8, 0.4*(1-k.darkness())),
		Glint: k.look.glint, Sheen: 0.25, Sun: 0.15,
		Rough: k.look.rough > 0, Oily: k.look.slick, Flat: k.options.isPlain(),
	}
	if k.look.sun > 0 {
		water.Sheen, water.Sun = 1-0.35*k.darkness()*k.darkness(), k.look.sun
	}
	k.window.Place(water, 0, 0)
}

func (k *collage) openWater() grid.Color {
	if k.options.isPlain() {
		return k.ink
	}
	return k.calm.Blend(k.shallow, 0.2*(1-k.darkness()))
}

// placeWaves gives each patch of the sea one crest, on a clock of its own.
func (k *collage) placeWaves() {
	if k.look.slick || k.options.isPlain() {
		return
	}
	across, down := min(crestsAcross, k.cells.X/12), min(crestsDown, k.cells.Y/4)
	for patch := range grid.Points(image.Rect(0, 0, across, down)) {
		clock := float64(k.view.Tick)/ticksPerCrest + noise(patch.X, patch.Y, 0)
		chance := func(salt int) float64 { return noise(patch.X+crestsAcross*patch.Y, int(clock), salt) }
		wave := art.Wave{
			Stage: k.stage, Kind: int(chance(1) * art.WaveKinds), Frame: frame(clock),
			Whitecap: chance(2) < k.weather.whitecaps,
		}
		k.window.Place(wave,
			(float64(patch.X)+chance(3))*float64(k.cells.X)/float64(across),
			(float64(patch.Y)+chance(4))*float64(k.cells.Y)/float64(down))
	}
}

func (k *collage) placeIslands() {
	if len(k.view.Reefs) == 0 {
		return
	}
	var packed []byte
	for i, reef := range k.view.Reefs {
		packed = art.AppendReef(packed, reef.Centre, reef.Radius)
		if i < maxSurfs && k.isSmall(reef.Radius) && k.weather.fog == 0 {
			clock := float64(k.view.Tick)/ticksPerBreaker + noise(i, 0, 2)
			k.put(art.Surf{Stage: k.stage, Radius: float64(round(reef.Radius)), Frame: frame(clock)}, reef.Centre)
		}
	}
	shallow := k.shallow.Blend(0x48f0dc, 0.5-0.4*k.darkness())
	k.put(art.Islands{Stage: k.stage, Cells: k.cells, Reefs: art.Reefs(packed), Shallow: shallow}, physics.Vec{})
}

// isSmall reports whether a circle is hardly taller than the sea. A larger ornament is not worth its image.
func (k *collage) isSmall(radius float64) bool {
	return 2*radius*k.stage.Scale.Y <= 1.1*float64(k.cells.Y)
}

// placeFog lays the fog under all that is solid, and clears it round each boat.
// The scene has left out whoever it hides.
func (k *collage) placeFog() {
	reach := k.view.Rules.Gale.LanternRange
	if k.weather.fog < 0.4 || !k.isSmall(reach) {
		return
	}
	k.tile(art.Fog{Color: k.fogColor(), Thick: true})
	for _, boat := range k.view.Boats {
		if !boat.Out {
			k.put(art.Clearing{Stage: k.stage, Radius: reach, Water: k.openWater()}, boat.Position)
		}
	}
}

func (k *collage) fogColor() grid.Color { return k.fog[0].Blend(k.calm, 0.55*k.darkness()) }

// placeLights calms the water where boats unload, and lights it round the lamps in the dark.
func (k *collage) placeLights() {
	if k.zone.Radius > 0 && k.isSmall(k.zone.Radius) {
		color := k.shallow.Blend(k.stage.Foam, 0.35)
		k.put(art.Calm{Stage: k.stage, Radius: k.zone.Radius, Color: color}, k.zone.Centre)
	}
	if !k.areLampsLit() {
		return
	}
	if k.view.Ship.Radius > 0 && k.isSmall(shipLight) {
		k.put(art.Glow{Stage: k.stage, Radius: shipLight}, k.view.Ship.Centre)
	}
	for _, v := range k.vessels() {
		if !v.ghost && k.isSmall(boatLight) {
			k.put(art.Glow{Stage: k.stage, Radius: boatLight}, v.Position)
		}
	}
}

func (k *collage) areLampsLit() bool {
	return !k.options.isPlain() && (k.darkness() >= 0.5 || k.weather.foggy)
}

// placeMist veils what looms in the fog, but lies under the boats and the swimmers whom they light.
func (k *collage) placeMist() {
	if k.weather.fog > 0 && !k.options.isPlain() {
		k.tile(art.Fog{Color: k.fogColor()})
	}
}

// placeSky places what is over everything but the words: rain and lightning.
func (k *collage) placeSky() {
	if k.weather.rain >= 0.5 {
		k.tile(art.Rain{Color: k.stage.Foam, Frame: frame(float64(k.view.Tick) / ticksPerRaindrop)})
	}
	if k.weather.flash > 0 {
		k.tile(art.Flash{Opacity: 0.12 * float64(1+round(k.weather.flash))})
		k.put(art.Lightning{}, k.weather.strike)
	}
}

// placeGulls lets a few wheel round the ship in fair weather by day. They hide no boat or swimmer.
func (k *collage) placeGulls() {
	fair := k.weather.rain == 0 && !k.areLampsLit() && !k.options.isPlain()
	if !fair || k.view.Ship.Radius <= 0 || k.cells.Y < art.TileRows {
		return
	}
	for gull := range gulls {
		lap := float64(k.view.Tick)/float64(ticksPerLap+300*gull) + 0.4*float64(gull)
		out := bearing(lap).Scale(k.view.Ship.Radius * float64(3+gull))
		flap := int(k.view.Tick) / ticksPerFlap % (12 + gull)
		turn := art.Toward(k.onScreen(out.Right()), art.Turns/4)
		k.put(art.Gull{Stage: k.stage, Turn: turn, Flapping: flap < 6 && flap%2 == 0}, k.view.Ship.Centre.Add(out))
	}
}

// tile covers the sea with copies of an image.
func (k *collage) tile(picture grid.Image) {
	for y := 0; y < k.cells.Y; y += art.TileRows {
		for x := 0; x < k.cells.X; x += art.TileColumns {
			k.window.Place(picture, float64(x), float64(y))
		}
	}
}
