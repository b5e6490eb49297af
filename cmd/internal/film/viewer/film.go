package viewer

import (
	"sync"

	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/render/grid"
)

// Film is a run of frames. Its methods are called from one goroutine.
type Film interface {
	// Span says which frames there are now.
	Span() Span
	// Draw paints a frame on a blank grid, of at least 60x18 cells.
	Draw(g *grid.Grid, shot Shot)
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
	terminal.Abilities
}

// NoteSize says how much to show of what programmed players said for their authors.
type NoteSize int

// D goes round these.
const (
	NoNotes NoteSize = iota
	BriefNotes
	LongNotes
)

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
