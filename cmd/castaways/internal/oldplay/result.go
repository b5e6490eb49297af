package oldplay

import (
	"cmp"
	"fmt"
	"time"

	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/internal/terminal"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

// whistleTime is how long keys are ignored after a round, while hands come to rest.
const whistleTime = time.Second

// result is the screen after a round.
type result struct {
	*round
	tally
	place      int    // among the best scores, or 0
	trouble    string // with storing the round
	replayPath string // empty if the round was not kept
}

// show returns when the players have chosen.
func (r *result) show() (rematch bool, err error) {
	for whistle, event := time.After(whistleTime), (terminal.Event{Kind: terminal.Changed}); event.Kind != terminal.Woken; {
		r.stage.Draw(r.drawWhistle)
		if event, err = r.stage.Next(whistle); err != nil {
			return false, err
		}
	}
	for err == nil {
		var event terminal.Event
		r.stage.Draw(r.draw)
		switch event, err = r.stage.Next(nil); {
		case ui.Leaves(event):
			return false, nil
		case ui.Confirms(event), event.Typed() == "r":
			return true, nil
		case event.Typed() == "v" && r.replayPath != "":
			var trouble string
			trouble, err = r.stage.Watch(r.replayPath)
			r.trouble = cmp.Or(trouble, r.trouble)
		}
	}
	return false, err
}

func (r *result) drawWhistle(g *grid.Grid) {
	r.drawSea(g)
	_, height := g.Size()
	theme := r.stage.Theme()
	theme.Banner(g, height/8, theme.Strong.Say("TIME"))
}

func (r *result) draw(g *grid.Grid) {
	const tableRow, plotRow, footerRows = 3, 7, 2
	r.drawSea(g)
	theme := r.stage.Theme()
	_, height := g.Size()
	panel := theme.Panel(g, ui.Centred(g, 72, min(height-2, 24)), theme.Strong.Sayf("Round %d", r.rounds()))
	panel.Centre(1, r.verdict())

	const layout = "%7v %8v %6v %6v %6v"
	left := (panel.Width - nameWidth - len(fmt.Sprintf(layout, 0, 0, 0, 0, 0))) / 2
	panel.Line(left+nameWidth, tableRow, theme.Faint.Sayf(layout, "score", "rescued", "rams", "reefs", "sunk"))
	for seat, boat := range r.view.Boats {
		stats := r.stats[seat]
		panel.Line(left, tableRow+1+seat, theme.Name(sim.Player(seat), r.names[seat], nameWidth))
		panel.Line(left+nameWidth, tableRow+1+seat, theme.Strong.Sayf(layout, boat.Score, boat.Delivered, stats.rams, stats.reefs, stats.wrecks))
	}

	plot(panel, plotRow, panel.Height-plotRow-footerRows, r.scores)
	panel.Centre(panel.Height-footerRows, r.standing()...)
	switch last := panel.Height - 1; {
	case r.trouble != "":
		panel.Line(0, last, theme.Alarm.Say(r.trouble))
	case r.place == 1:
		panel.Centre(last, theme.Good.Say("A new best score!"))
	case 0 < r.place && r.place <= 10:
		panel.Centre(last, theme.Good.Sayf("Number %d among the best scores.", r.place))
	}
	hints := []ui.Hint{{Key: "Enter", Action: "rematch"}}
	if r.replayPath != "" {
		hints = append(hints, ui.Hint{Key: "V", Action: "view replay"})
	}
	panel.Hints(append(hints, ui.Hint{Key: "Q", Action: "quit"})...)
}

func (r *result) rounds() int { return r.wins[sim.Player1] + r.wins[sim.Player2] + r.draws }

func (r *result) verdict() ui.Span {
	theme := r.stage.Theme()
	winner, decided := r.view.Leader()
	if !decided {
		return theme.Strong.Reversed().Say("  It's a draw  ")
	}
	how := "on people rescued"
	if margin := r.view.Boats[winner].Score - r.view.Boats[winner.Rival()].Score; margin > 0 {
		how = fmt.Sprint("by ", margin)
	}
	return theme.Players[winner].Reversed().Sayf("  %s wins %s!  ", grid.Truncate(r.names[winner], nameWidth), how)
}

func (r *result) standing() []ui.Span {
	theme := r.stage.Theme()
	spans := []ui.Span{
		theme.Faint.Say("Wins: "),
		theme.Name(sim.Player1, r.names[sim.Player1], nameWidth),
		theme.Plain.Say(" "),
		theme.Strong.Reversed().Sayf(" %d - %d ", r.wins[sim.Player1], r.wins[sim.Player2]),
		theme.Plain.Say(" "),
		theme.Name(sim.Player2, r.names[sim.Player2], nameWidth),
	}
	if r.draws > 0 {
		spans = append(spans, theme.Faint.Sayf(", %d drawn", r.draws))
	}
	return spans
}
