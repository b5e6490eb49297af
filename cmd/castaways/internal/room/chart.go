package room

import (
	"slices"
	"strings"

	"github.com/castaways/castaways/cmd/castaways/internal/play/ending"
	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/internal/sea/chart"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

// chart returns what the room plays, or nil for seas made by chance.
func (v *Visit) chart() *chart.Chart { return v.room.registry.options.Chart }

func (v *Visit) inLanguage(text chart.Text) string {
	return text.In(string(v.session.Words().Language()))
}

func (v *Visit) chartTitle() string {
	if v.chart() == nil {
		return ""
	}
	return v.inLanguage(v.chart().Title)
}

// story returns the chart's story, for a lobby that has room for it.
func (v *Visit) story(theme ui.Theme, width int) []grid.Line {
	if v.chart() == nil || v.chart().Story == (chart.Text{}) {
		return nil
	}
	text := strings.Join(strings.Fields(v.inLanguage(v.chart().Story)), " ")
	return grid.Line{theme.Faint.Say(text)}.Wrap(width)
}

// stars returns how the chart went, if it awards any and was played as its author set it.
func (v *Visit) stars(last *sim.View) *ending.Stars {
	played := v.chart()
	if played == nil || ending.Contested(last) || !played.IsUnchanged(v.contest.Round.Setup()) {
		return nil
	}
	all := played.StarGoals(len(last.Boats))
	goals := slices.DeleteFunc(all[:], func(points int) bool { return points == 0 })
	if len(goals) == 0 {
		return nil
	}
	return &ending.Stars{Earned: played.Stars(last), Goals: goals}
}
