package recording

import (
	"compress/gzip"
	"encoding/json"
	"errors"
	"os"
)

// framesPerFlush bounds how much a killed program loses.
const framesPerFlush = 25

// Writer adds frames of type F to a recording.
type Writer[F any] struct {
	file   *os.File
	zip    *gzip.Writer
	frames int
	bytes  int
}

// Create starts a recording at path.
func Create[F any](path string, header Header) (*Writer[F], error) {
	file, err := os.Create(path)
	if err != nil {
		return nil, err
	}
	w := &Writer[F]{file: file, zip: gzip.NewWriter(file)}
	if err := w.writeLine(firstLine{formatName, formatVersion, header}); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return w, nil
}

// Append adds one frame.
func (w *Writer[F]) Append(frame F) error {
	if err := w.writeLine(frame); err != nil {
		return err
	}
	if w.frames++; w.frames%framesPerFlush == 1 {
		return w.zip.Flush()
	}
	return nil
}

func (w *Writer[F]) writeLine(value any) error {
	line, err := json.Marshal(value)
	if err != nil {
		return err
	}
	w.bytes += len(line) + 1
	_, err = w.zip.Write(append(line, '\n'))
	return err
}

// Bytes returns what the recording unpacks to so far.
func (w *Writer[F]) Bytes() int { return w.bytes }

// Close marks the recording as whole.
func (w *Writer[F]) Close() error {
	return errors.Join(w.zip.Close(), w.file.Close())
}
