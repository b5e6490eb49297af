package sim

import (
	"cmp"
	"slices"

	"github.com/castaways/castaways/physics"
)

// Iceberg is a heavy disc that herds passengers and holes boats.
type Iceberg struct {
	Circle
	Velocity physics.Vec
}

type iceberg struct {
	body  physics.ID
	speed float64 // units/s, which it regains after a bounce
	melts Tick
}

// settleIcebergs starts the western iceberg at the north or south edge, bound across the sea.
func (w *World) settleIcebergs(h *Happening) {
	size, rules, chance := w.rules.Sea.Size(), &w.rules.Gale, &w.chance.happenings
	across := w.northOrSouth()
	position := size.Scale(0.5).Sub(across.Scale(max(float64(size.Y/2)-rules.IcebergRadius-1, 0)))
	position.X = size.X * chance.between(0.15, 0.38)
	across.X = chance.between(-0.5, 0.5)
	h.Position = cmp.Or(h.Position, position)
	h.Velocity = cmp.Or(h.Velocity, across.Unit().Scale(rules.IcebergSpeed))
}

// launchIcebergs sets a mirrored pair adrift, as far as they find room.
func (w *World) launchIcebergs(h *Happening) {
	mirrored := physics.Vec{X: w.rules.Sea.Size().X - h.Position.X, Y: h.Position.Y}
	w.launchIceberg(h.Position, h.Velocity, h.End, Starboard)
	w.launchIceberg(mirrored, physics.Vec{X: -h.Velocity.X, Y: h.Velocity.Y}, h.End, Port)
}

func (w *World) launchIceberg(near, velocity physics.Vec, melts Tick, sense Turn) {
	rules := &w.rules.Gale
	// One that only just fitted would rattle between its neighbours.
	position, ok := w.nearestFreeWater(near, rules.IcebergRadius+w.rules.Passengers.Radius, sense)
	if !ok {
		return
	}
	body := w.addBody(physics.Body{
		Position: position, Velocity: velocity, Radius: rules.IcebergRadius, Mass: rules.IcebergMass,
	})
	w.icebergs = append(w.icebergs, iceberg{body: body, speed: velocity.Len(), melts: melts})
}

// maxIcebergSpeed, in units/s, bounds what icebergs gain in icy weather.
const maxIcebergSpeed = 30

// driveIcebergs melts those whose time is up, and once a second brings the rest back to speed.
func (w *World) driveIcebergs() {
	w.icebergs = slices.DeleteFunc(w.icebergs, func(berg iceberg) bool {
		if w.tick >= berg.melts {
			w.space.Remove(berg.body)
		}
		return w.tick >= berg.melts
	})
	if w.tick%TicksPerSecond != 0 {
		return
	}
	gain := 0.0
	if w.traits.Weather == Icy {
		gain = w.rules.Survival.IceGainPerMinute * w.tick.Seconds() / 60
	}
	for _, berg := range w.icebergs {
		_, velocity := w.space.Motion(berg.body)
		w.space.SetVelocity(berg.body, velocity.Unit().Scale(min(berg.speed+gain, maxIcebergSpeed)))
	}
}

// strikeIceberg is a crash if it is hard enough. Unlike a reef, ice holds nobody fast.
func (w *World) strikeIceberg(b *boat, speed float64) {
	if speed >= w.rules.Hazards.CrashSpeed && w.tick >= b.crashesAgain {
		b.crashesAgain = w.after(w.rules.Hazards.RefloatSeconds)
		w.crash(b)
	}
}

func (w *World) isIceberg(body physics.ID) bool {
	return slices.ContainsFunc(w.icebergs, func(berg iceberg) bool { return berg.body == body })
}

func (w *World) viewIceberg(berg iceberg) Iceberg {
	position, velocity := w.space.Motion(berg.body)
	return Iceberg{Circle{position, w.rules.Gale.IcebergRadius}, velocity}
}
