package play

import (
	"slices"

	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/render"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

const freshTicks = 2 * sim.TicksPerSecond // a new caption stands out this long

// aside is what is written along the edge of a running round: a caption, or else the keys.
type aside struct {
	lines  []grid.Line
	paper  grid.Style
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

// layOutAside renews the aside if it has changed. That costs more than the sea, so it is kept.
func (s *Stage) layOutAside(width int) {
	a := &s.aside
	if s.Caption != a.source.caption {
		a.since = s.View.Tick
	}
	fresh := s.View.Tick < a.since+freshTicks
	source := asideSource{s.Caption, fresh, s.Deck, width, s.Session.Look(s.Loop.Abilities())}
	if source == a.source {
		return
	}
	a.source, a.paper = source, s.Theme().Strong
	if s.Caption == "" {
		a.lines = s.reminders(width)
		return
	}
	if fresh {
		a.paper = s.Theme().Gold.Reversed()
	}
	a.lines = grid.Line{a.paper.Say(s.Caption)}.Wrap(min(width, maxPlateWidth))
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

// drawAside writes along the bottom of the sea, or along the top if one of the person's boats is down there.
func (s *Stage) drawAside(g *grid.Grid) {
	const belowBanners = 2
	width, height := g.Size()
	s.layOutAside(width - 2)
	rows, bottom, hulls := len(s.aside.lines), s.seaBottom(g), s.hulls(g)
	if s.Caption != "" {
		bottom = height - height/10 // nearer to where one looks
	}
	for _, top := range []int{bottom - rows, belowBanners} {
		strip := ui.Box{Y: top - 1, Width: width, Height: rows + 2}
		if !slices.ContainsFunc(s.Deck.boats, func(boat sim.Player) bool { return hulls[boat].Overlaps(strip) }) {
			drawPlate(g, top, s.aside.lines, s.aside.paper)
			return
		}
	}
}
