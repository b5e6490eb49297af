package render

import (
	"slices"

	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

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
func (s *scene) writeBeside(thing box, preferBelow bool, line grid.Line) {
	if len(line) == 0 {
		return
	}
	middle := point{(thing.first.x + thing.last.x + 1) / 2, (thing.first.y + thing.last.y) / 2}
	first, second := point{middle.x, thing.first.y - pixelsPerRow}, point{middle.x, thing.last.y + pixelsPerRow}
	away := -pixelsPerRow
	if preferBelow {
		first, second, away = second, first, -away
	}
	aside := line.Width()/2 + 2
	left, right := point{thing.first.x - aside, middle.y}, point{thing.last.x + aside + 1, middle.y}
	s.writeClear(line, first, second, left, right, first.add(0, away), second.add(0, -away), first.add(0, 3*away))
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
	phrase, duration := bonusName(event.Kind), sim.Tick(alarmTicks)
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
	at := s.pixel(event.Position).add(0, -clearance-int(share*6))
	s.writeClear(b.line(), at, at.add(-aside, 0), at.add(aside, 0), at.add(0, -4), at.add(0, 2*clearance+6))
}

// bonusName names an event that is worth more than a number.
func bonusName(kind sim.EventKind) string {
	switch kind {
	case sim.FullLoad:
		return "FULL LOAD"
	case sim.CaptainSaved:
		return "CAPTAIN SAVED"
	case sim.LifeWon:
		return "EXTRA LIFE"
	}
	return ""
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
	switch {
	case f.Charge < 1:
	case s.view.Mode.Traits().FifthKey == sim.Sprint:
		b.add(s.label(color), s.either("▶▶", ">>"))
	case !f.Anchored:
		b.add(s.label(color), s.either("†", "T"))
	}
	if f.Captain {
		b.add(s.bright(s.gold), s.either("★", captainGlyph))
	}
	if s.damage(f.Boat) > 0 {
		s.addHearts(b, f.Boat)
	}
}

// needsDirections holds for a full boat, and for one on its first trip.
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
	s.addSign(b, harmName(blow.Kind), s.alarm)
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
	case canUnload && s.view.Mode == sim.Survival:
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
		if running && event.Player == player && harmName(event.Kind) != "" {
			return event, true
		}
	}
	return blow, false
}

// harmName names an event that a boat suffers.
func harmName(kind sim.EventKind) string {
	switch kind {
	case sim.Crashed:
		return "CRASH"
	case sim.Wrecked:
		return "SUNK"
	case sim.Rammed:
		return "RAMMED"
	case sim.Eliminated:
		return "OUT"
	}
	return ""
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
	s.grid.Write(s.sea.first.x, min(s.sea.last.y/pixelsPerRow+1, s.rows-1), legend.line()...)
}
