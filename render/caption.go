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

// drawCaptions puts into words what the players must not miss. The most urgent
// choose their places first, and what finds no clear place is left out.
func (s *scene) drawCaptions() {
	for _, f := range s.figures() {
		if !f.Out {
			s.reserved.add(s.outline(&f))
		}
	}
	s.drawAnnouncements()
	for _, f := range s.figures() {
		if _, struck := s.lastBlow(f.player); struck || !f.Out {
			var b lineBuilder
			s.addTag(&b, &f)
			s.addCaption(&b, &f)
			s.writeBeside(s.outline(&f), f.ahead.Y < 0, b.line())
		}
	}
	s.drawSigns()
	// Pop-ups matter least, and keep off the Asimov and the ribbon too.
	s.reserved.add(s.around(s.view.Ship.Centre, s.view.Ship.Radius))
	if _, announced := s.coming(); announced {
		s.reserved.add(s.topRow())
	}
	for _, event := range slices.Backward(s.view.Events) {
		s.drawPopUp(event)
	}
}

// writeBeside puts a line above a thing or else below it, or wherever there is room.
func (s *scene) writeBeside(thing image.Rectangle, preferBelow bool, line grid.Line) {
	if len(line) == 0 {
		return
	}
	middle := image.Pt((thing.Min.X+thing.Max.X)/2, (thing.Min.Y+thing.Max.Y-1)/2)
	first, second := image.Pt(middle.X, thing.Min.Y-pixelsPerRow), image.Pt(middle.X, thing.Max.Y-1+pixelsPerRow)
	away := -pixelsPerRow
	if preferBelow {
		first, second, away = second, first, -away
	}
	aside := line.Width()/2 + 2
	left, right := image.Pt(thing.Min.X-aside, middle.Y), image.Pt(thing.Max.X+aside, middle.Y)
	step := image.Pt(0, away)
	s.writeClear(line, first, second, left, right, first.Add(step), second.Sub(step), first.Add(step.Mul(3)))
}

// drawSigns names the places that are worth rowing to.
func (s *scene) drawSigns() {
	for _, passenger := range s.view.Passengers {
		if passenger.Captain && !s.view.Hidden(passenger.Position) {
			var b lineBuilder
			s.addSign(&b, "CAPTAIN", s.gold)
			s.writeBeside(s.around(passenger.Position, captainHalo), false, b.line())
		}
	}
	for _, raft := range s.view.Rafts {
		if !s.view.Hidden(raft.Centre) {
			var b lineBuilder
			s.addSign(&b, "RAFT", s.orange)
			b.addNumber(s.label(s.orange), raft.People)
			b.add(s.label(s.orange), " ")
			s.writeBeside(s.around(raft.Centre, raft.Radius), false, b.line())
		}
	}
	if s.view.Ship.Radius > 0 && slices.ContainsFunc(s.view.Boats, s.needsDirections) {
		zone := s.unloadingZone()
		sign := grid.Line{grid.Style{Fg: s.good, Bold: true}.Say(s.translate("UNLOAD HERE"))}
		s.writeBeside(s.around(zone.Centre, zone.Radius), true, sign)
	}
}

// addSign adds a phrase on a bright label.
func (s *scene) addSign(b *lineBuilder, phrase string, color grid.Color) {
	b.add(s.label(color), " ", s.translate(phrase), " ")
}

// drawPopUp floats what an event earned up from where it happened.
func (s *scene) drawPopUp(event sim.Event) {
	phrase, duration := bonusNames[event.Kind], sim.Tick(alarmTicks)
	if phrase == "" {
		duration = pointsTicks
	}
	share, running := s.progress(event, duration)
	if !running || event.Points <= 0 && phrase == "" || !s.hasBoat(event.Player) {
		return
	}
	var b lineBuilder
	color := s.players[event.Player]
	style := grid.Style{Fg: color, Bold: true}
	if phrase != "" {
		s.addSign(&b, phrase, color)
		style = s.label(color)
	}
	if event.Points > 0 {
		b.add(style, "+")
		b.addNumber(style, event.Points)
	}
	clearance, aside := round(5*s.zoom())+pixelsPerRow, b.width()/2+round(6*s.zoom())+2
	at := s.pixel(event.Position).Add(image.Pt(0, -clearance-int(share*6)))
	left, right := at.Add(image.Pt(-aside, 0)), at.Add(image.Pt(aside, 0))
	s.writeClear(b.line(), at, left, right, at.Add(image.Pt(0, -4)), at.Add(image.Pt(0, 2*clearance+6)))
}

