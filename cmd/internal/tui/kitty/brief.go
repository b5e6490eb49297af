package kitty

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/jpeg"
	"image/png"
)

// brief is the dialect of a web page. It has the same commands, in a tenth of the bytes, with nearly exact images.
//
// A run of commands is the byte 1, which no text has, and then their length. Every number is a signed varint.
// A command begins with two: its kind plus eight times a placement's number, and an image's ID.
type brief struct{}

// The kinds of command, with the numbers that follow.
const (
	briefPlace     = iota // by how much x, y and z differ from that placement's last, or from 0
	briefPlacePart        // the same, and then the x, y, width and height of the part that shows
	briefNudge            // briefPlace, with x plus 11 times y as one number
	briefRemove
	briefUpload // a length, and so many bytes of PNG or JPEG
	briefFree
	briefRemoveAll

	briefKinds = 8 // there is room for so many
)

const (
	jpegQuality = 85
	maxNudge    = 5 // pixels each way, which makes the 11 values of x
)

func (brief) encode(pixels *image.RGBA, encoder png.Encoder) ([]byte, error) {
	var file bytes.Buffer
	var err error
	if pixels.Opaque() && !pixels.Rect.Empty() {
		err = jpeg.Encode(&file, pixels, &jpeg.Options{Quality: jpegQuality})
	} else {
		encoder.CompressionLevel = png.DefaultCompression
		err = encoder.Encode(&file, fewColors(pixels))
	}
	return bytes.Clone(file.Bytes()), err
}

func (brief) pack(commands []byte) []byte {
	if len(commands) == 0 {
		return nil
	}
	return append(appendNumbers([]byte{1}, len(commands)), commands...)
}

func (brief) appendUpload(out []byte, id int, data []byte) []byte {
	return append(appendNumbers(out, briefUpload, id, len(data)), data...)
}

func (brief) appendFree(out []byte, id int) []byte { return appendNumbers(out, briefFree, id) }

func (brief) appendPlace(out []byte, h *held, number int, old placement, _ image.Point) []byte {
	p := &h.placements[number]
	moved, part := p.area.Min.Sub(old.area.Min), p.from.Sub(h.bounds.Min)
	switch whole := p.area.Size() == h.bounds.Size(); {
	case whole && max(moved.X, -moved.X, moved.Y, -moved.Y) <= maxNudge:
		return appendNumbers(out, briefNudge+briefKinds*number, h.id, moved.X+(2*maxNudge+1)*moved.Y, p.z-old.z)
	case whole:
		return appendNumbers(out, briefPlace+briefKinds*number, h.id, moved.X, moved.Y, p.z-old.z)
	}
	return appendNumbers(out, briefPlacePart+briefKinds*number, h.id, moved.X, moved.Y, p.z-old.z,
		part.X, part.Y, p.area.Dx(), p.area.Dy())
}

func (brief) appendRemove(out []byte, id, number int) []byte {
	return appendNumbers(out, briefRemove+briefKinds*number, id)
}

func (brief) appendRemoveAll(out []byte) []byte { return appendNumbers(out, briefRemoveAll, 0) }

func appendNumbers(out []byte, numbers ...int) []byte {
	for _, number := range numbers {
		out = binary.AppendVarint(out, int64(number))
	}
	return out
}
