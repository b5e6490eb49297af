package room

import (
	"slices"
	"strings"

	"github.com/castaways/castaways/cmd/castaways/internal/play"
	"github.com/castaways/castaways/cmd/castaways/internal/play/ending"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
)

func (v *Visit) newResult(stage *play.Stage) *play.Result {
	words := v.session.Words()
	rematch := func() {
		v.loop.Pop()
		v.sayReady()
	}
	again := play.RematchLabel(words, stage.View, v.contest.series)
	if len(v.hands) == 0 {
		again = words.Phrase("row next")
	}
	leave := func() {
		v.loop.Pop()
		v.leaving = true
	}
	return &play.Result{
		Stage: stage,
		Ending: ending.Ending{
			View: stage.View, Events: v.contest.Events, Series: v.contest.series,
			Title: v.chartTitle(), Stars: v.stars(stage.View),
		},
		Choices: []play.Choice{
			{Key: terminal.Enter, Label: again, Do: rematch},
			{Key: "r", Do: rematch},
			{Key: terminal.Escape, Label: words.Phrase("lobby"), Do: v.loop.Pop},
		},
		Leave: play.Choice{Label: v.leaveLabel(), Do: leave},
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
		if boat.ready && boat.Rival == "" {
			ready = append(ready, boat.Name)
		}
	}
	present := v.room.namesInUse() // by name, as somebody who has come back is another guest
	for _, s := range v.contest.seats {
		if s.guest != nil && !slices.Contains(present, s.guest.name(s.person)) {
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