// addTag adds what follows a boat everywhere: its number, a mark while its
// fifth key is ready, and once it is damaged its hearts.
func (s *scene) addTag(b *lineBuilder, f *figure) {
	color := s.players[f.player]
	if s.boats > 1 {
		if !s.pixels { // where a bare number is a load
			b.add(s.bright(color), "P")
		}
		b.addNumber(s.bright(color), f.player.Number())
	}
	if f.State == sim.Sunk {
		return
	}
	if f.Charge >= 1 {
		if s.traits.FifthKey == sim.Sprint {
			b.add(s.label(color), s.either("▶▶", ">>"))
		} else if !f.Anchored {
			b.add(s.label(color), s.either("†", "T"))
		}
	}
	if f.Captain {
		b.add(s.bright(s.gold), s.either("★", captainGlyph))
	}
	if s.damage(f.Boat) > 0 {
		s.addHearts(b, f.Boat)
	}
}

// needsDirections reports whether a boat is full, or loaded for its first trip.
func (s *scene) needsDirections(boat sim.Boat) bool {
	return boat.State == sim.Afloat && boat.Aboard > 0 && (boat.Delivered == 0 || s.full(boat))
}

func (s *scene) full(boat sim.Boat) bool { return boat.Aboard >= s.view.Rules.Boat.Capacity }

// addCaption adds the most urgent thing to say about a boat, if any.
func (s *scene) addCaption(b *lineBuilder, f *figure) {
	blow, struck := s.lastBlow(f.player)
	if !struck {
		if phrase, color := s.condition(f); phrase != "" {
			s.addSign(b, phrase, color)
		}
		return
	}
	s.addSign(b, harmNames[blow.Kind], s.alarm)
	if blow.Points < 0 {
		b.addNumber(s.label(s.alarm), blow.Points)
		b.add(s.label(s.alarm), " ")
	}
}

func (s *scene) condition(f *figure) (phrase string, color grid.Color) {
	zone := s.unloadingZone()
	canUnload := f.Aboard > 0 && s.view.Ship.Radius > 0 && f.Position.Sub(zone.Centre).Len() <= zone.Radius
	switch {
	case f.State == sim.Sunk:
		return "SUNK", s.alarm
	case f.State == sim.Aground:
		return "AGROUND", s.alarm
	case f.Anchored && !canUnload:
		return "RAISE ANCHOR", s.white
	case f.Anchored:
		return "ANCHORED", s.good
	case canUnload && s.traits.FifthKey == sim.Anchor:
		return "DROP ANCHOR", s.good
	case canUnload && f.Velocity.Len() >= s.view.Rules.Rescue.UnloadSpeed:
		return "SLOW DOWN", s.good
	case f.Captain:
		return "CAPTAIN", s.gold
	case s.full(f.Boat):
		return "FULL", s.players[f.player]
	}
	return "", grid.Default
}

// lastBlow returns the harm that a boat has just come to.
func (s *scene) lastBlow(player sim.Player) (blow sim.Event, struck bool) {
	for _, event := range slices.Backward(s.view.Events) {
		_, running := s.progress(event, alarmTicks)
		if running && event.Player == player && harmNames[event.Kind] != "" {
			return event, true
		}
	}
	return blow, false
}

// drawLegend says what the characters of the text style are: in the margin if
// there is one, and else in a corner of the sea, where boats pass over it.
func (s *scene) drawLegend() {
	if s.pixels {
		return
	}
	var legend lineBuilder
	explain := func(glyphs, phrase string) { legend.add(s.bright(s.grey), " ", glyphs, s.translate(phrase), " ") }
	explain(passengerGlyphs+"=", "swimmer")
	explain(s.either("▲=", "^="), "reef")
	if len(s.view.Icebergs) > 0 {
		explain(string(icebergGlyph)+"=", "iceberg")
	}
	explain("( 3 )=", "boat, 3 aboard")
	s.grid.Write(s.sea.Min.X, min(s.sea.Max.Y/pixelsPerRow, s.rows-1), legend.line()...)
}
