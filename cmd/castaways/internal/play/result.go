package play

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/castaways/castaways/cmd/castaways/internal/match"
	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/internal/lang"
	"github.com/castaways/castaways/cmd/internal/sea/replays"
	"github.com/castaways/castaways/cmd/internal/tui/screen"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/render"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim/round"
)

const (
	// whistleTime is how long the last picture stands, while hands come to rest.
	whistleTime = lingerTime + 100*time.Millisecond
	resultFrame = time.Second / 30
)

// Result is the screen after a round: a celebration, and behind Tab the table and the plot.
type Result struct {
	*Display
	Ending  Ending // its Names are filled in here
	Choices []ui.Choice
	Leave   ui.Choice // its keys are filled in here: the helm's QuitKey, and Esc

	keys       *ui.Choices
	opened     time.Time
	detailed   bool
	savesGIF   bool // or has saved it
	highlight  highlight
	finishWork func() // waits for work in the background, and tells how it went
}

// RematchLabel says what another round would be.
func RematchLabel(words *lang.Words, last match.Outcome) string {
	switch {
	case last.Series.Open():
		return words.Phrase("next round")
	case len(last.Names) == 1:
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
		r.keys, r.opened = ui.NewChoices(r.offer), loop.Now()
		loop.WakeAfter(whistleTime)
		if can := loop.Abilities(); !can.SlowLink && !r.Session.Look(can).Steady {
			r.highlight.wind(loop, &r.Ending)
		}
	case *round.Round:
		wait := max(-r.sinceWhistle(), 0)
		r.highlight.start(message, loop.Now().Add(wait))
		loop.WakeAfter(wait)
	case screen.Tick:
		r.highlight.advance(loop, &r.Ending)
		if r.confettiFalls() || r.highlight.playing() {
			loop.WakeAfter(resultFrame)
		}
	case workDone, screen.Closed:
		if r.finishWork != nil {
			r.finishWork()
		}
	case terminal.Event:
		if r.sinceWhistle() < 0 {
			r.Helm.Handle(loop, message)
		} else if !r.Helm.lingers(message, loop.Now()) {
			r.keys.Handle(message)
		}
	}
}

func (r *Result) sinceWhistle() time.Duration { return r.Loop.Now().Sub(r.opened) - whistleTime }

// offer returns the Choices, and the keys that every result has.
func (r *Result) offer() (choices []ui.Choice) {
	for _, choice := range r.Choices {
		do := choice.Do
		choice.Do = func() {
			r.detailed = false // a choice answers on the card
			do()
		}
		choices = append(choices, choice)
	}
	words := r.Session.Words()
	tab := ui.Choice{Key: terminal.Tab, Label: words.Phrase("table"), Do: func() { r.detailed = !r.detailed }}
	if r.detailed {
		tab.Label = words.Phrase("back")
	}
	leave := r.Leave
	leave.Key, leave.Also = r.Helm.QuitKey(), []terminal.Key{terminal.Escape}
	return append(choices, tab, leave)
}

// confettiFalls reports whether it does just now. It never does if a rival has beaten
// the people here, or they prefer a still screen.
func (r *Result) confettiFalls() bool {
	winner, won := r.Ending.winner()
	if won && !r.Ending.Plan.Seats[winner].IsPerson() && len(r.Helm.boats) > 0 {
		return false
	}
	steady := r.Session.Look(r.Loop.Abilities()).Steady
	return r.Ending.happy() && !steady && r.sinceWhistle() < confettiTime
}

// Draw implements screen.Screen.
func (r *Result) Draw(g *grid.Grid) {
	look := r.Session.Look(r.Loop.Abilities())
	paint := painter{ui.Keys{Theme: ui.NewTheme(look), Words: r.Session.Words()}}
	if width, height := g.Size(); r.sinceWhistle() < 0 {
		r.drawSea(g)
		paint.Banner(g, grid.Rect(0, height/8, width, ui.BannerHeight), paint.Strong.Say(r.whistle()))
		return
	}
	r.renderer.DrawSea(g, r.highlight.view(&r.Ending), look)
	r.Ending.Names = r.names()
	if r.detailed {
		paint.detail(g, &r.Ending, r.keys)
		return
	}
	if _, height := g.Size(); height < roomyHeight && r.highlight.encore() {
		paint.standAside(g, &r.Ending, r.keys)
		return
	}
	if winner, _ := r.Ending.winner(); r.confettiFalls() {
		paint.confetti(g, paint.Players[winner].Fg, r.sinceWhistle())
	}
	paint.celebrate(g, &r.Ending, r.keys)
}

func (r *Result) whistle() string {
	words, view := r.Session.Words(), r.Ending.View
	switch _, delivered := view.Totals(); {
	case !view.EndedEarly:
		return words.Phrase("Time!")
	case view.Goal > 0 && delivered >= view.Goal:
		return words.Phrase("Done!")
	default:
		return words.Phrase("Sunk!")
	}
}

// replayChoices offers the round's replay, if that was kept.
func (r *Result) replayChoices() []ui.Choice {
	if r.Ending.Replay == "" {
		return nil
	}
	view := func() {
		failed := func(err error) { r.Ending.Warning = err.Error() }
		r.Loop.Push(Watch(r.Session, r.Ending.Replay, render.Options{}, failed))
	}
	return []ui.Choice{
		{Key: "v", Label: r.Session.Words().Phrase("view replay"), Do: view},
		{Key: "g", Label: r.Session.Words().Phrase("save GIF"), Do: r.saveGIF},
	}
}

// shareChoices offers the line to send to a friend, if there is one.
func (r *Result) shareChoices() []ui.Choice {
	if r.Ending.Share == "" {
		return nil
	}
	told := func(remark string) { r.Ending.Remark = remark }
	return []ui.Choice{ui.CopyChoice(r.Loop, r.Session.Words(), r.Helm.FreeKey("cxz"), r.Ending.Share, told)}
}

// saveGIF writes the best few seconds in the background, once.
func (r *Result) saveGIF() {
	e := &r.Ending
	if r.savesGIF {
		return
	}
	r.savesGIF = true
	words := r.Session.Words()
	e.Remark = words.Phrase("Saving the best moment…")
	clip := Clip{Every: time.Second / 15, Language: words.Language(), AlwaysResult: true}
	clip.Look.Palette = r.Session.Prefs.Palette
	clip.From, clip.To = e.bestMoment(momentTicks)
	path := filepath.Join(r.Session.Store.DataDir, "gifs", r.Loop.Now().Format("20060102-150405.gif"))

	saved := make(chan error, 1)
	r.finishWork = sync.OnceFunc(func() {
		if err := <-saved; err != nil {
			e.Remark, e.Warning, r.savesGIF = "", words.Phrase("the GIF was not saved: %v", err), false
		} else {
			e.Remark, e.Warning = words.Phrase("Saved as %s", path), ""
		}
		r.Session.Warn(cmp.Or(e.Remark, e.Warning))
	})
	r.Loop.Go(func(ctx context.Context) screen.Message {
		defer close(saved)
		ctx = context.WithoutCancel(ctx) // it takes a second, and a rematch must not lose it
		saved <- saveClip(ctx, clip, e.Replay, path)
		return workDone{}
	})
}

func saveClip(ctx context.Context, clip Clip, replayPath, path string) error {
	recorded, err := replays.Read(ctx, replayPath, nil)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return clip.Save(ctx, recorded, path)
}
