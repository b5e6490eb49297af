package container

import (
	"cmp"
	"fmt"
	"reflect"
)

// Limits are the most that a game's recorder ever writes. A few kilobytes can
// unpack to gigabytes, so a file is measured against them before it is decoded.
// A field that is zero takes its default. Room for notes is added.
type Limits struct {
	Frames     int // 500,000
	Bytes      int // of the whole file, unpacked: 200 MB
	FrameBytes int // of one frame: 1 MB
	ListItems  int // in any one list of a frame: 5,000

	// MemoryPerByte is the most that a frame's lists take once decoded, for each byte of its line: 4.
	// A recorder spells out every field, where a list of "{}" takes up to a hundred times its text.
	MemoryPerByte float64

	NoNotes bool // the game writes none, so no room is added
}

const (
	megabyte = 1 << 20

	maxHeaderBytes = 4 * megabyte
	maxHeaderItems = 50_000 // in one list; a race's road has up to 30,000

	maxValues       = 40_000_000 + maxNoteBytes/2 // numbers, texts and so on, in a whole file
	maxFrameObjects = 150_000                     // more than the notes of one frame can hold
	maxDepth        = 32                          // of lists and objects within each other

	maxNoteBytes      = 48 * megabyte
	maxFrameNoteBytes = 640 << 10
	maxNoteItems      = 4096

	freeMemoryBytes = 4 * megabyte
)

func (l Limits) orDefaults() Limits {
	l.Frames = cmp.Or(l.Frames, 500_000)
	l.Bytes = cmp.Or(l.Bytes, 200*megabyte)
	l.FrameBytes = cmp.Or(l.FrameBytes, megabyte)
	l.ListItems = cmp.Or(l.ListItems, 5000)
	l.MemoryPerByte = cmp.Or(l.MemoryPerByte, 4)
	if !l.NoNotes {
		l.Bytes += maxNoteBytes
		l.FrameBytes += maxFrameNoteBytes
	}
	return l
}

// extent is how much of a file has been seen.
type extent struct{ frames, bytes, values, frameBytes int }

func (l Limits) check(seen extent) error {
	switch {
	case seen.frames > l.Frames:
		return fmt.Errorf("it has more than the limit of %d frames", l.Frames)
	case seen.frameBytes > l.FrameBytes:
		return fmt.Errorf("frame %d is longer than the limit of %d KB", seen.frames+1, l.FrameBytes>>10)
	case seen.bytes > l.Bytes:
		return fmt.Errorf("it unpacks to more than the limit of %d MB", l.Bytes/megabyte)
	case seen.values > maxValues:
		return fmt.Errorf("it holds more than the limit of %d values", maxValues)
	}
	return nil
}

// checkLists refuses a line of JSON with a list or an object of too many items.
func checkLists(line []byte, limit, deepest int) error {
	var commas [maxDepth]int // in each list or object that is open
	depth, quoted := 0, false
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case c == '"':
			quoted = !quoted
		case c == '\\':
			i++
		case quoted:
			continue
		case c == '[' || c == '{':
			depth++
			if depth == deepest {
				return fmt.Errorf("its lists are nested deeper than the limit of %d", deepest)
			}
			commas[depth] = 0
		case c == ']' || c == '}':
			depth = max(depth-1, 0)
		case c == ',':
			commas[depth]++
			if commas[depth] >= limit {
				return fmt.Errorf("a list in it is longer than the limit of %d", limit)
			}
		}
	}
	return nil
}

// heldBytes returns the memory that a value's lists and pointers refer to.
func heldBytes(value reflect.Value) (bytes int) {
	switch value.Kind() {
	case reflect.Pointer:
		if !value.IsNil() {
			bytes = int(value.Type().Elem().Size()) + heldBytes(value.Elem())
		}
	case reflect.Struct:
		for i := range value.NumField() { //nolint:modernize // Fields also builds each field's description
			bytes += heldBytes(value.Field(i))
		}
	case reflect.Slice:
		item := value.Type().Elem()
		bytes = value.Len() * int(item.Size())
		if isNumber := item.Kind() <= reflect.Complex128; !isNumber {
			for i := range value.Len() {
				bytes += heldBytes(value.Index(i))
			}
		}
	}
	return bytes
}
