package terminal

import (
	"fmt"
	"sync"

	"github.com/gdamore/tcell/v2"

	"github.com/castaways/castaways/render/grid"
)

// The smallest window in which anything is played or watched.
const (
	MinWidth  = 60
	MinHeight = 20
)

// TooSmall reports whether Draw is showing a plea for a larger window instead
// of the picture. Whatever is running should pause.
func (t *Terminal) TooSmall() bool { return t.width < MinWidth || t.height < MinHeight }

// Draw has paint fill a blank grid of the window's size, and shows it. It never
// waits for the terminal: on a slow link, frames are dropped.
func (t *Terminal) Draw(paint func(*grid.Grid)) {
	frame := t.painter.blank(t.width, t.height)
	if t.TooSmall() {
		frame.Print(0, 0, fmt.Sprintf("Needs %dx%d", MinWidth, MinHeight), grid.Style{Bold: true})
		frame.Print(0, 1, fmt.Sprintf("This window is %dx%d.", t.width, t.height), grid.Style{})
	} else {
		paint(frame)
	}
	t.painter.submit(frame)
}

// painter sends the newest frame to the screen, in a goroutine of its own.
type painter struct {
	screen  tcell.Screen
	colors  *colors
	newest  chan *grid.Grid
	spare   sync.Pool
	stopped chan struct{}

	turn sync.Mutex // held by whoever writes to the terminal
	away bool       // the shell has the terminal
}

func newPainter(screen tcell.Screen) *painter {
	return &painter{
		screen:  screen,
		colors:  newColors(screen.Colors()),
		newest:  make(chan *grid.Grid, 1),
		spare:   sync.Pool{New: func() any { return new(grid.Grid) }},
		stopped: make(chan struct{}),
	}
}

func (p *painter) blank(width, height int) *grid.Grid {
	frame := p.spare.Get().(*grid.Grid)
	frame.Reset(width, height)
	return frame
}

func (p *painter) submit(frame *grid.Grid) {
	select {
	case dropped := <-p.newest:
		p.spare.Put(dropped)
	default:
	}
	p.newest <- frame
}

func (p *painter) run() {
	for {
		select {
		case frame := <-p.newest:
			p.show(frame)
			p.spare.Put(frame)
		case <-p.stopped:
			return
		}
	}
}

func (p *painter) stop() { close(p.stopped) }

// show writes each cell once and never clears, so that tcell sends only the
// cells that differ from the last frame.
func (p *painter) show(frame *grid.Grid) {
	p.turn.Lock()
	defer p.turn.Unlock()
	if p.away {
		return
	}
	var last grid.Style
	style := tcell.StyleDefault
	width, height := frame.Size()
	for y := range height {
		for x := range width {
			cell := inkTheBrighterHalf(frame.At(x, y))
			if cell.Style != last {
				last, style = cell.Style, p.colors.style(cell.Style)
			}
			p.screen.Put(x, y, cell.Glyph, style)
		}
	}
	p.screen.Show()
}

// inkTheBrighterHalf picks between the two ways to write a pair of pixels. In
// many fonts a half-block stops short of its cell's edge, and a hairline of the
// background shows there. A dark one goes unseen, and a bright one does not.
func inkTheBrighterHalf(cell grid.Cell) grid.Cell {
	const upper, lower = "▀", "▄"
	if cell.Glyph != upper && cell.Glyph != lower || cell.Fg == grid.Default || brightness(cell.Fg) >= brightness(cell.Bg) {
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
