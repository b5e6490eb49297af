package play

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/castaways/castaways/cmd/castaways/internal/play/ending"
	"github.com/castaways/castaways/cmd/castaways/internal/play/watch"
	"github.com/castaways/castaways/cmd/internal/sea/replays"
	"github.com/castaways/castaways/cmd/internal/tui/screen"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/render"
	"github.com/castaways/castaways/sim"
)

// conclude stores what a round leaves behind, and returns the screen that follows it.
func (r *localRound) conclude() *Result {
	path, warning := r.closeRecordings()
	names := Names(r.Rowers)
	r.series = r.series.After(r.View)
	r.Session.Report(scoreLine(names, r.View))

	var report Report
	if r.match.Finished != nil {
		report = r.match.Finished(Outcome{Match: r.match, View: r.View, Names: names, Replay: path})
	}
	if report.Share != "" {
		// Only the latest is worth pasting.
		isEarlier := func(line string) bool { return line == r.match.shared }
		r.Session.Results = slices.DeleteFunc(r.Session.Results, isEarlier)
		r.Session.Report(report.Share)
		r.match.shared = report.Share
	}
	result := &Result{Stage: &r.Stage, Ending: ending.Ending{
		View: r.View, Events: r.contest.Events, Title: r.title(), Series: r.series,
		Notes: report.Notes, Share: report.Share, Warning: cmp.Or(report.Warning, warning),
	}}
	if len(r.starGoals) > 0 && !ending.Contested(r.View) {
		result.Ending.Stars = &ending.Stars{Earned: r.match.Chart.Stars(r.View), Goals: r.starGoals}
	}
	result.Choices = r.nextRoundChoices(report)
	if path != "" {
		result.Choices = append(result.Choices, r.replayChoices(result, path)...)
	}
	result.Leave = Choice{Label: r.leaveLabel(), Do: r.Loop.Pop}
	return result
}

func (r *localRound) leaveLabel() string {
	if r.match.InMenu {
		return r.Session.Words().Phrase("menu")
	}
	return r.Session.Words().Phrase("quit")
}

// nextRoundChoices returns the choices that lead to another round.
func (r *localRound) nextRoundChoices(report Report) []Choice {
	again := RematchLabel(r.Session.Words(), r.View, r.series)
	if report.Next == nil || r.series.Open() {
		return []Choice{{terminal.Enter, again, r.rematch}, {Key: "r", Do: r.rematch}}
	}
	goOn := func() {
		next := *report.Next
		next.InMenu = r.match.InMenu
		r.replaceWith(New(r.Session, next))
	}
	return []Choice{{terminal.Enter, report.NextLabel, goOn}, {"r", again, r.rematch}}
}

func (r *localRound) rematch() {
	match := r.match
	match.RecordTo = ""
	if !match.SameSea && match.Chart == nil {
		match.Setup = NextSea(match.Setup)
	}
	r.replaceWith(newRound(r.Session, match, r.series))
}

func (r *localRound) replayChoices(result *Result, path string) []Choice {
	view := func() {
		failed := func(err error) { result.Ending.Warning = err.Error() }
		r.Loop.Push(watch.Screen(r.Session, path, render.Options{}, failed))
	}
	return []Choice{
		{Key: "v", Label: r.Session.Words().Phrase("view replay"), Do: view},
		{Key: "g", Label: r.Session.Words().Phrase("save GIF"), Do: func() { r.saveGIF(result, path) }},
	}
}

// saveGIF writes the best few seconds in the background, once.
func (r *localRound) saveGIF(result *Result, replayPath string) {
	e := &result.Ending
	if e.Remark != "" {
		return
	}
	words := r.Session.Words()
	e.Remark = words.Phrase("Saving the best moment…")
	clip := watch.Clip{Every: time.Second / 15, Language: words.Language(), AlwaysResult: true}
	clip.Look.Palette = r.Session.Prefs.Palette
	clip.From, clip.To = e.BestMoment(6 * sim.TicksPerSecond)
	path := filepath.Join(r.Session.Store.DataDir, "gifs", r.Loop.Now().Format("20060102-150405.gif"))

	saved := make(chan error, 1)
	result.finishWork = sync.OnceFunc(func() {
		if err := <-saved; err != nil {
			e.Remark, e.Warning = "", words.Phrase("the GIF was not saved: %v", err)
		} else {
			e.Remark, e.Warning = words.Phrase("Saved as %s", path), ""
		}
		r.Session.Warn(cmp.Or(e.Remark, e.Warning))
	})
	r.Loop.Go(func(ctx context.Context) screen.Message {
		defer close(saved)
		ctx = context.WithoutCancel(ctx) // it takes a second, and a rematch must not lose it
		recorded, err := replays.Read(ctx, replayPath, nil)
		if err = cmp.Or(err, os.MkdirAll(filepath.Dir(path), 0o777)); err == nil {
			err = clip.Save(ctx, recorded, path)
		}
		saved <- err
		return workDone{}
	})
}
