package terminal

import (
	"bytes"
	"image"
	"iter"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/castaways/castaways/cmd/internal/tui/kitty"
	"github.com/castaways/castaways/render/grid"
)

// picture holds the newest frame and what the terminal shows. Whoever draws
// never waits for the terminal: on a slow link, frames are dropped.
type picture struct {
	requests
	size  atomic.Pointer[size]
	stale atomic.Bool // what the terminal shows is not known

	// These belong to whoever writes to the terminal.
	layout grid.Layout // of the frame whose changes were last taken
	isNew  bool        // the terminal was resized or opened again before that frame

	mutex    sync.Mutex // never held while the terminal is written to
	drawn    *grid.Grid // nil once it is shown
	shown    grid.Grid
	firstRow int        // where the last sending stopped short
	spares   *sync.Pool // of grids, as most of the time a terminal has no frame waiting
}

type size struct{ width, height int }

// change is a cell that must be sent.
type change struct {
	x, y int
	grid.Cell
}

func newPicture(width, height int, spares *sync.Pool) *picture {
	p := &picture{spares: spares, requests: requests{pending: make(chan struct{}, 1)}}
	p.size.Store(&size{width, height})
	return p
}

// Size returns the window's columns and rows.
func (p *picture) Size() (width, height int) {
	size := p.size.Load()
	return size.width, size.height
}

// Draw has paint fill a blank grid of the window's size, and shows it.
func (p *picture) Draw(paint func(*grid.Grid)) {
	p.mutex.Lock()
	defer nudge(p.pending)
	defer p.mutex.Unlock()
	if p.drawn == nil {
		p.drawn, _ = p.spares.Get().(*grid.Grid)
	}
	if p.drawn == nil {
		p.drawn = new(grid.Grid)
	}
	p.drawn.Reset(p.Size())
	paint(p.drawn)
}

// resize also forgets what is shown, as terminals differ in what they keep.
func (p *picture) resize(width, height int) {
	p.size.Store(&size{width, height})
	p.stale.Store(true)
}

// changes yields the cells that differ from those shown, and counts them as
// shown. If it is stopped short, the next call goes on from that row.
func (p *picture) changes(unicode bool) iter.Seq[change] {
	return func(yield func(change) bool) {
		p.mutex.Lock()
		defer p.mutex.Unlock()
		if p.drawn == nil {
			return
		}
		width, height := p.drawn.Size()
		shownWidth, shownHeight := p.shown.Size()
		if p.stale.Swap(false) || width != shownWidth || height != shownHeight {
			p.isNew = true
			p.shown.Reset(width, height)
			p.shown.Fill(0, 0, width, height, grid.Cell{Glyph: unknownGlyph})
		}
		p.layout.CopyFrom(p.drawn)
		for i := range height {
			if y := (p.firstRow + i) % height; !p.rowChanges(y, unicode, yield) {
				p.firstRow = y
				nudge(p.pending)
				return
			}
		}
		p.spares.Put(p.drawn)
		p.drawn, p.firstRow = nil, 0
	}
}

// imageChanges returns the commands for the images of the frame whose changes were last taken.
func (p *picture) imageChanges(stage *kitty.Stage, cell image.Point) (uploads, moves []byte) {
	var cleared []byte
	if p.isNew {
		cleared, p.isNew = stage.Clear(), false
	}
	uploads, moves = stage.Show(p.layout, cell)
	return append(cleared, uploads...), moves
}

// withImages returns a frame's text with the commands of its images, so that both show at once.
func withImages(text, uploads, moves []byte) []byte {
	if len(uploads) == 0 && len(moves) == 0 {
		return text
	}
	text, hasText := bytes.CutSuffix(text, []byte(endFrame))
	if !hasText {
		uploads = append(uploads, beginFrame...)
	}
	return slices.Concat(uploads, text, moves, []byte(endFrame))
}

// unknownGlyph differs from all that is ever drawn.
const unknownGlyph = "\x00"

// rowChanges is changes for one row.
func (p *picture) rowChanges(y int, unicode bool, yield func(change) bool) (goOn bool) {
	drawn, shown := p.drawn.Row(y), p.shown.Row(y)
	for x := range drawn {
		if drawn[x] == shown[x] {
			continue
		}
		from := x
		if drawn[x].Glyph == "" && x > 0 {
			from-- // the second half of a wide glyph is sent with its first
		}
		if x+1 < len(shown) && shown[x+1].Glyph == "" {
			shown[x+1].Glyph = unknownGlyph // writing over the first half wipes the second
		}
		for column := from; column <= x; column++ {
			if cell, ok := cellToSend(drawn, column, unicode); ok && !yield(change{column, y, cell}) {
				return false
			}
		}
		shown[x] = drawn[x]
	}
	return true
}

// cellToSend returns a cell as a terminal should get it, unless its neighbour covers it.
func cellToSend(row []grid.Cell, x int, unicode bool) (cell grid.Cell, ok bool) {
	cell = row[x]
	switch {
	case cell.Glyph == "" && unicode && x > 0 && grid.Width(row[x-1].Glyph) > 1:
		return cell, false
	case cell.Glyph == "", cell.IsSeeThrough():
		cell.Glyph = " "
	case !unicode:
		cell.Glyph = nearestASCII(cell.Glyph)
	}
	return inkTheBrighterHalf(cell), true
}

// nearestASCII drops accents, and has a stand-in for common signs.
func nearestASCII(glyph string) string {
	if len(glyph) == 1 {
		return glyph
	}
	if bare := norm.NFKD.String(glyph); bare[0] < utf8.RuneSelf {
		return bare[:1]
	}
	// The first sign of each group stands in for the others.
	const standIns = `-─━═–—− |│┃║ <←◀ >→▶ ^↑▲ v↓▼ *★◆●• .·☆ #█▀▄ x× '‘’ "“”`
	for signs := range strings.FieldsSeq(standIns) {
		if strings.Contains(signs, glyph) {
			return signs[:1]
		}
	}
	if "─" <= glyph && glyph <= "╿" { // the other pieces of boxes
		return "+"
	}
	return "?"
}

// inkTheBrighterHalf picks between the two ways to write a pair of pixels. In
// many fonts a half-block stops short of its cell's edge, and a hairline of the
// background shows there. A dark one goes unseen, and a bright one does not.
func inkTheBrighterHalf(cell grid.Cell) grid.Cell {
	const upper, lower = "▀", "▄"
	isHalf := cell.Glyph == upper || cell.Glyph == lower
	if !isHalf || cell.Fg == grid.Default || brightness(cell.Fg) >= brightness(cell.Bg) {
		return cell
	}
	cell.Fg, cell.Bg = cell.Bg, cell.Fg
	if cell.Glyph == upper {
		cell.Glyph = lower
	} else {
		cell.Glyph = upper
	}
	return cell
}

func brightness(color grid.Color) int {
	r, g, b := color.RGB()
	return 3*int(r) + 6*int(g) + int(b)
}
