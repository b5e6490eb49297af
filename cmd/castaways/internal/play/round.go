package play

import (
	"context"
	"slices"
	"strings"

	"github.com/castaways/castaways/cmd/castaways/internal/match"
	"github.com/castaways/castaways/cmd/castaways/internal/profile"
	"github.com/castaways/castaways/cmd/castaways/internal/profile/prefs"
	"github.com/castaways/castaways/cmd/castaways/internal/profile/progress"
	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/sea/chart"
	"github.com/castaways/castaways/cmd/internal/sea/replays"
	"github.com/castaways/castaways/cmd/internal/tui/screen"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/input"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/replay"
)

// roundScreen shows a round that runs in the screen's own loop, and so can be paused.
type roundScreen struct {
	Display
	round    *match.Round
	options  Options
	pacer    *screen.Pacer
	recorder *replays.Recorder // for Options.RecordTo
	shared   string            // the last Report.Share of the match

	halted      bool   // another screen is on top
	next        func() // what to do instead of resuming
	tellsOfSize bool
	starGoals   []int
	ghost       *replay.Replay
	ghostView   sim.View
}

func newRoundScreen(s *profile.Session, plan match.Plan, series match.Series, options Options) (*roundScreen, error) {
	plan.Seats = match.Named(plan.Seats, s.Prefs.Names)
	started, err := match.Start(plan, series)
	if err != nil {
		return nil, err
	}
	started.RecordIn(replays.Folder{Path: s.Store.ReplayFolder()})
	return &roundScreen{
		Display: Display{Session: s, Plan: started.Plan, Series: started.Series},
		round:   started, options: options, starGoals: started.Plan.StarGoals(),
	}, nil
}

// Update implements screen.Screen.
func (r *roundScreen) Update(loop *screen.Loop, message screen.Message) {
	switch message := message.(type) {
	case screen.Opened:
		r.open(loop)
	case screen.Uncovered:
		r.resume()
	case screen.Tick:
		r.tick()
	case terminal.Event:
		r.handle(message)
	case *replay.Replay:
		r.ghost = message
	case screen.Closed:
		r.closeReplays()
	}
}

func (r *roundScreen) open(loop *screen.Loop) {
	r.Loop, r.pacer = loop, screen.NewPacer(loop, match.TickTime)
	r.follow()
	r.seatPeople()
	r.tellsOfSize = len(r.Helm.boats) > 0 && r.mayTellOfSize()
	if path := r.options.RecordTo; path != "" {
		var err error
		if r.recorder, err = r.round.RecordTo(path); err != nil {
			loop.Quit(cli.Usagef("--record: %w", err))
		}
	}
	if path := r.Plan.Ghost; path != "" {
		loop.Go(func(ctx context.Context) screen.Message {
			ghost, _ := replays.Read(ctx, path, nil) // a ghost that does not load is left out
			return ghost
		})
	}
	if r.Plan.Chart != nil && !r.Plan.StoryTold && len(r.Helm.boats) > 0 {
		r.halt(newStory(r))
		return
	}
	r.resume()
}

// seatPeople reads the names and keys from the preferences, which the settings may have changed.
func (r *roundScreen) seatPeople() {
	r.round.Plan.Seats = match.Named(r.Plan.Seats, r.Session.Prefs.Names)
	r.Plan = r.round.Plan
	var boats []sim.Player
	for boat, seat := range r.Plan.Seats {
		if seat.IsPerson() {
			boats = append(boats, sim.Player(boat))
		}
	}
	r.TakeBoats(boats)
	r.Helm.Join(r.round)
}

func (r *roundScreen) halt(over screen.Screen) {
	r.halted = true
	r.Loop.Push(over)
}

// leaveTo closes the screen on top, and has the round do something other than resume.
func (r *roundScreen) leaveTo(next func()) {
	r.next = next
	r.Loop.Pop()
}

func (r *roundScreen) resume() {
	if r.next != nil {
		r.next()
		return
	}
	r.halted = false
	r.pacer.Restart()
	r.awaitFrame()
}

// awaitFrame has every tick drawn in graphics, which are fine enough to show the difference.
func (r *roundScreen) awaitFrame() {
	ticks := match.TicksPerFrame
	if r.Session.Look(r.Loop.Abilities()).Graphics() {
		ticks = 1
	}
	r.Loop.WakeAt(r.pacer.Due(ticks))
}

func (r *roundScreen) handle(event terminal.Event) {
	r.Tune()
	steered := r.SwitchSteering(event) || r.Helm.Handle(r.Loop, event)
	pressed := event.Kind == terminal.KeyPressed
	lookedAway := event.Kind == terminal.FocusLost && len(r.Helm.boats) > 0
	switch {
	case lookedAway, r.Loop.TooSmall(), event.Kind == terminal.Resumed, event.Kind == terminal.Clicked,
		pressed && prefs.Pauses(event.Key):
		r.halt(newPause(r))
	case pressed && r.allOut() && event.Key == r.skipKey():
		r.round.Finish()
	case steered:
		r.Loop.WakeAt(r.pacer.Due(1)) // a tick early, so that the key shows sooner
	}
	r.Loop.SkipDraw()
}

