package render

import (
	"cmp"
	"math"
	"slices"

	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/render/art"
	"github.com/castaways/castaways/sim"
)

const (
	ticksPerPaddle = 26
	paddlesPerWave = 12
	wavingPaddles  = 4 // of each paddlesPerWave, in which a swimmer waves
	ticksPerSmoke  = 192
	smokePuffs     = 4
)

// moor puts each vessel where its hull is drawn: wholly on the sea, and touching only what its disc touches.
func (k *collage) moor() {
	size := k.view.Rules.Sea.Size()
	for i := range k.vessels() {
		v := &k.fleet[i]
		v.radius = max(v.radius, min(k.figureSize(), 2)) // or nobody could tell its heading
		f := figure{vessel: *v, ahead: k.stretch(keel(&v.Boat)).Unit(), size: v.radius * k.zoom() * art.Bow / bowLength}
		at := v.Position.Add(k.standOff(&f))
		reach := func(x, y float64) float64 { return f.reach(physics.Vec{X: x, Y: y}) }
		v.Position.X = clamp(at.X, reach(-1, 0)/k.scale.X, size.X-reach(1, 0)/k.scale.X)
		v.Position.Y = clamp(at.Y, reach(0, -1)/k.scale.Y, size.Y-reach(0, 1)/k.scale.Y)
	}
}

// keel returns the way that a hull is seen to point, as it swings round to its heading.
func keel(boat *sim.Boat) physics.Vec {
	return bearing((float64(boat.Heading) + boat.Swing) / sim.Headings)
}

func (k *collage) placeBoats() {
	for _, v := range k.vessels() {
		boat := art.Boat{Stage: k.stage, Radius: v.radius, Turn: art.Toward(k.onScreen(keel(&v.Boat)), art.Turns)}
		rough := boat // for the layers that may be a little askew, and so need only half as many images
		rough.Turn -= rough.Turn % 2
		if v.ghost {
			k.put(art.Ghost{Boat: rough, Color: v.color}, v.Position)
			continue
		}
		trim := art.Trim{Boat: boat, Color: v.color}
		if k.numbered {
			trim.Number = v.player.Number()
		}
		if v.Anchored {
			k.put(art.Anchor{Stage: k.stage, Radius: v.radius}, v.at(-3, 0))
		}
		if v.Safe {
			k.put(art.Shield{Boat: rough}, v.Position)
		}
		k.put(art.Hull{Boat: boat}, v.Position)
		k.put(trim, v.Position)
		if v.damage > 0 {
			k.put(art.Damage{Boat: rough, Severe: v.damage > 0.5}, v.Position)
		}
		k.placeOars(&v, boat)
		k.placeLoad(&v, boat)
	}
}

// aboard returns the place of a spot on a boat, which is given in radii to starboard and astern.
func (k *collage) aboard(v *vessel, boat art.Boat, spot physics.Vec) physics.Vec {
	ahead := bearing(float64(boat.Turn) / art.Turns)
	offset := k.unstretched(ahead.Right().Scale(spot.X).Sub(ahead.Scale(spot.Y)).Scale(v.radius))
	// In whole pixels, so that the layers of a boat never slip against each other.
	offset = physics.Vec{X: math.Round(offset.X*k.unit.X) / k.unit.X, Y: math.Round(offset.Y*k.unit.Y) / k.unit.Y}
	return v.Position.Add(offset)
}

// placeOars sweeps the blades aft through the water and forward through the air, or the reverse when rowing back.
func (k *collage) placeOars(v *vessel, boat art.Boat) {
	const square, swing = art.Turns/4 + 1, 5.4 // in Turns: from the bow to the middle of a stroke, and to its ends
	sweep := square - art.Turn(round(swing*float64(v.Oars)*math.Cos(2*math.Pi*v.stroke)))
	for _, side := range [...]art.Turn{-1, 1} {
		oar, rowlock := art.Oar{Boat: boat, Pulling: v.Oars != sim.Rest && v.stroke < 0.5}, art.Rowlock()
		oar.Turn, rowlock.X = (boat.Turn+side*sweep+art.Turns)%art.Turns, float64(side)*rowlock.X
		k.put(oar, k.aboard(v, boat, rowlock))
	}
}

