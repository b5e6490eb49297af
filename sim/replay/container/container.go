// Package container is the file that every game's replays are kept in:
// gzipped lines of JSON, a header and then one line a frame. What a setup and a
// frame hold is each game's own business.
//
// For a round of the rescue game, package replay is all that a program needs.
// This one is for reading a header or notes, and for recording other games.
package container

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"io"
)

const (
	formatName = "castaways-recording"

	// framesPerFlush bounds how much a killed program loses.
	framesPerFlush = 20

	// gzipHeader is that of RFC 1952, with no name and no time.
	gzipHeader = "\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\xff"
)

// Header is the first line of a replay.
type Header struct {
	Version int             `json:"version"` // of the game's own format; a Writer takes 0 for 1
	Game    string          `json:"game"`
	Seed    uint64          `json:"seed"`
	Players []string        `json:"players"` // names, in seat order
	Setup   json.RawMessage `json:"setup"`   // what never changes: the rules, the map
}

// firstLine is a Header with the mark that says what kind of file it opens.
type firstLine struct {
	Format string `json:"format"`
	Header
}

// Writer adds frames of type F to a replay. It frames the gzip stream itself, so that it can change compressors.
type Writer[F any] struct {
	out      io.Writer
	zip      *flate.Writer // nil while it rests
	pending  []byte        // the lines since the last flush
	checksum uint32
	closed   bool
	frames   int
	bytes    int

	notes       [][]byte // for the next frame
	queuedBytes int      // of those
	noteBytes   int      // of all so far
}

// NewWriter starts a replay.
func NewWriter[F any](out io.Writer, header Header) (*Writer[F], error) {
	header.Version = max(header.Version, 1)
	w := &Writer[F]{out: out}
	if _, err := io.WriteString(out, gzipHeader); err != nil {
		return w, err
	}
	return w, w.writeLine(firstLine{formatName, header})
}

// Note adds a value to a list named "notes" in the next frame, which must be a
// JSON object without that key. A note is dropped if it is not valid JSON, or
// would pass 640 KB in one frame or 48 MB in the file.
func (w *Writer[F]) Note(value json.RawMessage) {
	var oneLine bytes.Buffer
	if json.Compact(&oneLine, value) != nil || checkLists(oneLine.Bytes(), maxNoteItems, maxDepth-2) != nil {
		return
	}
	// Each note is charged enough to keep their number within a list's limit too.
	size := max(oneLine.Len()+1, maxFrameNoteBytes/maxNoteItems)
	if w.queuedBytes+size > maxFrameNoteBytes || w.noteBytes+size > maxNoteBytes {
		return
	}
	w.notes = append(w.notes, oneLine.Bytes())
	w.queuedBytes += size
	w.noteBytes += size
}

// Append adds one frame.
func (w *Writer[F]) Append(frame F) error {
	if err := w.writeLine(frame); err != nil {
		return err
	}
	w.frames++
	if w.frames%framesPerFlush == 1 {
		return w.pack((*flate.Writer).Flush)
	}
	return nil
}

// pack compresses the pending lines, and ends them with a flush or a close.
func (w *Writer[F]) pack(end func(*flate.Writer) error) error {
	if w.zip == nil {
		w.zip, _ = flate.NewWriter(w.out, flate.DefaultCompression) // the level is valid
	}
	lines := w.pending
	w.pending, w.checksum = w.pending[:0], crc32.Update(w.checksum, crc32.IEEETable, lines)
	if _, err := w.zip.Write(lines); err != nil {
		return err
	}
	return end(w.zip)
}

// Rest lets go of the compressor, which takes nearly 1 MB, until it is next needed.
// That suits many replays that are written slowly at once, and makes each a little larger.
func (w *Writer[F]) Rest() { w.zip = nil }

func (w *Writer[F]) writeLine(value any) error {
	line, err := json.Marshal(value)
	if err != nil {
		return err
	}
	if fields, isObject := bytes.CutSuffix(line, []byte("}")); isObject && len(w.notes) > 0 {
		if len(fields) > len("{") {
			fields = append(fields, ',')
		}
		line = fmt.Appendf(fields, `"notes":[%s]}`, bytes.Join(w.notes, []byte(",")))
		w.notes, w.queuedBytes = nil, 0
	}
	w.bytes += len(line) + 1
	w.pending = append(append(w.pending, line...), '\n')
	return nil
}

// UnpackedBytes returns the size that the replay unpacks to so far.
func (w *Writer[F]) UnpackedBytes() int { return w.bytes }

// Close marks the replay as whole. It leaves the io.Writer open.
func (w *Writer[F]) Close() error {
	if w.closed {
		return nil
	}
	w.closed = true
	if err := w.pack((*flate.Writer).Close); err != nil {
		return err
	}
	return binary.Write(w.out, binary.LittleEndian, [2]uint32{w.checksum, uint32(w.bytes)})
}
