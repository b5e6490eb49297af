package terminal

import (
	"image"
	"sync"
	"time"

	"github.com/castaways/castaways/cmd/internal/tui"
	"github.com/castaways/castaways/cmd/internal/tui/kitty"
)

const (
	queryVersion = "\x1b[>0q" // XTVERSION
	queryCell    = "\x1b[16t"

	// settleTime is how long a window must keep its size for images to be painted for it.
	settleTime = 150 * time.Millisecond

	// Images are shown in windows of up to so many pixels: 5K, and for a guest 4K.
	maxLocalPixels = 5120 * 2880
	maxGuestPixels = 4096 * 2400
	// The range of a cell's width and height, in pixels, in which images are shown.
	minCellSide, maxCellSide = 4, 128
)

// answer is something that a terminal says about images. One field is set.
type answer struct {
	version string      // to queryVersion
	status  string      // to kitty.Query or an upload: OK, or an error
	cell    image.Point // to queryCell
}

// inquiry finds out whether a terminal shows images. It asks for the terminal's name,
// and only one that is known is asked whether it takes an image, and how large its cells are.
type inquiry struct {
	maxPixels int
	changed   func() // announces that the abilities have changed
	wake      func() // has the questions sent

	mutex     sync.Mutex
	questions string // still to be sent
	known     bool   // its name is one that shows images well
	accepts   bool   // it has said that it takes them
	givenUp   bool   // for good
	cell      image.Point
	settling  *time.Timer // nil once the window has kept its size
}

// newInquiry asks nothing if the abilities give a cell's size already, as a web page's do.
func newInquiry(can tui.Abilities, maxPixels int, changed, wake func()) *inquiry {
	return &inquiry{
		maxPixels: maxPixels, changed: changed, wake: wake,
		known: can.Images(), accepts: can.Images(), cell: can.Cell, givenUp: !can.Pixels(),
	}
}

// cellSize returns the size of a cell in pixels, or zero if a window of this size shows no images at present.
func (q *inquiry) cellSize(columns, rows int) image.Point {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	cell := q.usableCell()
	if columns*rows*cell.X*cell.Y > q.maxPixels {
		return image.Point{}
	}
	return cell
}

// usableCell is cellSize for a window that is small enough. The caller holds the mutex.
func (q *inquiry) usableCell() image.Point {
	fits := min(q.cell.X, q.cell.Y) >= minCellSide && max(q.cell.X, q.cell.Y) <= maxCellSide
	if !q.accepts || q.givenUp || q.settling != nil || !fits {
		return image.Point{}
	}
	return q.cell
}

// hear takes each of the terminal's answers.
func (q *inquiry) hear(a answer) {
	q.change(func() {
		if !q.known { // nothing but its name has been asked
			if !q.givenUp && kitty.IsKnown(a.version) {
				q.known, q.questions = true, kitty.Query+queryCell
			}
			return
		}
		switch {
		case a.status == "OK":
			q.accepts = true
		case a.status != "":
			q.givenUp = true
		case a.version == "":
			q.cell = a.cell
		}
	})
}

// giveUp shows no more images in this terminal.
func (q *inquiry) giveUp() { q.change(func() { q.givenUp = true }) }

// resized stops the images until the window has settled, and asks again, as the font may have changed.
func (q *inquiry) resized() {
	q.change(func() {
		if !q.accepts || q.givenUp {
			return
		}
		if q.settling != nil {
			q.settling.Stop()
		}
		q.questions = queryCell
		q.settling = time.AfterFunc(settleTime, func() { q.change(func() { q.settling = nil }) })
	})
}

// change calls edit under the mutex. It then has any new questions sent, and announces any new size of cell.
func (q *inquiry) change(edit func()) {
	q.mutex.Lock()
	before := q.usableCell()
	edit()
	after := q.usableCell()
	q.mutex.Unlock()
	q.wake()
	if after != before {
		q.changed()
	}
}

// appendQuestions adds what an inquiry has to ask. From then on, leaving waits for the answers about images.
func (k *keyboard) appendQuestions(out []byte, q *inquiry) []byte {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	if q.questions != "" {
		k.mayStillReport.Store(true)
		out, q.questions = append(out, q.questions...), ""
	}
	return out
}