// placeLoad seats everybody, or as large a share of the seats as is taken if the boat has more.
func (k *collage) placeLoad(v *vessel, boat art.Boat) {
	type sitter struct {
		at   physics.Vec
		face int
	}
	sitters := make([]sitter, 0, art.Seats)
	for seat := range min(v.Aboard, int(math.Ceil(v.load*art.Seats-1e-9))) {
		at := k.aboard(v, boat, art.Seat(seat))
		sitters = append(sitters, sitter{at, (seat + 3*int(v.player)) % art.Faces})
	}
	if v.Captain && len(sitters) > 0 {
		sitters[len(sitters)-1].face = art.Captain
	}
	slices.SortStableFunc(sitters, func(a, b sitter) int { return cmp.Compare(a.at.Y, b.at.Y) })
	for _, s := range sitters {
		k.put(art.Person{Stage: k.stage, Radius: art.SeatRadius * v.radius, Face: s.face}, s.at)
	}
}

func (k *collage) placeSwimmers() {
	for swimmer := range k.swimmers {
		id := int(uint16(swimmer.ID))
		beat := (int(k.view.Tick) + 37*id) / ticksPerPaddle
		poses := [2]art.Pose{art.Treading, art.Paddling}
		if beat%paddlesPerWave < wavingPaddles || swimmer.Captain || swimmer.Spilled {
			poses = [2]art.Pose{art.WavingIn, art.WavingOut}
		}
		picture := art.Swimmer{Stage: k.stage, Face: id % art.Faces, Pose: poses[beat%2], Spilled: swimmer.Spilled}
		if swimmer.Captain {
			picture.Face = art.Captain
		}
		swimmer.Position.Y = max(swimmer.Position.Y, 0.8*k.figureSize()) // or the edge would cut off the head
		k.put(picture, swimmer.Position)
	}
}

// placeFloes places the icebergs and the rafts.
func (k *collage) placeFloes() {
	for _, iceberg := range k.view.Icebergs {
		k.put(art.Iceberg{Stage: k.stage, Radius: iceberg.Radius}, iceberg.Centre)
	}
	for _, raft := range k.view.Rafts {
		people := min(k.peopleOn(raft), art.RaftSeats)
		k.put(art.Raft{Stage: k.stage, Radius: raft.Radius, People: people}, raft.Centre)
	}
}

func (k *collage) placeShip() {
	at := k.view.Ship.Centre
	if k.view.Ship.Radius <= 0 {
		return
	}
	ship := art.Ship{
		Stage: k.stage, Radius: k.view.Ship.Radius, Name: shipName, Lit: k.areLampsLit(),
		West: cmp.Or(k.view.ShipVelocity.X, at.X+1-k.view.Rules.Sea.Size().X/2) < 0, // at rest, as she came in
	}
	if k.isUnderWay() {
		for _, wheel := range [...]float64{-0.75, 0.8} {
			from := at.Add(physics.Vec{Y: wheel * ship.Radius})
			k.placeFroth(from, k.view.ShipVelocity.Unit().Scale(-1.8*ship.Radius), 0.4*ship.Radius)
		}
	}
	k.put(ship, at)
	// The first few are each seen to come aboard; later it takes more to fill a place.
	people := min(k.rescued, int(2.2*math.Sqrt(float64(k.rescued))), art.DeckPlaces)
	k.put(art.Crowd{Ship: ship, People: people}, at)
	for puff := range smokePuffs {
		age := wrap(float64(k.view.Tick)/ticksPerSmoke + float64(puff)/smokePuffs)
		drift := physics.Vec{X: -0.9 * age * age, Y: -0.1 - 0.55*age}.Scale(ship.Radius)
		smoke := art.Smoke{Stage: k.stage, Radius: 0.36 * ship.Radius, Frame: frame(age)}
		k.put(smoke, at.Add(ship.Funnel(puff)).Add(drift))
	}
}
