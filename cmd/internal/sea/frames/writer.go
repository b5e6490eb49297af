// Package frames prints views of the sea for scripts, as text or as JSON.
// Snapshots, replays and the arena's players all see the sea through it.
package frames

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"strconv"

	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/render"
	"github.com/castaways/castaways/sim"
)

// Writer prints one frame after another, and keeps none.
type Writer struct {
	out    *bufio.Writer
	format cli.Format
	frame  Snapshot
}

// Snapshot is a frame as it is printed. A Frame alone has no seed, which would let a player foresee the sea.
type Snapshot struct {
	Seed uint64 `json:"seed"`
	Frame
}

// NewWriter returns a Writer for cli.Text or cli.JSON.
func NewWriter(w io.Writer, format cli.Format) *Writer {
	return &Writer{out: bufio.NewWriter(w), format: format}
}

// Write prints a whole frame, so that a reader never waits for half of one.
func (w *Writer) Write(view *sim.View) error {
	write := w.text
	if w.format == cli.JSON {
		write = w.json
	}
	if err := write(view); err != nil {
		return err
	}
	return w.out.Flush()
}

// json splices the passengers one by one into the frame of an empty sea.
// Encoded whole, a large crowd would take more memory than the sea itself.
func (w *Writer) json(view *sim.View) error {
	const opening = `"passengers":[`
	empty := *view
	empty.Passengers = nil
	w.frame.Seed = view.Seed
	w.frame.Fill(&empty)
	text, err := json.Marshal(&w.frame)
	if err != nil {
		return err
	}
	before, after, _ := bytes.Cut(text, []byte(opening))
	fmt.Fprintf(w.out, "%s%s", before, opening)
	separator := ""
	for _, p := range view.Passengers {
		if text, err = json.Marshal(passenger(p, &view.Rules.Passengers)); err != nil {
			return err
		}
		fmt.Fprintf(w.out, "%s%s", separator, text)
		separator = ","
	}
	_, err = fmt.Fprintf(w.out, "%s\n", after)
	return err
}

func (w *Writer) text(view *sim.View) error {
	// Milliseconds tell any two ticks apart.
	seconds := strconv.FormatFloat(math.Round(view.Tick.Seconds()*1000)/1000, 'f', -1, 64)
	fmt.Fprintf(w.out, "t=%ss seed=%d passengers=%d\n", seconds, view.Seed, len(view.Passengers))
	return render.WriteASCII(w.out, view)
}
