package render

import (
	"image"
	"slices"

	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

// bonusNames names the events that are worth more than a number.
var bonusNames = map[sim.EventKind]string{
	sim.FullLoad: "FULL LOAD", sim.CaptainSaved: "CAPTAIN SAVED", sim.LifeWon: "EXTRA LIFE",
}

// harmNames names the events that a boat suffers.
var harmNames = map[sim.EventKind]string{
	sim.Crashed: "CRASH", sim.Wrecked: "SUNK", sim.Rammed: "RAMMED", sim.Eliminated: "OUT",
}

// placeLabels puts into words what the players must not miss, for every style.
// The most urgent choose their places first, and what finds no clear place is left out.
func (c *canvas) placeLabels() {
	for _, f := range c.figures() {
		if !f.ghost {
			c.labels.reserve(c.outline(&f))
		}
	}
	if c.view.Ship.Radius > 0 {
		c.labels.reserve(c.around(c.view.Ship.Centre, c.view.Ship.Radius))
	}
	c.labelHappenings()
	for _, f := range c.figures() {
		c.labelBoat(&f)
	}
	c.labelWrecks()
	c.labelPlaces()
	if _, announced := c.coming(); announced {
		c.labels.reserve(c.topRow()) // the ribbon
	}
	for _, f := range c.figures() {
		if !f.ghost {
			c.labelPoints(&f)
		}
	}
}

// labelHappenings names what is coming and what runs, at the top of the sea.
func (c *canvas) labelHappenings() {
	announce := func(h happening) {
		var b lineBuilder
		c.addAnnouncement(&b, h)
		top, aside := image.Pt((c.sea.Min.X+c.sea.Max.X)/2, c.sea.Min.Y), image.Pt(b.width()+2, 0)
		below, bottom := top.Add(image.Pt(0, pixelsPerRow)), image.Pt(top.X, c.sea.Max.Y-1)
		c.placeLabel(b.line(), steady, top, top.Add(aside), top.Sub(aside), below, bottom)
	}
	if next, announced := c.coming(); announced {
		announce(next)
	}
	for i, h := range c.happenings {
		if c.isNamed(i, h) {
			announce(h)
		}
	}
}

// labelBoat says the most urgent thing about a boat, if any. It keeps astern, out of the boat's way.
func (c *canvas) labelBoat(f *figure) {
	var b lineBuilder
	astern := f.ahead.Y < 0
	if f.ghost {
		b.add(c.plain(f.color), c.translate("ghost"), " ")
		b.addNumber(c.bright(f.color), f.Score)
		c.placeBeside(c.outline(f), astern, needed, b.line())
		return
	}
	phrase, color := c.condition(&f.vessel)
	blow, struck := c.lastBlow(f.player)
	if !c.pixels {
		c.addTag(&b, &f.vessel)
	} else if f.crowded && (struck || phrase != "") {
		b.addNumber(c.label(f.color), f.player.Number()) // whose it is
	}
	if struck {
		c.addBlow(&b, blow)
	} else if phrase != "" {
		c.addSign(&b, phrase, color)
	}
	if lastPlank := f.Hull == 1 && !f.crowded; f.damage > 0 && (!c.pixels || lastPlank || blow.Kind == sim.Crashed) {
		c.addHearts(&b, f.Boat)
	}
	c.placeBeside(c.outline(f), astern, needed, b.line())
}

// labelWrecks says where a boat went down, until the next one comes.
func (c *canvas) labelWrecks() {
	for player := range sim.Player(c.boats) {
		boat := &c.view.Boats[player]
		blow, struck := c.lastBlow(player)
		if boat.State != sim.Sunk || boat.Out && !struck {
			continue
		}
		if !struck {
			blow = sim.Event{Kind: sim.Wrecked}
		}
		var b lineBuilder
		if c.numbered {
			b.addNumber(c.label(c.players[player]), player.Number())
		}
		c.addBlow(&b, blow)
		c.placeBeside(c.around(boat.Position, 2*c.view.Rules.Boat.Radius), false, needed, b.line())
	}
}

// labelPlaces names those that are worth rowing to. The Asimov needs it only until somebody has been there.
func (c *canvas) labelPlaces() {
	var b lineBuilder
	for swimmer := range c.swimmers {
		if swimmer.Captain {
			b.clear()
			c.addSign(&b, "CAPTAIN", c.gold)
			c.placeBeside(c.around(swimmer.Position, captainHalo), false, needed, b.line())
		}
	}
	for _, raft := range c.view.Rafts {
		if c.peopleOn(raft) > 0 {
			b.clear()
			c.addSign(&b, "RAFT", c.orange)
			b.addNumber(c.label(c.orange), raft.People)
			b.add(c.label(c.orange), " ")
			c.placeBeside(c.around(raft.Centre, raft.Radius), false, needed, b.line())
		}
	}
	if c.zone.Radius > 0 && c.rescued == 0 && slices.ContainsFunc(c.view.Boats, isLoaded) && !c.isShipBusy() {
		sign := grid.Line{grid.Style{Fg: c.good, Bold: true}.Say(c.translate("UNLOAD HERE"))}
		c.placeBeside(c.around(c.zone.Centre, c.zone.Radius), true, steady, sign)
	}
	for _, f := range c.figures() {
		if f.doomed {
			at := toward(c.pixel(f.impact), f.ahead.Scale(1.5))
			warning := grid.Style{Fg: c.white, Bg: c.rust, Bold: true, Reverse: c.rust == grid.Default}
			c.placeLabel(grid.Line{warning.Say(" ! ")}, steady, at, toward(at, f.ahead.Scale(3)))
		}
	}
}

// labelPoints floats up a boat's latest bonus or else, outside a crowd, its latest points.
func (c *canvas) labelPoints(f *figure) {
	var latest sim.Event
	var risen float64
	for _, event := range c.view.Events {
		duration := sim.Tick(alarmTicks)
		if bonusNames[event.Kind] == "" {
			if f.crowded || event.Points <= 0 || bonusNames[latest.Kind] != "" {
				continue
			}
			duration = pointsTicks
		}
		if share, running := c.progress(event, duration); running && event.Player == f.player {
			latest, risen = event, share
		}
	}
	var b lineBuilder
	style, urgency := grid.Style{Fg: f.color, Bold: true}, spare
	if phrase := bonusNames[latest.Kind]; phrase != "" {
		c.addSign(&b, phrase, f.color)
		style, urgency = c.label(f.color), needed
	}
	if latest.Points > 0 {
		b.add(style, "+")
		b.addNumber(style, latest.Points)
	}
	from := c.around(latest.Position, 3*f.radius)
	from.Min.Y -= int(risen * 4)
	c.placeBeside(from, false, urgency, b.line())
}

// addSign adds a phrase on a bright label.
func (s *scene) addSign(b *lineBuilder, phrase string, color grid.Color) {
	b.add(s.label(color), " ", s.translate(phrase), " ")
}

// addTag adds what a boat of text cannot show by itself: its number, that it can sprint, and the captain.
func (s *scene) addTag(b *lineBuilder, v *vessel) {
	if s.numbered {
		b.add(s.bright(v.color), "P") // as a bare number is a load
		b.addNumber(s.bright(v.color), v.player.Number())
	}
	if s.canSprint(v.Boat) {
		b.add(s.label(v.color), s.either("▶▶", ">>"))
	}
	if v.Captain {
		b.add(s.bright(s.gold), s.either("★", captainGlyph))
	}
}

// addBlow names a harm, with the points that it cost.
func (s *scene) addBlow(b *lineBuilder, blow sim.Event) {
	s.addSign(b, harmNames[blow.Kind], s.alarm)
	if blow.Points < 0 {
		b.addNumber(s.label(s.alarm), blow.Points)
		b.add(s.label(s.alarm), " ")
	}
}

func (s *scene) condition(v *vessel) (phrase string, color grid.Color) {
	fromShip := s.view.Boats[v.player].Position.Sub(s.zone.Centre).Len() // where it truly is
	canUnload := v.Aboard > 0 && s.zone.Radius > 0 && fromShip <= s.zone.Radius
	switch {
	case v.State == sim.Aground:
		return "AGROUND", s.alarm
	case v.Anchored && !canUnload:
		return "RAISE ANCHOR", s.white
	case v.Anchored:
		return "ANCHORED", s.good
	case canUnload && s.traits.FifthKey == sim.Anchor:
		return "DROP ANCHOR", s.good
	case v.crowded: // the rest can wait
		return "", grid.Default
	case canUnload && v.Velocity.Len() >= s.view.Rules.Rescue.UnloadSpeed:
		return "SLOW DOWN", s.good
	case v.Captain:
		return "CAPTAIN", s.gold
	case s.full(v.Boat):
		return "FULL", v.color
	}
	return "", grid.Default
}

// drawLegend says what the characters of the text style are: in the margin if
// there is one, and else in a corner of the sea, where boats pass over it.
func (c *canvas) drawLegend() {
	if !c.framed {
		return
	}
	var legend lineBuilder
	explain := func(glyphs, phrase string) { legend.add(c.bright(c.grey), " ", glyphs, c.translate(phrase), " ") }
	explain(passengerGlyphs+"=", "swimmer")
	explain(c.either("▲=", "^="), "reef")
	if len(c.view.Icebergs) > 0 {
		explain(string(icebergGlyph)+"=", "iceberg")
	}
	explain("( 3 )=", "boat, 3 aboard")
	c.grid.Write(c.sea.Min.X, min(c.sea.Max.Y/pixelsPerRow, c.rows-1), legend.line()...)
}
