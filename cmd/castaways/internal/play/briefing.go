package play

import (
	"image"
	"slices"
	"strings"

	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/input"
	"github.com/castaways/castaways/render"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

const maxPlateWidth = 100

// drawBriefing answers a newcomer's questions during the countdown: which boat
// is mine, which keys do I press, and what is the goal?
func (d *Display) drawBriefing(g *grid.Grid) {
	width, height := g.Size()
	theme := d.Theme()
	lines := d.briefing(min(width, maxPlateWidth) - 2)
	top := d.seaBottom(g) - len(lines)
	if crowded := len(d.Helm.boats) > 2 && height < 24; crowded {
		lines = lines[:min(len(lines), 3)]
		top = height - len(lines)
	}
	drawPlate(g, top, lines, theme.Plain)

	secondsLeft := (d.Countdown + sim.TicksPerSecond - 1) / sim.TicksPerSecond
	digit := grid.Rect(width/2-8, max(height/8-1, 2), 16, max(height/5, 5))
	theme.Banner(g, digit, theme.Strong.Sayf("%d", secondsLeft))

	var cards []image.Rectangle
	for _, boat := range d.Helm.boats {
		if !d.byTouch() {
			cards = append(cards, d.drawCard(g, boat, cards, top))
		}
	}
	cards = append(cards, d.drawGreeting(g, append(cards, digit), top))
	d.drawTags(g, append(cards, grid.Rect(0, top, width, len(lines)))...)
}

// briefing returns the goal, and then what matters less.
func (d *Display) briefing(width int) (lines []grid.Line) {
	keys := d.Keys()
	add := func(spans ...grid.Span) { lines = append(lines, grid.Line(spans).Wrap(width)...) }
	title := Title(keys.Words, d.Plan)
	if d.Series.BestOf > 1 {
		title = keys.Words.Phrase("Round %d, best of %d", d.Series.Rounds+1, d.Series.BestOf)
	}
	if title != "" {
		add(keys.Gold.Say(title))
	}
	add(keys.Good.Say(keys.Words.Phrase("Pick swimmers up and bring them to the ship.")))
	add(keys.Alarm.Say(d.warning()))
	lines = append(lines, d.steeringAdvice(keys.Strong, width)...)
	if d.Ghost != nil {
		add(keys.Plain.Say(keys.Words.Phrase("The pale boat is the ghost of your best run.")))
	}
	add(keys.Faint.Say(d.Footer))
	return lines
}

// steeringAdvice says how to use the keys, once for each way to steer that somebody here has chosen.
func (d *Display) steeringAdvice(style grid.Style, width int) (lines []grid.Line) {
	if d.byTouch() {
		return grid.Line{style.Say(d.stickAdvice())}.Wrap(width)
	}
	var said []input.Steering
	for _, boat := range d.Helm.boats {
		if steering := d.Helm.bindings[boat].Steering; !slices.Contains(said, steering) {
			said = append(said, steering)
			lines = append(lines, grid.Line{style.Say(d.Keys().Advice(d.Helm.rowing(), steering))}.Wrap(width)...)
		}
	}
	return lines
}

// warning returns what to mind on this sea, which may be nothing.
func (d *Display) warning() (text string) {
	words := d.Session.Words()
	switch traits := d.View.Mode.Traits(); {
	case traits.OneSide:
		text = words.Phrase("Make %d points together.", d.View.Quota())
	case traits.FifthKey == sim.Anchor && traits.Lives:
		return words.Phrase("Anchor to unload. A crash costs a life!")
	case traits.FifthKey == sim.Sprint && d.View.Contested():
		text = words.Phrase("Sprint to ram or dodge.")
	case traits.FifthKey == sim.Sprint:
		text = words.Phrase("Sprint to gain time.")
	}
	if len(d.View.Reefs) > 0 {
		text += " " + words.Phrase("Keep off the reefs!")
	}
	return strings.TrimSpace(text)
}

// drawCard shows a person's keys, where the card hides no other and, if it can be helped, no boat.
func (d *Display) drawCard(g *grid.Grid, boat sim.Player, cards []image.Rectangle, bottom int) image.Rectangle {
	width, _ := g.Size()
	keys, name := d.Keys(), d.names()[boat]
	guide := aligned(keys.Guide(boat, d.Helm.bindings[boat], d.View.Mode), keys.Plain)
	size := image.Pt(max(min(grid.Width(name)+6, width/4), ui.Widest(guide)+4), len(guide)+2)
	places := d.placesNear(g, boat, size, bottom)
	clearOf := func(others []image.Rectangle) int {
		isClear := func(place image.Rectangle) bool { return !slices.ContainsFunc(others, place.Overlaps) }
		return slices.IndexFunc(places, isClear)
	}
	best := clearOf(d.inTheWay(cards))
	if best < 0 {
		best = max(clearOf(cards), 0)
	}
	panel := keys.Panel(g, places[best], keys.Players[boat].Say(name))
	panel.Lines(0, guide)
	return places[best]
}

// drawGreeting shows a rival's face and line, if there is a place where that hides nothing.
func (d *Display) drawGreeting(g *grid.Grid, cards []image.Rectangle, bottom int) image.Rectangle {
	const textWidth = 16
	theme, size := d.Theme(), image.Pt(ui.PortraitWidth+2+textWidth+4, ui.PortraitHeight+2)
	inTheWay := d.inTheWay(cards)
	for seat, rival := range d.Plan.Seats {
		lines, speaks := ui.LinesOf(d.Session.Words(), rival.Rival)
		for _, place := range d.placesNear(g, sim.Player(seat), size, bottom) {
			if speaks && !slices.ContainsFunc(inTheWay, place.Overlaps) {
				panel := theme.Panel(g, place, theme.Players[seat].Say(d.names()[seat]))
				panel.Portrait(rival.Rival).Paragraph(1, theme.Plain.Say(lines.Before))
				return place
			}
		}
	}
	return image.Rectangle{}
}

// inTheWay returns what a card should not hide: other cards, the boats and the ship.
func (d *Display) inTheWay(cards []image.Rectangle) []image.Rectangle {
	return slices.Concat(cards, d.hulls(), []image.Rectangle{d.outline(d.View.Ship)})
}

// placesNear returns where a card might go, on either side of the middle, and first on its boat's side.
func (d *Display) placesNear(g *grid.Grid, boat sim.Player, card image.Point, bottom int) (places []image.Rectangle) {
	width, height := g.Size()
	x, y := d.renderer.Locate(d.View.Boats[boat].Position)
	west := max(width/4+2-card.X, 0)
	columns := []int{west, width - card.X - west}
	if x > width/2 {
		slices.Reverse(columns)
	}
	rows := []int{max(height/2-1-card.Y, 1), min(height/2+2, bottom-card.Y)}
	if y > height/2+1 {
		slices.Reverse(rows)
	}
	for _, left := range columns {
		for _, top := range append(rows, 1) {
			places = append(places, grid.Rect(left, top, card.X, card.Y))
		}
	}
	return places
}

// aligned indents the lines of a guide, so that their last spans start in one column.
func aligned(guide []grid.Line, paper grid.Style) []grid.Line {
	keysWidth := func(line grid.Line) int { return line[:len(line)-1].Width() }
	widest := 0
	for _, line := range guide {
		widest = max(widest, keysWidth(line))
	}
	for i, line := range guide {
		guide[i] = slices.Insert(line, 0, paper.Say(ui.Pad("", widest-keysWidth(line))))
	}
	return guide
}

const freshTicks = 2 * sim.TicksPerSecond // a new caption stands out this long

// strip is what is written along the edge of a running round: a caption, or else the keys.
type strip struct {
	lines  []grid.Line
	paper  grid.Style
	source stripSource
	since  sim.Tick // when the caption changed
}

// stripSource is all that the lines of a strip depend on.
type stripSource struct {
	caption string
	fresh   bool
	helm    *Helm
	width   int
	look    render.Options
}

// layOutStrip renews the strip if it has changed. That costs more than the sea, so it is kept.
func (d *Display) layOutStrip(width int) {
	strip := &d.strip
	if d.Caption != strip.source.caption {
		strip.since = d.View.Tick
	}
	fresh := d.View.Tick < strip.since+freshTicks
	source := stripSource{d.Caption, fresh, d.Helm, width, d.Session.Look(d.Loop.Abilities())}
	if source == strip.source {
		return
	}
	strip.source, strip.paper = source, d.Theme().Strong
	if d.Caption == "" {
		strip.lines = d.reminders(width)
		return
	}
	if fresh {
		strip.paper = d.Theme().Gold.Reversed()
	}
	strip.lines = grid.Line{strip.paper.Say(d.Caption)}.Wrap(min(width, maxPlateWidth))
}

// reminders says in a line for each person what their keys do.
func (d *Display) reminders(width int) (lines []grid.Line) {
	keys := ui.Keys{Theme: d.Theme(), Words: d.Session.Words()} // none lights up
	for _, boat := range d.Helm.boats {
		guide := keys.Guide(boat, d.Helm.bindings[boat], d.View.Mode)
		lines = append(lines, ui.Flow(guide, keys.Plain.Say("  "), width)...)
	}
	return ui.Flow(lines, keys.Plain.Say("      "), width)
}

// drawStrip writes along the bottom of the sea, or along the top if one of the person's boats is down there.
func (d *Display) drawStrip(g *grid.Grid) {
	const belowBanners = 2
	width, height := g.Size()
	d.layOutStrip(width - 2)
	rows, bottom, hulls := len(d.strip.lines), d.seaBottom(g), d.hulls()
	if d.Caption != "" {
		bottom = height - height/10 // nearer to where one looks
	}
	for _, top := range []int{bottom - rows, belowBanners} {
		band := grid.Rect(0, top-1, width, rows+2)
		if !slices.ContainsFunc(d.Helm.boats, func(boat sim.Player) bool { return hulls[boat].Overlaps(band) }) {
			drawPlate(g, top, d.strip.lines, d.strip.paper)
			return
		}
	}
}
