package terminal

import (
	"bytes"
	"image"
	"slices"
	"strings"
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
	// And in cells whose sides have from and to so many.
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
	known     bool
	accepts   bool
	givenUp   bool
	cell      image.Point
	settling  *time.Timer // nil once the window has kept its size
}

// newInquiry takes the word of abilities that have a cell's size already, as a web page's do.
func newInquiry(can tui.Abilities, maxPixels int, changed, wake func()) *inquiry {
	return &inquiry{
		maxPixels: maxPixels, changed: changed, wake: wake,
		known: can.Images(), accepts: can.Images(), cell: can.Cell, givenUp: !can.Pixels(),
	}
}

// cellSize returns the size of a cell if a window of so many shows images at present, and else zero.
func (q *inquiry) cellSize(columns, rows int) image.Point {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	x, y := q.cell.X, q.cell.Y
	fits := min(x, y) >= minCellSide && max(x, y) <= maxCellSide && columns*rows <= q.maxPixels/(x*y)
	if !q.accepts || q.givenUp || q.settling != nil || !fits {
		return image.Point{}
	}
	return q.cell
}

// hear takes each of the terminal's answers.
func (q *inquiry) hear(a answer) {
	q.change(func() {
		switch {
		case a.version != "":
			if !q.known && !q.givenUp && kitty.IsKnown(a.version) {
				q.known, q.questions = true, kitty.Query+queryCell
			}
		case !q.known:
		case a.status == "OK":
			q.accepts = true
		case a.status != "":
			q.givenUp = true
		default:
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

// change makes a change, and tells whoever must know.
func (q *inquiry) change(change func()) {
	before := q.cellSize(1, 1)
	q.mutex.Lock()
	change()
	q.mutex.Unlock()
	q.wake()
	if q.cellSize(1, 1) != before {
		q.changed()
	}
}

// appendQuestions adds what an inquiry has to ask. From then on, leaving waits for the answers about images.
func (k *keyboard) appendQuestions(out []byte, q *inquiry) []byte {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	if q.questions != "" {
		k.owesMore.Store(true)
		out, q.questions = append(out, q.questions...), ""
	}
	return out
}

// How the answers that are strings begin. They end with stringEnd.
const (
	versionStart = "\x1bP>|"
	statusStart  = "\x1b_G"
)

// stringLength is tokenLength for data that begins with an escape and P or _.
// Unless one of those answers follows, the escape is the Esc key.
func stringLength(data []byte) int {
	const maxBytes = 1024
	for _, start := range [...]string{versionStart, statusStart} {
		if len(data) < len(start) && strings.HasPrefix(start, string(data)) {
			return 0
		}
		if !bytes.HasPrefix(data, []byte(start)) {
			continue
		}
		text := data[1:min(len(data), maxBytes)]
		switch end := 1 + slices.IndexFunc(text, func(b byte) bool { return b < ' ' }); {
		case end == 0 && len(data) < maxBytes, end == len(data)-1 && data[end] == escape:
			return 0
		case end == 0:
			return maxBytes
		case bytes.HasPrefix(data[end:], []byte(stringEnd)):
			return end + len(stringEnd)
		default:
			return end // cut short, as by a Ctrl-C, which must be heard
		}
	}
	return 1
}

// decodeString reads a token that stringLength has found.
func (d *decoder) decodeString(token string) {
	token, isWhole := strings.CutSuffix(token, stringEnd)
	version, isVersion := strings.CutPrefix(token, versionStart)
	switch _, status, _ := strings.Cut(token, ";"); {
	case isWhole && isVersion && version != "":
		d.hear(answer{version: version})
	case isWhole && status != "":
		d.hear(answer{status: status})
	}
}

// withImages returns a frame's text with the commands of its images, so that both show at once.
func withImages(text, uploads, moves []byte) []byte {
	if len(uploads) == 0 && len(moves) == 0 {
		return text
	}
	text, isMarked := bytes.CutSuffix(text, []byte(endFrame))
	if !isMarked {
		uploads = append(uploads, beginFrame...)
	}
	return slices.Concat(uploads, text, moves, []byte(endFrame))
}
