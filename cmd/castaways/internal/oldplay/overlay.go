package oldplay

import (
	"fmt"
	"slices"

	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/input"
	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/render"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

const (
	tagTicks    = 4 * sim.TicksPerSecond // names follow the boats this long
	adviceTicks = 8 * sim.TicksPerSecond // and the keys stay at the bottom
	cardWidth   = ui.KeyGuideWidth + 4
	cardHeight  = ui.KeyGuideHeight + 2
	nameWidth   = 14
)

func (r *round) draw(g *grid.Grid) {
	r.drawSea(g)
	switch {
	case r.paused:
		r.drawPause(g)
	case r.countdown > 0:
		r.drawCountdown(g)
	case r.view.Tick < adviceTicks:
		r.drawTags(g)
		r.drawReminders(g)
	}
}

func (r *round) drawSea(g *grid.Grid) {
	look := r.stage.Look()
	look.Names = r.names
	if r.humans > 0 {
		look.Note = [...]string{input.Latch: "tap keys", input.Hold: "hold keys"}[r.keyboard.Mode()]
	}
	render.Draw(g, &r.view, look)
}

// drawCountdown answers a newcomer's questions, each where the answer lies:
// which boat is mine, which keys do I press, and where do I take people?
func (r *round) drawCountdown(g *grid.Grid) {
	theme := r.stage.Theme()
	width, height := g.Size()
	for player := range r.view.Boats {
		r.drawCard(g, sim.Player(player))
	}
	_, shipTop := r.locate(g, r.view.Ship.Centre, -r.view.Ship.Radius)
	secondsLeft := (r.countdown + sim.TicksPerSecond - 1) / sim.TicksPerSecond
	theme.Banner(g, max(shipTop-ui.BannerHeight-2, 1), theme.Strong.Sayf("%d", secondsLeft))

	x, y := r.locate(g, r.view.Ship.Centre, r.view.Ship.Radius)
	ui.WriteCentred(g, x, y+1, theme.Good.Say(theme.Either(" ▲ ", " ^ ")))
	ui.WriteCentred(g, x, y+2, theme.Good.Say(" Pick people up and bring them to the ship. "))
	ui.WriteCentred(g, x, y+3, theme.Alarm.Say("            Keep off the reefs!             "))
	if r.humans > 0 {
		ui.WriteCentred(g, width/2, height-2, theme.Strong.Sayf(" %s ", ui.Advice(r.keyboard.Mode())))
	}
	note := fmt.Sprintf("Esc pauses. Seed %d.", r.view.Seed)
	if r.humans == 1 {
		note = "Either set of keys steers. " + note
	}
	ui.WriteCentred(g, width/2, height-1, theme.Faint.Sayf(" %s ", note))
}

// drawCard points at a boat from above, leaving the middle to the countdown.
func (r *round) drawCard(g *grid.Grid, player sim.Player) {
	theme := r.stage.Theme()
	if r.bots[player] != nil {
		r.drawTag(g, player)
		return
	}
	const overhang = 3
	width, _ := g.Size()
	x, y := r.locate(g, r.view.Boats[player].Position, -r.view.Rules.Boat.Radius)
	box := ui.Box{X: max(x+overhang-cardWidth, 0), Y: max(y-1-cardHeight, 1), Width: cardWidth, Height: cardHeight}
	if player == sim.Player2 {
		box.X = min(x-overhang, width-cardWidth)
	}
	panel := theme.Panel(g, box, theme.Name(player, r.names[player], nameWidth))
	panel.KeyGuide(0, 0, player, r.stage.Prefs.Keys, r.lights)
	ui.Write(g, x, box.Y+cardHeight-1, theme.Players[player].Say(theme.Either("▼", "v")))
}

func (r *round) drawTag(g *grid.Grid, player sim.Player) {
	x, y := r.locate(g, r.view.Boats[player].Position, -r.view.Rules.Boat.Radius)
	ink := r.stage.Theme().Players[player].Reversed()
	ui.WriteCentred(g, x, max(y-2, 1), ink.Sayf(" %s ", grid.Truncate(r.names[player], nameWidth)))
}

// drawTags names the boats as they set off, unless they have a caption.
func (r *round) drawTags(g *grid.Grid) {
	for player, boat := range r.view.Boats {
		if r.view.Tick < tagTicks && boat.State == sim.Afloat {
			r.drawTag(g, sim.Player(player))
		}
	}
}

// drawReminders keeps the keys along the bottom for the first seconds, but
// gives way to a boat that comes there.
func (r *round) drawReminders(g *grid.Grid) {
	theme := r.stage.Theme()
	width, height := g.Size()
	first, second := r.reminder(sim.Player1), r.reminder(sim.Player2)
	top := height - 1
	if ui.Width(first...)+ui.Width(second...) >= width {
		top--
	}
	inTheWay := func(boat sim.Boat) bool {
		_, y := r.locate(g, boat.Position, r.view.Rules.Boat.Radius)
		return y >= top-1
	}
	if r.humans == 0 || slices.ContainsFunc(r.view.Boats, inTheWay) {
		return
	}
	ui.WriteCentred(g, width/2, top-1, theme.Strong.Sayf(" %s ", ui.Advice(r.keyboard.Mode())))
	ui.Write(g, 0, top, first...)
	ui.Write(g, max(width-ui.Width(second...), 0), height-1, second...)
}

// reminder says in one line what a person's keys do.
func (r *round) reminder(player sim.Player) []ui.Span {
	if r.bots[player] != nil {
		return nil
	}
	theme, keys := r.stage.Theme(), r.stage.Prefs.Keys[player]
	keycap := func(action input.Action) ui.Span { return theme.Keycap(player, keys[action], r.lights) }
	return []ui.Span{
		keycap(input.Ahead), theme.Plain.Say(" row "), keycap(input.Astern), theme.Plain.Say(" back "),
		keycap(input.Port), keycap(input.Starboard), theme.Plain.Say(" turn "),
	}
}

func (r *round) drawPause(g *grid.Grid) {
	theme := r.stage.Theme()
	panel := theme.Panel(g, ui.Centred(g, 2*cardWidth+6, ui.KeyGuideHeight+8), theme.Strong.Say("Paused"))
	for seat, name := range r.names {
		player, column := sim.Player(seat), 2+seat*(cardWidth+2)
		panel.Line(column, 1, theme.Name(player, name, nameWidth))
		if r.bots[player] == nil {
			panel.KeyGuide(column, 2, player, r.stage.Prefs.Keys, nil)
		}
	}
	note := fmt.Sprintf("Seed %d.", r.view.Seed)
	if r.humans > 0 {
		panel.Centre(panel.Height-3, theme.Plain.Say(ui.Advice(r.keyboard.Mode())))
		note = fmt.Sprintf("Keys are in %s mode. %s", r.keyboard.Mode(), note)
	}
	panel.Centre(panel.Height-2, theme.Faint.Say(note))
	panel.Hints(ui.Hint{Key: "Esc/P", Action: "resume"}, ui.Hint{Key: theme.KeyName(input.Key(r.stage.Prefs.QuitKey())), Action: "quit"})
}

// locate returns the cell that lies some units south of a place.
func (r *round) locate(g *grid.Grid, place physics.Vec, south float64) (x, y int) {
	return render.Locate(g, &r.view, place.Add(physics.Vec{Y: south}))
}
