package play

import (
	"cmp"
	"context"
	"slices"

	"github.com/castaways/castaways/cmd/castaways/internal/play/ending"
	"github.com/castaways/castaways/cmd/castaways/internal/profile"
	"github.com/castaways/castaways/cmd/castaways/internal/profile/prefs"
	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/sea/chart"
	"github.com/castaways/castaways/cmd/internal/sea/replays"
	"github.com/castaways/castaways/cmd/internal/tui/screen"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/replay"
)

// localRound is the screen of a round that runs in this loop, and so can be paused.
type localRound struct {
	Stage
	match   Match
	series  ending.Series
	contest *Contest
	pacer   *screen.Pacer
	asked   *replays.Recorder // by --record

	hasStory  bool   // to tell before the countdown
	halted    bool   // another screen is on top
	next      func() // what to do instead of resuming
	coach     *chart.Coach
	starGoals []int
	ghost     *replay.Replay
	ghostView sim.View
}

func newRound(s *profile.Session, match Match, series ending.Series) (*localRound, error) {
	match.Setup.Boats = len(match.Seats)
	contest, err := NewContest(match.Setup, match.rowers(s))
	if err != nil {
		return nil, err
	}
	series = series.Before(contest.Round.View())
	contest.Keep.Path = s.Store.ReplayFolder()
	r := &localRound{Stage: Stage{Session: s, Rowers: contest.Rowers}, match: match, series: series, contest: contest}
	if match.Chart != nil {
		r.coach, r.starGoals = match.Chart.NewCoach(), match.starGoals()
	}
	return r, nil
}

// Update implements screen.Screen.
func (r *localRound) Update(loop *screen.Loop, message screen.Message) {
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
		r.closeRecordings()
	}
}

func (r *localRound) open(loop *screen.Loop) {
	r.Loop, r.pacer = loop, screen.NewPacer(loop, TickTime)
	r.follow()
	r.seatPeople()
	if path := r.match.RecordTo; path != "" {
		var err error
		if r.asked, err = replays.Create(path, r.contest.Round, Names(r.Rowers)); err != nil {
			loop.Quit(cli.Usagef("--record: %w", err))
		}
	}
	if path := r.match.Ghost; path != "" {
		loop.Go(func(ctx context.Context) screen.Message {
			ghost, _ := replays.Read(ctx, path, nil) // without its ghost, the round is still a round
			return ghost
		})
	}
	if r.hasStory {
		r.halt(story{r})
		return
	}
	r.resume()
}

// seatPeople reads the keys from the preferences, which the settings may have changed.
func (r *localRound) seatPeople() {
	r.Seat(r.match.hands()...)
	r.Rowers = r.match.rowers(r.Session)
	r.contest.SeatKeyboard(r.Keyboard)
}

func (r *localRound) halt(over screen.Screen) {
	r.halted = true
	r.Loop.Push(over)
}

// leaveTo closes the screen on top, and has the round do something other than resume.
func (r *localRound) leaveTo(next func()) {
	r.next = next
	r.Loop.Pop()
}

func (r *localRound) resume() {
	if r.next != nil {
		r.next()
		return
	}
	r.halted = false
	r.pacer.Restart()
	r.Loop.WakeAt(r.pacer.Due(TicksPerFrame))
}

func (r *localRound) handle(event terminal.Event) {
	r.Tune()
	lostHands := event.Kind == terminal.FocusLost && len(r.Keyboard.boats) > 0
	switch steered := r.Keyboard.Handle(r.Loop, event); {
	case lostHands, r.Loop.TooSmall(), event.Kind == terminal.Resumed,
		event.Kind == terminal.KeyPressed && prefs.Pauses(event.Key):
		r.halt(newPause(r))
	case event.Kind == terminal.KeyPressed && event.Key == r.skipKey() && r.allOut():
		r.contest.Round.Finish()
	case steered:
		r.Loop.WakeAt(r.pacer.Due(1)) // a tick early, as the key is waiting to be seen
	}
	r.Loop.SkipDraw()
}

func (r *localRound) tick() {
	switch {
	case r.halted:
		return
	case r.Loop.TooSmall():
		r.halt(newPause(r))
		return
	}
	r.pacer.Run(r.step)
	r.follow()
	r.Ring()
	if r.contest.Round.Over() {
		r.Loop.Replace(r.conclude())
	}
	r.Loop.WakeAt(r.pacer.Due(TicksPerFrame))
}

func (r *localRound) step() {
	r.contest.Step()
	if r.coach != nil && r.contest.Countdown == 0 {
		r.coach.Update(r.contest.Round.View())
	}
}

// follow brings the stage up to the round.
func (r *localRound) follow() {
	r.View, r.Countdown, r.Ghost = r.contest.Round.View(), r.contest.Countdown, nil
	if r.ghost != nil && r.View.Tick <= r.ghost.End() {
		r.ghost.View(r.View.Tick, &r.ghostView)
		if len(r.ghostView.Boats) > 0 {
			r.Ghost = &r.ghostView.Boats[0]
		}
	}
}

// Draw implements screen.Screen.
func (r *localRound) Draw(g *grid.Grid) {
	if r.halted {
		r.drawSea(g)
		return
	}
	if r.Countdown > 0 {
		r.Title, r.Footer = cmp.Or(r.series.Announce(r.Session.Words()), r.title()), r.footer()
	}
	r.Caption = r.caption()
	r.Stage.Draw(g)
	if len(r.starGoals) > 0 && r.Countdown == 0 && r.Caption == "" && !r.reminds() {
		r.drawStars(g)
	}
}

// allOut reports whether the people here have lost their last lives, so that only rivals row on.
func (r *localRound) allOut() bool {
	rowsOn := func(boat sim.Player) bool { return !r.View.Boats[boat].Out }
	return len(r.Keyboard.boats) > 0 && !slices.ContainsFunc(r.Keyboard.boats, rowsOn)
}

func (r *localRound) skipKey() terminal.Key { return r.Keyboard.FreeKey("fnz") }

// closeRecordings returns the kept replay's path. A full disk must not stop play, so a failure is only told.
func (r *localRound) closeRecordings() (path, warning string) {
	if err := r.asked.Close(); err != nil && r.match.RecordFailed != nil {
		r.match.RecordFailed(err)
	}
	r.asked = nil
	path, err := r.contest.Close()
	if err != nil {
		warning = r.Session.Words().Phrase("the replay was not kept: %v", err)
		r.Session.Warn(warning)
	}
	return path, warning
}

// replaceWith replaces the screen that is being updated by a new round, if that could be made.
func (r *localRound) replaceWith(next screen.Screen, err error) {
	if err != nil {
		r.Loop.Quit(err)
		return
	}
	r.Loop.Replace(next)
}
