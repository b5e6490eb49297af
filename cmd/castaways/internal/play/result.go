package play

import (
	"slices"
	"time"

	"github.com/castaways/castaways/cmd/castaways/internal/play/ending"
	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/internal/lang"
	"github.com/castaways/castaways/cmd/internal/tui/screen"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/input"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

const (
	// whistleTime is how long the last picture stands, while hands come to rest.
	whistleTime   = lingerTime + 100*time.Millisecond
	confettiEvery = time.Second / 15
)

// Result is the screen after a round: a celebration, and behind Tab the table and the plot.
type Result struct {
	Stage   *Stage
	Ending  ending.Ending // its Names are filled in here
	Choices []Choice
	Leave   Choice // its key is the keyboard's QuitKey, and Esc

	opened     time.Time
	detailed   bool
	finishWork func() // waits for work in the background, and tells how it went
}

// Choice is a key that the result offers. One without a label works but is not shown.
type Choice struct {
	Key   terminal.Key
	Label string
	Do    func()
}

// RematchLabel says what another round would be.
func RematchLabel(words *lang.Words, last *sim.View, series ending.Series) string {
	switch {
	case series.Open():
		return words.Phrase("next round")
	case len(last.Boats) == 1:
		return words.Phrase("row again")
	}
	return words.Phrase("rematch")
}

// workDone says that work in the background has ended.
type workDone struct{}

// Update implements screen.Screen.
func (r *Result) Update(loop *screen.Loop, message screen.Message) {
	switch message := message.(type) {
	case screen.Opened:
		r.opened = loop.Now()
		loop.WakeAfter(whistleTime)
	case screen.Tick:
		if r.confettiFalls() {
			loop.WakeAfter(confettiEvery)
		}
	case workDone, screen.Closed:
		if r.finishWork != nil {
			r.finishWork()
		}
	case terminal.Event:
		if r.sinceWhistle() < 0 {
			r.Stage.Keyboard.Handle(loop, message)
		} else if !r.Stage.Keyboard.lingers(message, loop.Now()) && message.Kind == terminal.KeyPressed {
			r.press(message.Key)
		}
	}
}

func (r *Result) sinceWhistle() time.Duration { return r.Stage.Loop.Now().Sub(r.opened) - whistleTime }

func (r *Result) press(key terminal.Key) {
	if key == terminal.Space {
		key = terminal.Enter
	}
	switch chosen := slices.IndexFunc(r.Choices, func(c Choice) bool { return c.Key == key }); {
	case chosen >= 0:
		r.detailed = false
		r.Choices[chosen].Do()
	case key == terminal.Tab:
		r.detailed = !r.detailed
	case key == terminal.Escape, key == r.Stage.Keyboard.QuitKey():
		r.Leave.Do()
	}
}

// confettiFalls unless a rival has beaten the people here, or they prefer a still screen.
func (r *Result) confettiFalls() bool {
	winner, won := r.Ending.Winner()
	if won && r.Stage.Rowers[winner].Rival != "" && len(r.Stage.Keyboard.boats) > 0 {
		return false
	}
	steady := r.Stage.Session.Look(r.Stage.Loop.Abilities()).Steady
	return r.Ending.Happy() && !steady && r.sinceWhistle() < ending.ConfettiTime
}

// Draw implements screen.Screen.
func (r *Result) Draw(g *grid.Grid) {
	look := r.Stage.Session.Look(r.Stage.Loop.Abilities())
	painter := ending.Painter{Theme: ui.NewTheme(look), Words: r.Stage.Session.Words()}
	if width, height := g.Size(); r.sinceWhistle() < 0 {
		r.Stage.drawSea(g)
		painter.Banner(g, ui.Box{Y: height / 8, Width: width, Height: ui.BannerHeight}, painter.Strong.Say(r.whistle()))
		return
	}
	r.Stage.renderer.DrawSea(g, r.Ending.Sea(), look)
	r.Ending.Names = r.Stage.names()
	if r.detailed {
		painter.Detail(g, &r.Ending, r.hints(painter.Words.Phrase("back")))
		return
	}
	if winner, _ := r.Ending.Winner(); r.confettiFalls() {
		painter.Confetti(g, painter.Players[winner].Fg, r.sinceWhistle())
	}
	painter.Celebrate(g, &r.Ending, r.hints(painter.Words.Phrase("table")))
}

func (r *Result) whistle() string {
	words, view := r.Stage.Session.Words(), r.Ending.View
	switch _, delivered := view.Totals(); {
	case !view.EndedEarly:
		return words.Phrase("Time!")
	case view.Goal > 0 && delivered >= view.Goal:
		return words.Phrase("Done!")
	default:
		return words.Phrase("Sunk!")
	}
}

func (r *Result) hints(tab string) (hints []ui.Hint) {
	keys := r.Stage.Keys()
	for _, choice := range r.Choices {
		if choice.Label != "" {
			hints = append(hints, ui.Hint{Key: keys.Label(input.Key(choice.Key)), Action: choice.Label})
		}
	}
	quit := keys.Label(input.Key(r.Stage.Keyboard.QuitKey()))
	return append(hints, ui.Hint{Key: "Tab", Action: tab}, ui.Hint{Key: quit, Action: r.Leave.Label})
}
