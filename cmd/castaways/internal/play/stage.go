package play

import (
	"slices"

	"github.com/castaways/castaways/cmd/castaways/internal/session"
	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/internal/screen"
	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/render"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

const tagTicks = 3 * sim.TicksPerSecond // names follow the boats this long

// Stage shows a round to one person, whether it runs in their own loop or in a room.
type Stage struct {
	Session *session.Session
	Loop    *screen.Loop
	Deck    *Deck // has no boats for a spectator
	Rowers  []Rower

	View      *sim.View
	Countdown sim.Tick

	Title   string    // of the round, in the countdown
	Footer  string    // a last word in the countdown
	Caption string    // to show while the round runs
	Ghost   *sim.Boat // from an earlier round

	renderer render.Renderer
	rungAt   sim.Tick
	aside    aside
}

// Theme returns the colours that the terminal can show just now.
func (s *Stage) Theme() ui.Theme { return ui.NewTheme(s.Session.Look(s.Loop.Abilities())) }

// Keys returns the keycaps of the person's keyboard.
func (s *Stage) Keys() ui.Keys {
	return ui.Keys{Theme: s.Theme(), Words: s.Session.Words(), Glow: s.Deck.glow}
}

// Name returns what the person's screens call a rower.
func (s *Stage) Name(rower Rower) string {
	if rower.Stock {
		return s.Session.Words().Lookup(rower.Name)
	}
	return rower.Name
}

func (s *Stage) names() (names [sim.MaxBoats]string) {
	for boat, rower := range s.Rowers {
		names[boat] = s.Name(rower)
	}
	return names
}

// Tune follows a change in what the terminal says of keys.
func (s *Stage) Tune() { s.Deck.Tune(s.Session.Prefs.KeyMode(s.Loop.ReportsReleases())) }

// Ring rings the bell, for those who want it, if a moment has come since the
// last call: the start, a blow to one's own boat, the finale, or the end.
func (s *Stage) Ring() {
	since, view := s.rungAt, s.View
	s.rungAt = view.Tick
	if !s.Session.Prefs.Bell || view.Tick <= since {
		return
	}
	blow := func(e sim.Event) bool {
		isOwn := slices.Contains(s.Deck.boats, e.Player)
		return isOwn && e.Tick > since && (e.Kind == sim.Rammed || e.Kind == sim.Wrecked)
	}
	finale := func(h sim.Happening) bool { return h.Kind == sim.Finale && since < h.Start && h.Start <= view.Tick }
	if since == 0 || view.Over() ||
		slices.ContainsFunc(view.Events, blow) || slices.ContainsFunc(view.Happenings, finale) {
		s.Loop.Bell()
	}
}

// DrawSea draws the sea and the status row alone.
func (s *Stage) DrawSea(g *grid.Grid) {
	names := s.names()
	look := s.Session.Look(s.Loop.Abilities()).WithNames(names[:]...)
	look.Ghost = s.Ghost
	s.renderer.Draw(g, s.View, look)
}

// Draw draws the round, with what a newcomer needs at its start.
func (s *Stage) Draw(g *grid.Grid) {
	s.DrawSea(g)
	if s.Countdown > 0 {
		s.drawBriefing(g)
		return
	}
	if s.View.Tick < tagTicks {
		s.drawTags(g)
	}
	if width, _ := g.Size(); s.Caption != "" || s.View.Tick < reminderTicks {
		s.drawAside(g, s.asideLines(width-2))
	}
}

// drawTags names the boats, unless they have a caption of their own, or a card is in the way.
func (s *Stage) drawTags(g *grid.Grid, cards ...ui.Box) {
	theme, names := s.Theme(), s.names()
	width, _ := g.Size()
	for player, boat := range s.View.Boats {
		tag := theme.Players[player].Reversed().Sayf(" %s ", grid.Clip(names[player], width/5))
		x, y := s.locate(g, boat.Position, -s.View.Rules.Boat.Radius)
		box := ui.Box{X: x - grid.Width(tag.Text)/2, Y: max(y-2, 1), Width: grid.Width(tag.Text), Height: 1}
		if boat.State == sim.Afloat && !slices.ContainsFunc(cards, box.Overlaps) {
			g.WriteCentred(x, box.Y, tag)
		}
	}
}

// drawPlate writes centred lines on dark paper.
func (s *Stage) drawPlate(g *grid.Grid, top int, lines []grid.Line) {
	width, _ := g.Size()
	widest := 0
	for _, line := range lines {
		widest = max(widest, line.Width())
	}
	g.Fill(width/2-widest/2-1, top, widest+2, len(lines), grid.Cell{Glyph: " ", Style: s.Theme().Plain})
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

// locate returns the cell that lies some units south of a place.
func (s *Stage) locate(g *grid.Grid, place physics.Vec, south float64) (x, y int) {
	return render.Locate(g, s.View, place.Add(physics.Vec{Y: south}))
}
