package art

import (
	"cmp"
	"image"
	"slices"

	"github.com/castaways/castaways/render/grid"
)

// Faces is how many different passengers there are. One more face is the Captain's.
const (
	Faces   = 8
	Captain = Faces
)

// face is how one of them looks.
type face struct {
	skin, hair        grid.Color
	long, bun, capped bool
}

var faces = [Faces + 1]face{
	{skin: 0xffd3ae, hair: 0x6b3d1e},
	{skin: 0xb0744c, hair: 0x1d1618, bun: true},
	{skin: 0xffdcc4, hair: 0xf2c94c, long: true},
	{skin: 0xdfa674, hair: 0x241c22},
	{skin: 0xffd0b5, hair: 0xc4491d, bun: true},
	{skin: 0xc98b5c, hair: 0x2a1a14},
	{skin: 0xf3c49c, hair: 0xe4e4ea},
	{skin: 0xe8b587, hair: 0x3a2218, long: true},
	Captain: {skin: 0xf3c49c, hair: 0xe4e4ea, capped: true},
}

// head paints a head of radius 1.
func (f face) head(p pen) {
	hair := paint(f.hair)
	if f.long {
		p.fill(hair.darker(0.15), box(-1.2, -0.8, 1.2, 1.1, 0.6))
	}
	if f.bun {
		p.model(hair, disc(0.15, -1.2, 0.5))
	}
	p.fill(paint(f.skin).darker(0.6), disc(0, 0, 1.12))
	p.fill(paint(f.skin), disc(0, 0, 1))
	p.model(hair, append(arc(1.1, -0.27, 0.27), poly(0.7, -0.2, 0.3, -0.5, -0.3, -0.3, -0.75, -0.25)...))
	if p.size() >= 3 {
		p.fill(navy, oval(-0.38, 0.18, 0.14, 0.19), oval(0.38, 0.18, 0.14, 0.19))
	}
	if p.size() >= 6 {
		p.fill(paint(0x9c3a32), oval(0, 0.62, 0.2, 0.12))
	}
	if f.capped {
		peakedCap(p)
	}
}

// seated paints somebody in a vest from the waist up, about 1 in radius.
func (f face) seated(p pen, vest ink) {
	p.fill(vest.darker(0.75), oval(0.03, 0.3, 1.08, 0.88))
	p.shining().fill(vest, oval(0, 0.25, 0.92, 0.72))
	f.head(p.at(xy(0, -0.38)).zoomed(0.6))
}

// seat paints people of a size in life vests, the nearest last.
func seat(p pen, seats shape, size float64) {
	order := make([]int, len(seats))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(p.pixel(seats[a]).Y, p.pixel(seats[b]).Y) })
	for _, i := range order {
		faces[i%Faces].seated(p.at(seats[i]).level().zoomed(size), orange)
	}
}

// peakedCap crowns a head of radius 1 as the captain's.
func peakedCap(p pen) {
	p.fill(cream, poly(-0.9, 0.45, 0, 0.6, 0.9, 0.45, 0.55, 1.25, 0, 1.45, -0.55, 1.25).rounded())
	p.edged(white, 0.1, oval(0, -0.85, 1.35, 0.62))
	p.fill(navy, box(-1.05, -0.58, 1.05, -0.12, 0.2))
	p.fill(gold, disc(0, -0.62, 0.27))
}

// Swimmer is somebody in the water, in a lifebuoy.
type Swimmer struct {
	Stage
	Face    int
	Pose    Pose
	Spilled bool // pale, as nobody can pick them up yet
}

// Pose is what a swimmer does with their arms.
type Pose int

// The poses. Each of a pair follows the other.
const (
	Treading Pose = iota
	Paddling
	WavingIn
	WavingOut
)

