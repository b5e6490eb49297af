package replays

import (
	"fmt"
	"slices"
	"strings"

	"github.com/castaways/castaways/cmd/internal/film"
	"github.com/castaways/castaways/cmd/internal/lang"
	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/render"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/replay"
)

// FramesPerSecond is the rate of a Film.
const FramesPerSecond = 30

const ticksPerFrame = sim.TicksPerSecond / FramesPerSecond

// Film is a replay as a film.Film. Any frame is as quick to draw as the next.
type Film struct {
	replay   *replay.Replay
	look     render.Options
	words    *lang.Words
	renderer render.Renderer
	view     sim.View
}

// NewFilm returns a replay as a film with the given look and words, and the options to play it with.
func NewFilm(r *replay.Replay, look render.Options, words *lang.Words) (*Film, film.Options) {
	look.Words = words
	for player, name := range r.Names {
		look.Names[player] = shortened(name)
	}
	f := &Film{replay: r, look: look, words: words}
	return f, film.Options{FramesPerSecond: FramesPerSecond, Notice: f.notice(), Marks: f.marks(), Words: words}
}

// Span implements film.Film. The last frame is the last tick.
func (f *Film) Span() film.Span { return film.Span{End: frameAt(f.replay.End()) + 1} }

// frameAt returns the first frame that shows a tick.
func frameAt(tick sim.Tick) int { return int((tick + ticksPerFrame - 1) / ticksPerFrame) }

// Draw implements film.Film.
func (f *Film) Draw(g *grid.Grid, shot film.Shot) {
	f.replay.View(sim.Tick(shot.Frame)*ticksPerFrame, &f.view)
	f.look.Depth, f.look.ASCII = render.DepthOf(shot.Colors), !shot.Unicode
	f.renderer.Draw(g, &f.view, f.look)
}

// Locate returns where a place on the sea fell in the last picture.
func (f *Film) Locate(x, y float64) (column, row int) {
	return f.renderer.Locate(physics.Vec{X: x, Y: y})
}

// Notice says in English how a replay falls short of its round, and who forfeited. It may be empty.
func Notice(r *replay.Replay) string { return (&Film{replay: r}).notice() }

func (f *Film) notice() string {
	var notices []string
	for _, forfeit := range f.replay.Forfeits[:min(len(f.replay.Forfeits), sim.MaxBoats)] {
		reason := grid.Printable(forfeit.Reason)
		notices = append(notices, f.phrase("%s forfeited: %s.", f.name(forfeit.Player), reason))
	}
	if f.replay.Truncated {
		hundredths := f.replay.End() * 100 / sim.TicksPerSecond
		notices = append(notices, f.phrase("The file is cut short at t=%gs.", float64(hundredths)/100))
	}
	if f.replay.Difference() != nil {
		notices = append(notices, f.phrase("The game has changed since: this is the recorded track."))
	}
	return strings.Join(notices, " ")
}

// marks returns the big moments.
func (f *Film) marks() (marks []film.Mark) {
	add := func(tick sim.Tick, player sim.Player, glyph, label string) {
		marks = append(marks, film.Mark{
			Frame: frameAt(tick), Glyph: glyph, Color: f.look.PlayerColor(player), Label: label,
		})
	}
	capacity := f.replay.Setup.Rules.Boat.Capacity
	var unloaded [sim.MaxBoats]int // since each boat last took somebody aboard
	for _, e := range f.replay.Events() {
		switch name := f.name(e.Player); e.Kind {
		case sim.Rammed:
			add(e.Tick, e.By, "◆", f.phrase("%s rams %s", f.name(e.By), name))
		case sim.Crashed:
			add(e.Tick, e.Player, "!", f.phrase("%s crashes", name))
		case sim.Wrecked:
			add(e.Tick, e.Player, "x", f.phrase("%s sinks", name))
		case sim.CaptainSaved:
			add(e.Tick, e.Player, "★", f.phrase("%s saves the captain", name))
		case sim.PickedUp:
			unloaded[e.Player] = 0
		case sim.Delivered:
			if unloaded[e.Player]++; unloaded[e.Player] == capacity {
				add(e.Tick, e.Player, "+", f.phrase("%s brings home a full boat", name))
			}
		}
	}
	for _, forfeit := range f.replay.Forfeits {
		add(forfeit.Tick, forfeit.Player, "x", f.phrase("%s forfeits", f.name(forfeit.Player)))
	}
	slices.SortStableFunc(marks, func(a, b film.Mark) int { return a.Frame - b.Frame })
	return marks
}

func (f *Film) name(player sim.Player) string {
	const maxColumns = 24
	if name := f.replay.Names[player]; name != "" {
		return grid.Clip(shortened(name), maxColumns)
	}
	return fmt.Sprint("P", player.Number())
}

// shortened cuts a name from a file, which may run to megabytes, to more than is ever shown.
func shortened(name string) string { return fmt.Sprintf("%.200s", name) }

func (f *Film) phrase(english string, args ...any) string {
	return fmt.Sprintf(f.words.Lookup(english), args...)
}
