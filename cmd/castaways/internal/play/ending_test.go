package play

import (
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/castaways/castaways/cmd/castaways/internal/match"
	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/internal/lang"
	"github.com/castaways/castaways/cmd/internal/testkit/langtest"
	"github.com/castaways/castaways/render"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

// duel returns a minute's round in which the events are all that happened.
func duel(events ...sim.Event) *Ending {
	view := &sim.View{Rules: sim.DefaultRules(), Tick: sim.Ticks(60), Boats: make([]sim.Boat, 2)}
	view.Rules.Rescue.RoundSeconds = 60
	for _, event := range events {
		view.Boats[event.Player].Score += event.Points
		if event.Kind == sim.Delivered {
			view.Boats[event.Player].Delivered++
		}
	}
	return &Ending{Outcome: match.Outcome{View: view, Events: events, Names: []string{"Ana", "Bia"}}}
}

func trip(player sim.Player, second float64, people int) (events []sim.Event) {
	for i := range sim.Tick(people) {
		tick := sim.Ticks(second) + 10*i
		events = append(events, sim.Event{Kind: sim.Delivered, Tick: tick, Player: player, People: 1, Points: 30})
	}
	return events
}

func ram(by sim.Player, second float64) []sim.Event {
	return []sim.Event{{Kind: sim.Rammed, Tick: sim.Ticks(second), Player: by.Opponent(), By: by, People: 4}}
}

func picture(e *Ending, words *lang.Words, width, height int) string {
	g := grid.New(width, height)
	choices := ui.NewChoices(func() []ui.Choice {
		return []ui.Choice{{Key: "enter", Label: strings.Repeat("n", 40)}, {Key: "q", Label: strings.Repeat("q", 40)}}
	})
	painter{ui.Keys{Theme: ui.NewTheme(render.Options{}), Words: words}}.celebrate(g, e, choices)
	return g.String()
}

func TestAwardsAreEarnedAndShared(t *testing.T) {
	e := duel(slices.Concat(trip(1, 10, 6), ram(0, 20), trip(0, 30, 5), trip(0, 58, 4))...)
	assert.Equal(t, []award{
		{Player: 0, Title: "Comeback", Reason: "was 180 behind"},
		{Player: 1, Title: "Biggest load", Reason: "6 in one trip"},
		{Player: 0, Title: "Battering ram", Reason: "1 ram"},
	}, e.awards(lang.New(lang.English)))

	assert.Empty(t, duel().awards(lang.New(lang.English)), "nothing happened")
	assert.Empty(t, duel(slices.Concat(ram(0, 5), ram(1, 9))...).awards(lang.New(lang.English)), "a tie")
}

func TestTheBestMomentIsWhereMostHappened(t *testing.T) {
	length := sim.Ticks(6)
	from, to := duel(slices.Concat(trip(0, 5, 9), ram(0, 30), trip(1, 50, 9))...).bestMoment(length)
	assert.Equal(t, length, to-from)
	assert.True(t, from < sim.Ticks(29) && sim.Ticks(31) < to)

	from, to = duel().bestMoment(length)
	assert.Equal(t, [2]sim.Tick{sim.Ticks(54), sim.Ticks(60)}, [2]sim.Tick{from, to})
}

func TestEveryKindOfEndingIsToldWhole(t *testing.T) {
	goals := []int{500, 600, 700}
	together := func(e *Ending, stars int) {
		e.Stars, e.View.Friendly = &match.Stars{Earned: stars, Goals: goals}, true
	}
	crash := sim.Event{Kind: sim.Crashed, Tick: 900}
	for want, change := range map[string]func(*Ending){
		"Ana wins by 90!":               func(*Ending) {},
		"Ana wins on swimmers rescued!": func(e *Ending) { e.View.Boats[1].Score = e.View.Boats[0].Score },
		"The gale wins":                 func(e *Ending) { e.View.Mode, e.View.Friendly = sim.Crew, true },
		"The crew made 9180":            func(e *Ending) { e.View.Mode, e.View.Boats[0].Score = sim.Crew, 9000 },
		"The first star takes 500.":     func(e *Ending) { together(e, 0) },
		"1 star, with 450":              func(e *Ending) { together(e, 1) },
		"by 90! 1 star, with 180 points.": func(e *Ending) {
			e.Stars, e.Plan.Seats = &match.Stars{Earned: 1, Goals: goals}, []match.Seat{{Rival: "hard"}, {}}
		},
		"by 90! Out of lives: Bia.":     func(e *Ending) { e.View.Boats[1].Out = true },
		"The lives ran out after 1:00.": func(e *Ending) { e.View.Boats[0].Out, e.View.Boats[1].Out = true, true },
		"15 of the 20": func(e *Ending) {
			together(e, 0)
			e.View.Goal = 20
		},
		"All three stars":     func(e *Ending) { together(e, 3) },
		"15 swimmers rescued": func(e *Ending) { e.View.Friendly = true },
		"saved the captain": func(e *Ending) {
			e.Events = []sim.Event{crash, crash, crash, {Kind: sim.CaptainSaved, Tick: 999}}
		},
		"Out of lives after 1:00": func(e *Ending) {
			e.View.Boats, e.Names, e.Events = []sim.Boat{{Out: true}}, e.Names[:1], nil
		},
	} {
		for _, size := range []image.Point{{60, 20}, {120, 31}} {
			e := duel(slices.Concat(trip(1, 10, 6), ram(0, 20), trip(0, 30, 5), trip(0, 58, 4))...)
			change(e)
			assert.Contains(t, picture(e, lang.New(lang.English), size.X, size.Y), want)
			for _, language := range []lang.Language{lang.English, lang.Portuguese} {
				listener, words := langtest.NewListener(t), lang.New(language)
				words.Listen = listener.Hear
				listener.AssertWhole(picture(e, words, size.X, size.Y))
			}
		}
	}
}

func TestACrowdedCardKeepsItsNewsAndItsKeys(t *testing.T) {
	e := duel(slices.Concat(trip(1, 10, 6), ram(0, 20), trip(0, 30, 7))...)
	e.Names[0] = "Maria Eduarda Albuquerque de Vasconcelos"
	e.Series = match.Series{BestOf: 5, Rounds: 2}
	e.Notes, e.Warning, e.Share = []string{"one", "two", "three"}, "alarm", strings.Repeat("share ", 15)+"end"
	shown := picture(e, lang.New(lang.English), 60, 20)
	for _, text := range []string{e.Names[0] + " wins", "alarm", "three", "end", "Q qqq"} {
		assert.Contains(t, shown, text)
	}
}
