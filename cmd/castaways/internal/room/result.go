package room

import (
	"strings"

	"github.com/castaways/castaways/cmd/castaways/internal/ending"
	"github.com/castaways/castaways/cmd/castaways/internal/play"
	"github.com/castaways/castaways/cmd/internal/terminal"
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

// tellWhoIsReady lets a guest who lingers over the result know that others are waiting.
func (v *Visit) tellWhoIsReady() {
	if v.result == nil {
		return
	}
	var names []string
	for _, boat := range v.lobby.boats {
		if boat.ready && boat.Rival == "" {
			names = append(names, boat.Name)
		}
	}
	v.result.Ending.Remark = ""
	if len(names) > 0 {
		v.result.Ending.Remark = v.session.Words().Phrase("Ready for more: %s", strings.Join(names, ", "))
	}
}