func (r *roundScreen) tick() {
	if r.halted {
		return
	}
	if r.Loop.TooSmall() {
		r.halt(newPause(r))
		return
	}
	r.pacer.Run(r.round.Step)
	r.follow()
	r.Ring()
	if r.round.Over() {
		r.Loop.Replace(r.conclude())
	}
	r.awaitFrame()
}

// follow brings the display up to the round.
func (r *roundScreen) follow() {
	r.View, r.Countdown, r.Hint, r.Ghost = r.round.View(), r.round.Countdown, r.round.Hint(), nil
	if r.ghost != nil && r.View.Tick <= r.ghost.End() {
		r.ghost.View(r.View.Tick, &r.ghostView)
		if len(r.ghostView.Boats) > 0 {
			r.Ghost = &r.ghostView.Boats[0]
		}
	}
}

// allOut reports whether the people here have lost their last lives, so that only rivals row on.
func (r *roundScreen) allOut() bool {
	rowsOn := func(boat sim.Player) bool { return !r.View.Boats[boat].Out }
	return len(r.Helm.boats) > 0 && !slices.ContainsFunc(r.Helm.boats, rowsOn)
}

func (r *roundScreen) skipKey() terminal.Key { return r.Helm.FreeKey("fnz") }

// closeReplays returns the kept replay's path. A full disk must not stop play, so a failure is only told.
func (r *roundScreen) closeReplays() (path, warning string) {
	if err := r.recorder.Close(); err != nil && r.options.RecordFailed != nil {
		r.options.RecordFailed(err)
	}
	r.recorder = nil
	path, err := r.round.Close()
	if err != nil {
		warning = r.Session.Words().Phrase("the replay was not kept: %v", err)
		r.Session.Warn(warning)
	}
	return path, warning
}

// Draw implements screen.Screen.
func (r *roundScreen) Draw(g *grid.Grid) {
	if r.halted {
		r.drawSea(g)
		return
	}
	if r.Countdown > 0 {
		r.Footer = r.footer()
	}
	r.Caption = r.caption()
	r.Display.Draw(g)
	if len(r.starGoals) > 0 && r.Countdown == 0 && r.Caption == "" && !r.reminds() {
		r.drawStars(g)
	}
}

func (r *roundScreen) caption() string {
	if !r.allOut() {
		return r.Advice()
	}
	return r.Session.Words().Phrase("Out of lives. %s skips to the result.", r.Keys().Label(input.Key(r.skipKey())))
}

func (r *roundScreen) footer() string {
	words := r.Session.Words()
	footer := words.Phrase("Esc pauses.")
	if r.Plan.ShowsSeed {
		footer += " " + r.seed()
	}
	if len(r.Helm.boats) == 1 {
		footer = words.Phrase("You may also use %s.", r.Keys().Labels(r.Helm.spareControls())) + " " + footer
	}
	if r.tellsOfSize {
		footer += " " + words.Phrase("A larger window shows more.")
	}
	return strings.TrimSpace(footer)
}

// mayTellOfSize reports whether the window is too small to show the sea in full, but only the first time that it is.
func (r *roundScreen) mayTellOfSize() bool {
	const fullWidth, fullHeight = 120, 31
	if width, height := r.Loop.Size(); width >= fullWidth && height >= fullHeight || r.Loop.Abilities().Images() {
		return false
	}
	if stored, _ := r.Session.Progress.Load(); stored.Last.ToldOfSize {
		return false
	}
	r.Session.Career().Remember(func(last *progress.Remembered) { last.ToldOfSize = true })
	return true
}

// seed names the sea, unless it is a chart's.
func (r *roundScreen) seed() string {
	if r.Plan.Chart != nil {
		return ""
	}
	return r.Session.Words().Phrase("Seed %d.", r.View.Seed)
}

func (r *roundScreen) starGoal(stars, points int) grid.Line {
	theme := r.Theme()
	return grid.Line{theme.Gold.Say(theme.Stars(stars)), theme.Plain.Sayf(" %d", points)}
}

// drawStars shows in a corner what the next star takes.
func (r *roundScreen) drawStars(g *grid.Grid) {
	_, height := g.Size()
	theme, goals := r.Theme(), r.starGoals
	score := r.Plan.StarScore(r.View)
	line := grid.Line{theme.Gold.Say(theme.Stars(chart.MaxStars))}
	if next := slices.IndexFunc(goals, func(goal int) bool { return goal > score }); next >= 0 {
		line = append(r.starGoal(next+1, score), theme.Faint.Sayf("/%d", goals[next]))
	}
	margin := grid.Line{theme.Plain.Say(" ")}
	g.Write(0, height-1, slices.Concat(margin, line, margin)...)
}
