package play

import (
	"image"
	"slices"

	"github.com/castaways/castaways/cmd/castaways/internal/match"
	"github.com/castaways/castaways/cmd/castaways/internal/profile"
	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/internal/lang"
	"github.com/castaways/castaways/cmd/internal/sea/chart"
	"github.com/castaways/castaways/cmd/internal/tui/screen"
	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/render"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

// How long a newcomer is helped, from when they take the oars.
const (
	tagTicks      = 3 * sim.TicksPerSecond // names follow the boats
	reminderTicks = 8 * sim.TicksPerSecond // the keys stay at the bottom
)

// Display shows a round to one person, whether it runs in their own loop or in a room.
type Display struct {
	Session *profile.Session
	Loop    *screen.Loop
	Helm    *Helm // has no boats for a spectator
	Plan    match.Plan
	Series  match.Series // before this round
	InRoom  bool

	View      *sim.View
	Countdown sim.Tick
	Hint      chart.Text // the chart's, for Advice

	Footer  string    // a last word in the countdown
	Caption string    // to show while the round runs
	Ghost   *sim.Boat // from an earlier round

	renderer      render.Renderer
	shown         shownNames
	seatedAt      sim.Tick
	rungAt        sim.Tick
	strip         strip
	switchedUntil sim.Tick // the other way to steer is explained until then
}

// Theme returns the colours that the terminal can show just now.
func (d *Display) Theme() ui.Theme { return ui.NewTheme(d.Session.Look(d.Loop.Abilities())) }

// Keys returns how to show the person's keys.
func (d *Display) Keys() ui.Keys {
	return ui.Keys{Theme: d.Theme(), Words: d.Session.Words(), Glow: d.Helm.glow}
}

// shownNames are the players' names in a language. Translating them for every frame would be slow.
type shownNames struct {
	names []string
	seats []match.Seat
	words *lang.Words
}

// names returns what the person's screens call the players.
func (d *Display) names() []string {
	if words := d.Session.Words(); words != d.shown.words || !slices.Equal(d.Plan.Seats, d.shown.seats) {
		d.shown = shownNames{seats: slices.Clone(d.Plan.Seats), words: words}
		for _, seat := range d.Plan.Seats {
			d.shown.names = append(d.shown.names, ui.ShownName(words, seat.Name))
		}
	}
	return d.shown.names
}

// TakeBoats gives the person a helm with their stored keys, and shows again which boat and which keys are whose.
func (d *Display) TakeBoats(boats []sim.Player) {
	d.Helm, d.seatedAt = newHelm(d.Session.Prefs.Bindings, d.View.Mode, d.Plan.Seats, boats), d.View.Tick
	d.Tune()
}

// Tune follows a change in what the terminal says of keys.
func (d *Display) Tune() { d.Helm.tune(d.Session.Prefs.KeyMode(d.Loop.ReportsReleases())) }

// Ring rings the bell, for those who want it, if a moment has come since the
// last call: the start, a blow to one's own boat, the finale, or the end. A web page plays its sounds.
func (d *Display) Ring() {
	since, view := d.rungAt, d.View
	d.rungAt = view.Tick
	if view.Tick <= since {
		return
	}
	blow := func(e sim.Event) bool {
		isOwn := slices.Contains(d.Helm.boats, e.Player)
		return isOwn && e.Tick > since && (e.Kind == sim.Rammed || e.Kind == sim.Wrecked)
	}
	finale := func(h sim.Happening) bool { return h.Kind == sim.Finale && since < h.Start && h.Start <= view.Tick }
	horn := since == 0 || view.Over() || slices.ContainsFunc(view.Happenings, finale)
	if horn {
		d.Loop.Play(screen.Horn)
	}
	d.playSounds(since)
	if d.Session.Prefs.Bell && (horn || slices.ContainsFunc(view.Events, blow)) {
		d.Loop.Bell()
	}
}

// drawSea draws the sea and the status row alone.
func (d *Display) drawSea(g *grid.Grid) {
	look := d.Session.Look(d.Loop.Abilities())
	copy(look.Names[:], d.names())
	look.Ghost = d.Ghost
	d.renderer.Draw(g, d.View, look)
}

// Draw draws the round, with what a newcomer needs at its start.
func (d *Display) Draw(g *grid.Grid) {
	d.drawSea(g)
	if d.Countdown > 0 {
		d.drawBriefing(g)
		return
	}
	if d.View.Tick < d.seatedAt+tagTicks {
		d.drawTags(g)
	}
	if d.Caption != "" || d.reminds() {
		d.drawStrip(g)
	}
}

// reminds reports whether the keys are still shown along the edge.
func (d *Display) reminds() bool {
	return d.View.Tick < d.seatedAt+reminderTicks && !d.byTouch()
}

// drawTags names the boats that are afloat: over or under each, where that hides no boat and nothing written.
func (d *Display) drawTags(g *grid.Grid, written ...image.Rectangle) {
	const gap = 1 // for the boat's own number
	theme, hulls := d.Theme(), d.hulls()
	width, height := g.Size()
	inTheWay := slices.Concat(written, hulls)
	for player, hull := range hulls {
		tag := theme.Players[player].Reversed().Sayf(" %s ", d.tag(sim.Player(player), width/5))
		left := hull.Min.X + (hull.Dx()-grid.Width(tag.Text))/2
		rows := []int{max(hull.Min.Y-1-gap, 1), min(hull.Max.Y+gap, height-1)}
		if hull.Min.Y > height/2 { // outward, as a tag between two boats could be either's
			slices.Reverse(rows)
		}
		for _, row := range rows {
			box := grid.Rect(left, row, grid.Width(tag.Text), 1)
			if d.View.Boats[player].State == sim.Afloat && !slices.ContainsFunc(inTheWay, box.Overlaps) {
				g.Write(left, row, tag)
				inTheWay = append(inTheWay, box)
				break
			}
		}
	}
}

// tag returns a boat's name. In a room that may be new to its player, so their own is pointed out.
func (d *Display) tag(boat sim.Player, width int) string {
	name := grid.Clip(d.names()[boat], width)
	if d.InRoom && slices.Equal(d.Helm.boats, []sim.Player{boat}) {
		return name + " (" + d.Session.Words().Phrase("you") + ")"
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
func (d *Display) seaBottom(g *grid.Grid) int {
	_, height := g.Size()
	if !d.Theme().Pixels {
		return height - 1
	}
	return height
}

// hulls returns the cells that each boat takes in the last picture.
func (d *Display) hulls() (hulls []image.Rectangle) {
	for _, boat := range d.View.Boats {
		hulls = append(hulls, d.outline(sim.Circle{Centre: boat.Position, Radius: d.View.Rules.Boat.Radius}))
	}
	return hulls
}

func (d *Display) outline(circle sim.Circle) image.Rectangle {
	reach := physics.Vec{X: circle.Radius, Y: circle.Radius}
	left, top := d.renderer.Locate(circle.Centre.Sub(reach))
	right, bottom := d.renderer.Locate(circle.Centre.Add(reach))
	return image.Rect(left, top, right+1, bottom+1)
}

// Title returns what a match is called, which may be nothing.
func Title(words *lang.Words, plan match.Plan) string {
	if plan.Chart != nil {
		return plan.Chart.Title.In(words.Language())
	}
	return plan.Title
}
