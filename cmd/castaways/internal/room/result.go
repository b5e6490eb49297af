package room

import (
	"slices"
	"strings"

	"github.com/castaways/castaways/cmd/castaways/internal/play"
	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/internal/tui/screen"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/render/grid"
)

// result is the game's own, with what is said about it.
type result struct {
	*play.Result
	visit  *Visit
	before int // remarks that had been made in the room when it opened
}

// newResult reads the room, which must be locked.
func (v *Visit) newResult(display *play.Display) *result {
	words := v.session.Words()
	rematch := func() {
		v.loop.Pop()
		v.sayReady()
	}
	again := play.RematchLabel(words, *v.round.outcome)
	switch {
	case len(v.boats) == 0:
		again = words.Phrase("ready")
	case v.room.plan.Chart != v.round.Plan.Chart:
		again = words.Phrase("next chart")
	}
	return &result{visit: v, before: v.room.remarks, Result: &play.Result{
		Display: display,
		Ending:  play.Ending{Outcome: *v.round.outcome},
		Choices: []ui.Choice{
			{Key: terminal.Enter, Also: []terminal.Key{"r"}, Label: again, Do: rematch},
			{Key: terminal.Escape, Label: words.Phrase("lobby"), Do: v.loop.Pop},
			v.talkChoice(),
		},
		Leave: ui.Choice{Label: v.leaveLabel(), Do: v.askToLeave},
	}}
}

// Update implements screen.Screen.
func (r *result) Update(loop *screen.Loop, message screen.Message) {
	r.Result.Update(loop, message)
	switch message.(type) {
	case screen.Opened:
		r.keepStars()
	case screen.Uncovered:
		if r.visit.leaving {
			loop.Pop()
		}
	case screen.Closed:
		if r.visit.result == r {
			r.visit.result = nil
		}
	}
}

// keepStars adds a chart that the host has rowed to their own voyage, as if all had been at their keyboard.
func (r *result) keepStars() {
	if v, plan := r.visit, r.Ending.Plan; v.guest.isHost && len(v.boats) > 0 && plan.Chart != nil {
		r.Ending.Report = v.session.Career().Keep(plan).Finished(r.Ending.Outcome)
	}
}

// Draw shows the latest remark along the top, where it hides no choice.
func (r *result) Draw(g *grid.Grid) {
	r.Result.Draw(g)
	chat := r.visit.lobby.chat
	if len(chat) == 0 || chat[len(chat)-1].number <= r.before {
		return
	}
	width, _ := g.Size()
	theme := r.visit.keys().Theme
	for row, line := range r.visit.chatLines(chat[len(chat)-1:], theme, width-2) {
		g.Fill(0, row, width, 1, grid.Cell{Glyph: " ", Style: theme.Plain})
		g.Write(1, row, line...)
	}
}

// remarkOnResult lets a guest who lingers over the result know that others are waiting,
// or else that they have left. The room must be locked.
func (v *Visit) remarkOnResult() {
	if v.result == nil {
		return
	}
	var ready, gone []string
	for _, boat := range v.lobby.boats {
		if boat.ready && boat.IsPerson() {
			ready = append(ready, boat.Name)
		}
	}
	for _, s := range v.round.seats {
		if s.guest != nil && s.guest.gone() && !slices.Contains(v.room.namesInUse(), s.Name) {
			gone = append(gone, s.Name)
		}
	}
	switch words, remark := v.session.Words(), &v.result.Ending.Remark; {
	case len(ready) > 0:
		*remark = words.Phrase("Ready for more: %s", strings.Join(ready, ", "))
	case len(gone) > 0:
		*remark = words.Phrase("No longer here: %s", strings.Join(gone, ", "))
	default:
		*remark = ""
	}
}
