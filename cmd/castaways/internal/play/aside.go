package play

import (
	"slices"

	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/render"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

const (
	reminderTicks = 8 * sim.TicksPerSecond // the keys stay at the bottom this long
	freshTicks    = 2 * sim.TicksPerSecond // and a new caption stands out this long
)

// aside is what is written along the edge of a running round: a caption, or else the keys.
type aside struct {
	lines  []grid.Line
	source asideSource
	since  sim.Tick // when the caption changed
}

// asideSource is all that the lines of an aside depend on.
type asideSource struct {
	caption string
	fresh   bool
	deck    *Deck
	width   int
	look    render.Options
}

// asideLines returns the caption, or else the reminders. Laying them out costs more than the sea, so they are kept.
func (s *Stage) asideLines(width int) []grid.Line {
	if s.Caption != s.aside.source.caption {
		s.aside.since = s.View.Tick
	}
	fresh := s.View.Tick < s.aside.since+freshTicks
	source := asideSource{s.Caption, fresh, s.Deck, width, s.Session.Look(s.Loop.Abilities())}
	switch {
	case source == s.aside.source:
	case s.Caption != "":
		style := s.Theme().Strong
		if fresh {
			style = s.Theme().Gold.Reversed()
		}
		s.aside.lines = grid.Line{style.Say(s.Caption)}.Wrap(min(width, maxPlateWidth))
	default:
		s.aside.lines = s.reminders(width)
	}
	s.aside.source = source
	return s.aside.lines
}

// reminders says in a line for each person what their keys do.
func (s *Stage) reminders(width int) (lines []grid.Line) {
	keys := ui.Keys{Theme: s.Theme(), Words: s.Session.Words()} // none lights up
	for _, boat := range s.Deck.boats {
		guide := keys.Guide(boat, s.Deck.layout[boat], s.View.Mode)
		lines = append(lines, ui.Flow(guide, keys.Plain.Say("  "), width)...)
	}
	return ui.Flow(lines, keys.Plain.Say("      "), width)
}

// drawAside writes lines along the bottom of the sea, or along the top if one of the person's boats is down there.
func (s *Stage) drawAside(g *grid.Grid, lines []grid.Line) {
	const belowBanners = 2
	width, height := g.Size()
	bottom := s.seaBottom(g)
	if s.Caption != "" {
		bottom = height - height/10 // nearer to where one looks
	}
	for _, top := range []int{bottom - len(lines), belowBanners} {
		inTheWay := func(boat sim.Player) bool {
			hull := s.outline(g, sim.Circle{Centre: s.View.Boats[boat].Position, Radius: s.View.Rules.Boat.Radius})
			return hull.Overlaps(ui.Box{Y: top - 1, Width: width, Height: len(lines) + 2})
		}
		if !slices.ContainsFunc(s.Deck.boats, inTheWay) {
			s.drawPlate(g, top, lines)
			return
		}
	}
}