// Paint implements [grid.Image].
func (s Swimmer) Paint(cell image.Point) *image.RGBA {
	p, who, ring := s.figure(cell, 2.8).floodlit(), faces[s.Face], orange
	switch {
	case s.Face == Captain:
		p, ring = p.zoomed(1.3), gold
	case s.Spilled:
		ring = paint(0xa9c4d6)
	}
	swell, foam, skin := float64(s.Pose%2), paint(s.Foam), paint(who.skin)
	p.fill(shadow.thin(0.25), oval(0.2, 0.6, 1.1, 0.75))
	p.fill(foam.thin(0.16), oval(0, 0.25, 1.4, 0.98))
	ripple := p.at(xy(0, 0.28)).scaled(1, 0.7)
	ripple = ripple.zoomed(1.42 + 0.2*swell)
	ripple.fill(foam.thin(0.6-0.25*swell), arc(1, 0.12, 0.47).brush(0.12), arc(1, 0.53, 0.88).brush(0.12))

	buoy := p.at(xy(0, 0.15+0.06*swell)).scaled(1, 0.76).shining()
	buoy.fill(ring.darker(0.4), disc(0, 0.16, 1.1))
	buoy.fill(ring.lighter(0.08), disc(0, 0, 1.08))
	for i := range 4 {
		turn := 0.125 + float64(i)/4
		buoy.fill(white, append(arc(1.08, turn-0.022, turn+0.022), xy(0, 0)))
	}
	buoy.fill(ring.darker(0.55), disc(0, -0.12, 0.5))
	arm := func(points ...float64) {
		p.fill(skin.darker(0.55).thin(0.6), line(0.34, points...))
		p.fill(skin, line(0.25, points...), disc(points[4], points[5], 0.18))
	}
	side := float64(s.Face%2*2 - 1)
	arm(-side*0.35, -0.1, -side*0.8, -0.12, -side*(1.15+0.12*swell), 0.12-0.2*swell)
	if s.Pose >= WavingIn {
		arm(side*0.35, -0.05, side*0.85, -0.55, side*(0.8+0.5*swell), -1.35+0.2*swell)
	} else {
		arm(side*0.35, -0.1, side*0.8, -0.12, side*(1.27-0.12*swell), -0.08+0.2*swell)
	}
	who.head(p.at(xy(0, -0.46+0.1*swell)).zoomed(0.54))
	return p.done()
}

// Person is somebody out of the water.
type Person struct {
	Stage
	Radius float64
	Face   int
}

// Paint implements [grid.Image].
func (s Person) Paint(cell image.Point) *image.RGBA {
	p := s.upright(cell, s.Radius, 3).raised(freeboard / SeatRadius).floodlit()
	if s.Face == Captain {
		faces[Captain].seated(p.zoomed(1.35), gold)
	} else {
		faces[s.Face].seated(p, orange)
	}
	return p.done()
}

// Raft is a round life raft, with up to [RaftSeats] people to be seen in it.
type Raft struct {
	Stage
	Radius float64
	People int
}

// RaftSeats is the most people that a raft shows.
const RaftSeats = 12

// Paint implements [grid.Image].
func (r Raft) Paint(cell image.Point) *image.RGBA {
	p := r.onSea(cell, r.Radius, 1.5).floodlit()
	p.cast(0.14).soft(shadow.thin(0.45), 0.12, disc(0, 0, 1))
	p.shining().fill(paint(r.Foam).thin(0.6), arc(1.12, 0.1, 0.45).brush(0.08), arc(1.12, 0.52, 0.95).brush(0.08))
	p.edged(orange.darker(0.2), 0.03, disc(0, 0, 0.98))
	p.model(orange, oval(0, -0.05, 0.97, 0.92))
	p.fill(white.thin(0.55), arc(0.85, 0.72, 1).moved(0, -0.03).brush(0.08))
	for i := range 6 {
		p.at(xy(0, -0.04)).turned(float64(i)/6+0.08).fill(cream, box(-0.06, -0.93, 0.06, -0.7, 0.02))
	}
	p.fill(paint(0x40282a), oval(0, -0.04, 0.7, 0.66))
	seats := make(shape, r.People)
	for i := range seats {
		seats[i] = polar(0.44, float64(i)/float64(r.People))
	}
	seat(p, seats, 0.27)
	return p.done()
}
