package container

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
)

const (
	maxPackedBytes = 256 * megabyte
	bufferBytes    = 64 << 10
)

// Reader is a replay that is being opened, in three steps: [NewReader] reads
// its header, [Reader.Measure] the rest, and [Frames], [LastFrame] or [Notes] decodes that.
type Reader struct {
	Header
	FrameCount int  // once measured; at least one
	Truncated  bool // the file is cut short, or damaged after those frames

	packed bytes.Buffer // all that was read, to unpack again
	lines  *bufio.Reader
	limits Limits
	last   []byte // the line of the last frame
}

// NewReader reads the first line of a replay, of any game and version.
func NewReader(in io.Reader) (*Reader, error) {
	r := new(Reader)
	notReplay := errors.New("it is not a Castaways replay, or ends before its first line")
	zip, err := gzip.NewReader(io.TeeReader(io.LimitReader(in, maxPackedBytes), &r.packed))
	if err != nil {
		return nil, notReplay
	}
	r.lines = bufio.NewReaderSize(zip, bufferBytes)
	line, err := readLine(r.lines, nil, maxHeaderBytes)
	if len(line) > maxHeaderBytes {
		return nil, fmt.Errorf("its first line is longer than the limit of %d MB", maxHeaderBytes/megabyte)
	}
	if err := checkLists(line, maxHeaderItems, maxDepth); err != nil {
		return nil, fmt.Errorf("its first line is damaged: %w", err)
	}
	var first firstLine
	if err != nil || json.Unmarshal(line, &first) != nil || first.Format != formatName {
		return nil, notReplay
	}
	r.Header = first.Header
	return r, nil
}

// Expect refuses a replay of another game, or of a version above newest.
func (h Header) Expect(game string, newest int) error {
	switch {
	case h.Game != game:
		return fmt.Errorf("it is a replay of %.40q, not of %q", h.Game, game)
	case h.Version < 1 || h.Version > newest:
		return fmt.Errorf("it has format version %d, and the newest that this release reads is %d", h.Version, newest)
	}
	return nil
}

// Measure reads the file as far as it goes, and counts its frames. It decodes
// nothing, so it is quick to refuse a file that exceeds the limits. Call it once.
func (r *Reader) Measure(limits Limits) error {
	r.limits = limits.orDefaults()
	var seen extent
	var spare []byte
	for {
		line, err := readLine(r.lines, spare[:0], r.limits.FrameBytes)
		seen.bytes, seen.frameBytes = seen.bytes+len(line), len(line)
		seen.values += bytes.Count(line, []byte{','})
		if err := r.limits.check(seen); err != nil {
			return err
		}
		if err != nil {
			r.FrameCount, r.Truncated = seen.frames, !errors.Is(err, io.EOF) || len(line) > 0
			break
		}
		seen.frames++
		r.last, spare = line, r.last
	}
	if r.FrameCount == 0 {
		return errors.New("it ends before its first frame")
	}
	return nil
}

func (r *Reader) checkMeasured() error {
	if r.FrameCount == 0 {
		return errors.New("a replay must be measured before it is decoded")
	}
	return nil
}

// LastFrame decodes only the last frame of a measured replay.
func LastFrame[F any](r *Reader) (frame F, err error) {
	if err := r.checkMeasured(); err != nil {
		return frame, err
	}
	if frame, err = decode[F](r.last, r.limits, new(freeMemoryBytes)); err != nil {
		return frame, fmt.Errorf("frame %d is damaged: %w", r.FrameCount, err)
	}
	return frame, nil
}

// Frames decodes a measured replay's frames, and hands each to visit. An
// error from visit stops it.
func Frames[F any](r *Reader, visit func(frame F) error) error {
	// Damage to a packed file mostly spoils all that follows, so trying the last frame first fails sooner.
	if _, err := LastFrame[F](r); err != nil {
		return err
	}
	spareMemory := freeMemoryBytes
	return r.eachLine(func(index int, line []byte) error {
		frame, err := decode[F](line, r.limits, &spareMemory)
		if err != nil {
			return fmt.Errorf("frame %d is damaged: %w", index+1, err)
		}
		return visit(frame)
	})
}

// Notes is Frames for what was given to [Writer.Note]. It passes quickly over the rest.
func Notes[N any](r *Reader, visit func(note N) error) error {
	spareMemory := freeMemoryBytes
	return r.eachLine(func(index int, line []byte) error {
		start := bytes.Index(line, []byte(`"notes":[`))
		if start < 0 {
			return nil
		}
		frame, err := decode[struct{ Notes []N }](append([]byte("{"), line[start:]...), r.limits, &spareMemory)
		if err != nil {
			return fmt.Errorf("the notes of frame %d are damaged: %w", index+1, err)
		}
		for _, note := range frame.Notes {
			if err := visit(note); err != nil {
				return err
			}
		}
		return nil
	})
}

// eachLine unpacks a measured replay again, and visits the line of each frame.
func (r *Reader) eachLine(visit func(index int, line []byte) error) error {
	if err := r.checkMeasured(); err != nil {
		return err
	}
	zip, err := gzip.NewReader(bytes.NewReader(r.packed.Bytes()))
	if err != nil {
		return err
	}
	lines := bufio.NewReaderSize(zip, bufferBytes)
	var line []byte
	for index := -1; index < r.FrameCount && err == nil; index++ { // the header comes first
		line, err = readLine(lines, line[:0], maxHeaderBytes+r.limits.FrameBytes)
		if err == nil && index >= 0 {
			err = visit(index, line)
		}
	}
	return err
}

// decode reads a line. It adds the memory that a line of its length may take to
// spareMemory, takes off what it did take, and fails once none is left.
func decode[F any](line []byte, limits Limits, spareMemory *int) (frame F, err error) {
	if err := checkLists(line, limits.ListItems, maxDepth); err != nil {
		return frame, err
	}
	if bytes.Count(line, []byte("{")) > maxFrameObjects {
		return frame, fmt.Errorf("it has more objects than the limit of %d", maxFrameObjects)
	}
	if err := json.Unmarshal(line, &frame); err != nil {
		return frame, err
	}
	*spareMemory += int(limits.MemoryPerByte*float64(len(line))) - heldBytes(reflect.ValueOf(&frame))
	if *spareMemory < 0 {
		return frame, errors.New("too much is left out of it, and of those before it")
	}
	return frame, nil
}

// readLine appends the next line to buffer. It gives up on one that passes the limit.
func readLine(lines *bufio.Reader, buffer []byte, limit int) ([]byte, error) {
	for {
		piece, err := lines.ReadSlice('\n')
		buffer = append(buffer, piece...)
		if !errors.Is(err, bufio.ErrBufferFull) || len(buffer) > limit {
			return buffer, err
		}
	}
}
