package recording

import (
	"bufio"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
)

// Limits on a recording. An hour of drones has 36,000 frames, and the longest race 20,000.
const (
	maxBytes  = 256 << 20 // once unpacked
	maxFrames = 500_000   // a frame in memory can be a hundred times its line
)

// Recording is a file's header and its frames of type F.
type Recording[F any] struct {
	Header
	Frames    []F  // at least one
	Truncated bool // the file was cut short or is damaged after the last of Frames
}

// ReadHeader reads only the first line, which names the game.
func ReadHeader(path string) (Header, error) {
	return read(path, func(Header, *bufio.Reader) error { return nil })
}

// Read loads a recording of the given game, as far as it goes.
func Read[F any](path, game string) (Recording[F], error) {
	var r Recording[F]
	header, err := read(path, func(header Header, lines *bufio.Reader) error {
		if header.Game != game {
			return fmt.Errorf("a recording of %q, not of %q", header.Game, game)
		}
		return r.readFrames(lines)
	})
	r.Header = header
	return r, err
}

func (r *Recording[F]) readFrames(lines *bufio.Reader) error {
	for {
		line, err := lines.ReadBytes('\n')
		if err != nil {
			r.Truncated = !errors.Is(err, io.EOF) || len(line) > 0
			break
		}
		if len(r.Frames) == maxFrames {
			return fmt.Errorf("it has more than the limit of %d frames", maxFrames)
		}
		var frame F
		if err := json.Unmarshal(line, &frame); err != nil {
			return fmt.Errorf("frame %d is damaged: %w", len(r.Frames)+1, err)
		}
		r.Frames = append(r.Frames, frame)
	}
	if len(r.Frames) == 0 {
		return errors.New("it ends before its first frame")
	}
	return nil
}

// read checks the first line of a file and hands the others to rest.
func read(path string, rest func(Header, *bufio.Reader) error) (Header, error) {
	file, err := os.Open(path)
	if err != nil {
		return Header{}, err
	}
	defer file.Close()

	notRecording := fmt.Errorf("%s is not a Castaways recording, or ends before its first line", path)
	zip, err := gzip.NewReader(file)
	if err != nil {
		return Header{}, notRecording
	}
	limited := &io.LimitedReader{R: zip, N: maxBytes}
	lines := bufio.NewReader(limited)

	var first firstLine
	line, err := lines.ReadBytes('\n')
	if err != nil || json.Unmarshal(line, &first) != nil || first.Format != formatName {
		return Header{}, notRecording
	}
	if first.Version != formatVersion {
		return Header{}, fmt.Errorf("%s has format version %d, but this release reads only version %d",
			path, first.Version, formatVersion)
	}
	if err := rest(first.Header, lines); err != nil {
		return Header{}, fmt.Errorf("%s: %w", path, err)
	}
	if limited.N == 0 {
		return Header{}, fmt.Errorf("%s unpacks to more than the limit of %d MB", path, maxBytes>>20)
	}
	return first.Header, nil
}
