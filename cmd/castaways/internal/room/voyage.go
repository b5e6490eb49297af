package room

import (
	"slices"
	"strconv"
	"strings"

	"github.com/castaways/castaways/cmd/castaways/internal/match"
	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/internal/sea/chart"
	"github.com/castaways/castaways/cmd/internal/tui/screen"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/render/grid"
)

// chooseChart plans a chart of the voyage, as its author set it, or for nil the open sea again.
func (r *room) chooseChart(c *chart.Chart) {
	if r.plan.Chart == nil {
		r.openSea = r.plan.Setup
	}
	r.plan.Chart, r.plan.Setup = c, r.openSea
	if c != nil {
		r.plan.Setup = c.Setup(0)
	}
}

// sailOn keeps the stars of a round, and after one or more moves to the voyage's next chart.
func (r *room) sailOn(ended *match.Outcome) {
	if ended == nil || ended.Stars == nil || ended.Stars.Earned == 0 {
		return
	}
	sailed := ended.Plan.Chart
	r.stars[sailed] = max(r.stars[sailed], ended.Stars.Earned)
	if r.registry.options.Chart != nil {
		return
	}
	if charts := chart.All(); sailed != charts[len(charts)-1] {
		r.chooseChart(after(charts, sailed))
	}
}

// starsOf returns the stars that the room has earned on a chart.
func (v *Visit) starsOf(c *chart.Chart) string {
	return strings.Repeat(v.keys().Either("★", "*"), v.lobby.stars[c])
}

// starGoals says what the next round's stars take, if it has any.
func (v *Visit) starGoals() string {
	plan := v.lobby.plan
	for _, boat := range v.lobby.boats {
		plan.Seats = append(plan.Seats, boat.Seat)
	}
	var points []string
	for _, goal := range plan.StarGoals() {
		points = append(points, strconv.Itoa(goal))
	}
	if len(points) == 0 {
		return ""
	}
	return v.session.Words().Phrase("Stars at %s points.", strings.Join(points, ", ")) + " " + v.starsOf(plan.Chart)
}

// chartList is the screen on which a chart is chosen.
type chartList struct {
	visit *Visit
	list  *ui.List
	back  *ui.Choices
}

func newChartList(v *Visit) *chartList {
	c := &chartList{visit: v}
	c.list = ui.NewList(c.offer)
	c.back = ui.NewChoices(func() []ui.Choice {
		label := v.session.Words().Phrase("back")
		return []ui.Choice{{Key: terminal.Escape, Also: []terminal.Key{"q"}, Label: label, Do: v.loop.Pop}}
	})
	return c
}

func (c *chartList) offer() (choices []ui.Choice) {
	v, words := c.visit, c.visit.session.Words()
	const keys = "0abcdefghijklmnoprstuvwxyz" // Q goes back
	for i, sea := range slices.Insert(chart.All(), 0, nil) {
		label := words.Phrase("Open sea")
		if sea != nil {
			label = strings.TrimSpace(sea.Title.In(words.Language()) + " " + v.starsOf(sea))
		}
		choices = append(choices, ui.Choice{Key: terminal.Key(keys[i : i+1]), Label: label, Do: func() {
			v.room.change(func() { v.room.changeTerms(v.guest, func() { v.room.chooseChart(sea) }) })
			v.loop.Pop()
		}})
	}
	return choices
}

// IsOverlay implements screen.Overlay.
func (*chartList) IsOverlay() {}

// Update implements screen.Screen.
func (c *chartList) Update(_ *screen.Loop, message screen.Message) {
	if event, isEvent := message.(terminal.Event); isEvent && !c.back.Handle(event) {
		c.list.Handle(event)
	}
}

// Draw implements screen.Screen.
func (c *chartList) Draw(g *grid.Grid) {
	const width = 36
	keys := c.visit.keys()
	box := grid.Centred(g.Bounds(), width, c.list.Height()+boxRows)
	panel := keys.Panel(g, box, keys.Strong.Say(keys.Words.Phrase("Choose a chart")))
	c.list.Draw(panel, 0, keys)
	c.back.DrawOnOutline(panel, keys)
}
