// Package film is what every game shows of a match: a [Film] of frames, which package viewer plays and package
// export writes out, and the [Replay] file that the frames are stored in. It knows no screen or terminal.
package film

import (
	"sync"

	"github.com/castaways/castaways/cmd/internal/lang"
	"github.com/castaways/castaways/cmd/internal/tui"
	"github.com/castaways/castaways/render"
	"github.com/castaways/castaways/render/grid"
)

// Film is a run of frames. Its methods are called from one goroutine.
type Film interface {
	// Span says which frames there are now.
	Span() Span
	// Draw paints a frame on a blank grid, of at least 60x18 cells.
	Draw(g *grid.Grid, shot Shot)
}

// Scored is a Film that can say its scores in words, for a screen on which its picture is too small to read.
type Scored interface {
	Board(frame int) Board
}

// Board is how a match stands.
type Board struct {
	Scores []Score `json:"scores"`          // by seat
	Clock  string  `json:"clock,omitempty"` // if the game counts neither time nor frames: "move 18/80"
}

// Score is one player's part of a Board.
type Score struct {
	Badge string     `json:"badge,omitempty"` // if the picture marks the player by other than its seat's number
	Name  string     `json:"name"`
	Color grid.Color `json:"color"` // a bright one
	Text  string     `json:"text"`
}

// Span is the frames from First up to, but not including, End.
type Span struct {
	First, End int
	Live       bool // more may come
}

// Shot says what to draw, and for what kind of terminal.
type Shot struct {
	Frame int
	Focus int // presses of Tab so far: take it modulo the number of things to follow
	Notes NoteSize
	tui.Abilities
}

// NoteSize says how much to show of what programmed players said for their authors.
type NoteSize int

// D goes round these.
const (
	NoNotes NoteSize = iota
	BriefNotes
	LongNotes
)

// Options say how to present a film.
type Options struct {
	FramesPerSecond float64     // at normal speed; must be positive
	Turns           bool        // count frames, as in a game of turns, rather than time
	Notice          string      // shown throughout, such as that the file is cut short
	Focus           string      // what Tab chooses, such as "tank"; empty if nothing
	HasNotes        bool        // the film heeds Shot.Notes
	Marks           []Mark      // in the order of their frames
	Words           *lang.Words // nil for English

	// Names are the players', by seat. The film draws from this very slice, so a name can be changed here.
	Names []string
	// SetStyle chooses how the film is drawn. It is nil if there is only one way.
	SetStyle func(render.Style)
}

// Mark is a big moment of a film. It shows on the bar, and N and B jump to it.
type Mark struct {
	Frame int
	Glyph string     // one column wide; a diamond if empty, and a star on an ASCII terminal
	Color grid.Color // white if Default
	Label string     // shown while the moment plays, in the user's language
}

// Feed is a Film that another goroutine adds frames to. It keeps only the
// latest, so it can run for ever.
type Feed[Frame any] struct {
	keep int
	draw func(*grid.Grid, Frame, Shot)

	mutex  sync.Mutex
	frames []Frame
	first  int
	ended  bool
}

// NewFeed returns an empty live film that remembers its last keep frames.
func NewFeed[Frame any](keep int, draw func(*grid.Grid, Frame, Shot)) *Feed[Frame] {
	return &Feed[Frame]{keep: keep, draw: draw}
}

// Add appends a frame, which nobody may change afterwards. It never waits for the viewer.
func (f *Feed[Frame]) Add(frame Frame) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.frames = append(f.frames, frame)
	if len(f.frames) > f.keep {
		f.frames = f.frames[1:]
		f.first++
	}
}

// End says that no more frames will come.
func (f *Feed[Frame]) End() {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.ended = true
}

// Span implements Film.
func (f *Feed[Frame]) Span() Span {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	return Span{f.first, f.first + len(f.frames), !f.ended}
}

// Draw implements Film. For a frame that has just been forgotten, it draws the oldest.
func (f *Feed[Frame]) Draw(g *grid.Grid, shot Shot) {
	f.mutex.Lock()
	shot.Frame = max(shot.Frame, f.first)
	frame := f.frames[shot.Frame-f.first]
	f.mutex.Unlock()
	f.draw(g, frame, shot)
}
