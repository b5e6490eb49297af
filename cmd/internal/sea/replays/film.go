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

const (
	ticksPerFrame  = sim.TicksPerSecond / FramesPerSecond
	maxNameColumns = 24
)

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
	copy(look.Names[:], Names(r))
	f := &Film{replay: r, look: look, words: words}
	return f, film.Options{
		FramesPerSecond: FramesPerSecond, Notice: f.notice(), Marks: f.marks(), Words: words,
		Names:    f.look.Names[:min(len(r.Names), sim.MaxBoats)],
		SetStyle: func(style render.Style) { f.look.Style = style },
	}
}

// Names returns the players' names. Namesakes get their boats' numbers, so that more than colour tells them apart.
func Names(r *replay.Replay) (names []string) {
	for player, name := range r.Names {
		shown := shortened(name)
		if first := slices.Index(r.Names, name); name != "" && slices.Contains(r.Names[first+1:], name) {
			shown = fmt.Sprint(grid.Clip(shown, maxNameColumns-2), " ", sim.Player(player).Number())
		}
		names = append(names, shown)
	}
	return names
}

// Span implements film.Film. The last frame is the last tick.
func (f *Film) Span() film.Span { return film.Span{End: frameAt(f.replay.End()) + 1} }

// frameAt returns the first frame that shows a tick.
func frameAt(tick sim.Tick) int { return int((tick + ticksPerFrame - 1) / ticksPerFrame) }

// Draw implements film.Film.
func (f *Film) Draw(g *grid.Grid, shot film.Shot) {
	f.replay.View(sim.Tick(shot.Frame)*ticksPerFrame, &f.view)
	f.look.Depth, f.look.ASCII, f.look.Cell = render.DepthOf(shot.Colors), !shot.Unicode, shot.Cell
	f.renderer.Draw(g, &f.view, f.look)
}

// Board implements film.Scored.
func (f *Film) Board(frame int) (board film.Board) {
	f.replay.View(sim.Tick(frame)*ticksPerFrame, &f.view)
	for i, boat := range f.view.Boats {
		player := sim.Player(i)
		board.Scores = append(board.Scores,
			film.Score{Name: f.name(player), Color: f.look.PlayerColor(player), Text: fmt.Sprint(boat.Score)})
	}
	return board
}

// Locate returns where a place on the sea fell in the last picture.
func (f *Film) Locate(x, y float64) (column, row int) {
	return f.renderer.Locate(physics.Vec{X: x, Y: y})
}

// Notice says in English how a replay falls short of its round, and who forfeited. It may be empty.
func Notice(r *replay.Replay) string {
	f := Film{replay: r}
	copy(f.look.Names[:], Names(r))
	return f.notice()
}

func (f *Film) notice() string {
	var notices []string
	for _, forfeit := range f.replay.Forfeits[:min(len(f.replay.Forfeits), sim.MaxBoats)] {
		reason := grid.Printable(forfeit.Reason)
		notices = append(notices, f.phrase("%s forfeited: %s.", f.name(forfeit.Player), reason))
	}
	seconds := float64(f.replay.End()*100/sim.TicksPerSecond) / 100
	if f.replay.View(f.replay.End(), &f.view); f.replay.Truncated {
		notices = append(notices, f.phrase("The file is cut short at t=%gs.", seconds))
	} else if len(f.view.Boats) > 0 && !f.view.Over() && len(f.replay.Forfeits) == 0 {
		notices = append(notices, f.phrase("The round is unfinished: its recording stops at t=%gs.", seconds))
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
	if name := f.look.Names[player]; name != "" {
		return grid.Clip(name, maxNameColumns)
	}
	return fmt.Sprint("P", player.Number())
}

// shortened cuts a name from a file, which may run to megabytes, to more than is ever shown.
func shortened(name string) string { return fmt.Sprintf("%.200s", name) }

func (f *Film) phrase(english string, args ...any) string {
	return fmt.Sprintf(f.words.Lookup(english), args...)
}
