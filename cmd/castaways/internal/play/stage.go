package play

import (
	"slices"

	"github.com/castaways/castaways/cmd/castaways/internal/profile"
	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/internal/lang"
	"github.com/castaways/castaways/cmd/internal/tui/screen"
	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/render"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

// How long the helps last, from when a person takes the oars.
const (
	tagTicks      = 3 * sim.TicksPerSecond // names follow the boats
	reminderTicks = 8 * sim.TicksPerSecond // the keys stay at the bottom
)

// Stage shows a round to one person, whether it runs in their own loop or in a room.
type Stage struct {
	Session  *profile.Session
	Loop     *screen.Loop
	Keyboard *Keyboard // has no boats for a spectator
	Rowers   []Rower
	InRoom   bool

	View      *sim.View
	Countdown sim.Tick

	Title   string    // of the round, in the countdown
	Footer  string    // a last word in the countdown
	Caption string    // to show while the round runs
	Ghost   *sim.Boat // from an earlier round

	renderer render.Renderer
	shown    shownNames
	seatedAt sim.Tick
	rungAt   sim.Tick
	strip    strip
}

// Theme returns the colours that the terminal can show just now.
func (s *Stage) Theme() ui.Theme { return ui.NewTheme(s.Session.Look(s.Loop.Abilities())) }

// Keys returns how to show the person's keys.
func (s *Stage) Keys() ui.Keys {
	return ui.Keys{Theme: s.Theme(), Words: s.Session.Words(), Glow: s.Keyboard.glow}
}

// shownNames are the rowers' names in a language. Translating them for every frame would be slow.
type shownNames struct {
	names  []string
	rowers []Rower
	words  *lang.Words
}

// names returns what the person's screens call the rowers.
func (s *Stage) names() []string {
	if words := s.Session.Words(); words != s.shown.words || !slices.Equal(s.Rowers, s.shown.rowers) {
		s.shown = shownNames{rowers: slices.Clone(s.Rowers), words: words}
		for _, rower := range s.Rowers {
			s.shown.names = append(s.shown.names, ui.ShownName(words, rower.Name))
		}
	}
	return s.shown.names
}

// Seat gives the person a keyboard with their stored keys, and shows again which boat and which keys are whose.
func (s *Stage) Seat(hands ...Hand) {
	s.Keyboard, s.seatedAt = newKeyboard(s.Session.Prefs.Bindings, s.View.Mode, hands...), s.View.Tick
	s.Tune()
}

// Tune follows a change in what the terminal says of keys.
func (s *Stage) Tune() { s.Keyboard.tune(s.Session.Prefs.KeyMode(s.Loop.ReportsReleases())) }

// Ring rings the bell, for those who want it, if a moment has come since the
// last call: the start, a blow to one's own boat, the finale, or the end.
func (s *Stage) Ring() {
	since, view := s.rungAt, s.View
	s.rungAt = view.Tick
	if !s.Session.Prefs.Bell || view.Tick <= since {
		return
	}
	blow := func(e sim.Event) bool {
		isOwn := slices.Contains(s.Keyboard.boats, e.Player)
		return isOwn && e.Tick > since && (e.Kind == sim.Rammed || e.Kind == sim.Wrecked)
	}
	finale := func(h sim.Happening) bool { return h.Kind == sim.Finale && since < h.Start && h.Start <= view.Tick }
	if since == 0 || view.Over() ||
		slices.ContainsFunc(view.Events, blow) || slices.ContainsFunc(view.Happenings, finale) {
		s.Loop.Bell()
	}
}

// drawSea draws the sea and the status row alone.
func (s *Stage) drawSea(g *grid.Grid) {
	look := s.Session.Look(s.Loop.Abilities()).WithNames(s.names()...)
	look.Ghost = s.Ghost
	s.renderer.Draw(g, s.View, look)
}

// Draw draws the round, with what a newcomer needs at its start.
func (s *Stage) Draw(g *grid.Grid) {
	s.drawSea(g)
	if s.Countdown > 0 {
		s.drawBriefing(g)
		return
	}
	if s.View.Tick < s.seatedAt+tagTicks {
		s.drawTags(g)
	}
	if s.Caption != "" || s.reminds() {
		s.drawStrip(g)
	}
}

// reminds reports whether the keys are still shown along the edge.
func (s *Stage) reminds() bool { return s.View.Tick < s.seatedAt+reminderTicks }

// drawTags names the boats that are afloat: over or under each, where that hides no boat and nothing written.
func (s *Stage) drawTags(g *grid.Grid, written ...ui.Box) {
	const gap = 1 // for the boat's own number
	theme, hulls := s.Theme(), s.hulls(g)
	width, height := g.Size()
	inTheWay := slices.Concat(written, hulls)
	for player, hull := range hulls {
		tag := theme.Players[player].Reversed().Sayf(" %s ", s.tag(sim.Player(player), width/5))
		box := ui.Box{X: hull.X + (hull.Width-grid.Width(tag.Text))/2, Width: grid.Width(tag.Text), Height: 1}
		rows := []int{max(hull.Y-1-gap, 1), min(hull.Y+hull.Height+gap, height-1)}
		if hull.Y > height/2 { // outward, as a tag between two boats could be either's
			slices.Reverse(rows)
		}
		for _, row := range rows {
			box.Y = row
			if s.View.Boats[player].State == sim.Afloat && !slices.ContainsFunc(inTheWay, box.Overlaps) {
				g.Write(box.X, box.Y, tag)
				inTheWay = append(inTheWay, box)
				break
			}
		}
	}
}

// tag returns a boat's name. In a room that may be new to its rower, so theirs is pointed out.
func (s *Stage) tag(boat sim.Player, width int) string {
	name := grid.Clip(s.names()[boat], width)
	if s.InRoom && slices.Equal(s.Keyboard.boats, []sim.Player{boat}) {
		return name + " (" + s.Session.Words().Phrase("you") + ")"
	}
	return name
}

// drawPlate writes centred lines on paper.
func drawPlate(g *grid.Grid, top int, lines []grid.Line, paper grid.Style) {
	width, _ := g.Size()
	widest := ui.Widest(lines)
	g.Fill(width/2-widest/2-1, top, widest+2, len(lines), grid.Cell{Glyph: " ", Style: paper})
	for row, line := range lines {
		g.WriteCentred(width/2, top+row, line...)
	}
}

// seaBottom returns the row below the last that may be written on. The text style has its legend there.
func (s *Stage) seaBottom(g *grid.Grid) int {
	_, height := g.Size()
	if !s.Theme().Pixels {
		return height - 1
	}
	return height
}

// hulls returns the cells that each boat takes.
func (s *Stage) hulls(g *grid.Grid) (hulls []ui.Box) {
	for _, boat := range s.View.Boats {
		hulls = append(hulls, s.outline(g, sim.Circle{Centre: boat.Position, Radius: s.View.Rules.Boat.Radius}))
	}
	return hulls
}

func (s *Stage) outline(g *grid.Grid, circle sim.Circle) ui.Box {
	reach := physics.Vec{X: circle.Radius, Y: circle.Radius}
	left, top := render.Locate(g, s.View, circle.Centre.Sub(reach))
	right, bottom := render.Locate(g, s.View, circle.Centre.Add(reach))
	return ui.Box{X: left, Y: top, Width: right - left + 1, Height: bottom - top + 1}
}
