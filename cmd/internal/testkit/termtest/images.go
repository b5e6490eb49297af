//go:build unix

package termtest

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// Kitty is the Version of a terminal that shows images.
const Kitty = "kitty(0.40.1)"

// ImageCommand begins every command of kitty's graphics protocol.
const ImageCommand = "\x1b_G"

// Gallery is the images in a terminal that speaks kitty's graphics protocol. Like Konsole,
// it keeps an image's pixels until another takes its number.
type Gallery struct {
	Cell    image.Point
	Uploads int // so far, like the next two
	Places  int
	Faults  []string // commands that a terminal would refuse

	images   map[int]image.Image
	placed   map[[2]int]Placed // by image and placement
	arriving map[string]string // the keys of an upload under way
	data     []byte
}

// Placed is a part of an image on the screen.
type Placed struct {
	Image image.Image
	Area  image.Rectangle // in pixels of the window
	From  image.Point
	Z     int
}

// Placed returns what is on the screen, from back to front.
func (g *Gallery) Placed() []Placed {
	return slices.SortedFunc(maps.Values(g.placed), func(a, b Placed) int { return a.Z - b.Z })
}

// Held counts the images of more than one dot, and their pixels.
func (g *Gallery) Held() (images, pixels int) {
	for _, held := range g.images {
		if size := held.Bounds().Size(); size != image.Pt(1, 1) {
			images, pixels = images+1, pixels+size.X*size.Y
		}
	}
	return images, pixels
}

// Any reports whether some image is on the screen.
func (g *Gallery) Any() bool { return len(g.placed) > 0 }

// IsEmpty reports whether no image is on the screen or held.
func (g *Gallery) IsEmpty() bool {
	held, _ := g.Held()
	return held == 0 && !g.Any()
}

// Compose paints what is on the screen of a window of so many cells.
func (g *Gallery) Compose(columns, rows int) *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, columns*g.Cell.X, rows*g.Cell.Y))
	for _, p := range g.Placed() {
		draw.Draw(picture, p.Area, p.Image, p.From, draw.Over)
	}
	return picture
}

// obey carries out a command, and returns its answer if it has one.
func (g *Gallery) obey(command string, cursor image.Point, refuses bool) (answer string) {
	control, data, _ := strings.Cut(command, ";")
	keys := map[string]string{}
	for pair := range strings.SplitSeq(control, ",") {
		key, value, _ := strings.Cut(pair, "=")
		keys[key] = value
	}
	number := func(key string) int {
		n, _ := strconv.Atoi(keys[key]) // one that is left out is 0
		return n
	}
	action, id := keys["a"], [2]int{number("i"), number("p")}
	startsUpload, continuesUpload := action == "t" && g.arriving == nil, action == "" && g.arriving != nil
	switch {
	case action == "q":
		return fmt.Sprintf("i=%d;OK", id[0])
	case action == "t" && refuses:
		return fmt.Sprintf("i=%d;ENOSPC:no room", id[0])
	case action == "" && refuses, action == "p" && refuses:
		return "" // these are for the image that was refused
	case (startsUpload || continuesUpload) && len(data) <= 4096:
		g.upload(keys, data)
	case g.arriving != nil:
		g.Faults = append(g.Faults, "amid an upload: "+control)
	case action == "p" && g.images[id[0]] != nil && number("X") < g.Cell.X && number("Y") < g.Cell.Y:
		whole := g.images[id[0]].Bounds()
		corner := image.Pt(cursor.X*g.Cell.X+number("X"), cursor.Y*g.Cell.Y+number("Y"))
		size := image.Pt(cmp.Or(number("w"), whole.Dx()), cmp.Or(number("h"), whole.Dy()))
		area := image.Rectangle{corner, corner.Add(size)}
		g.placed[id] = Placed{g.images[id[0]], area, image.Pt(number("x"), number("y")), number("z")}
		g.Places++
	case action == "d" && keys["d"] == "i":
		delete(g.placed, id)
	case action == "d" && keys["d"] == "A":
		clear(g.placed)
	default:
		g.Faults = append(g.Faults, control)
	}
	return ""
}

func (g *Gallery) upload(keys map[string]string, data string) {
	if g.arriving == nil {
		g.arriving, g.data = keys, nil
	}
	if g.data = append(g.data, data...); keys["m"] == "1" {
		return
	}
	keys, g.arriving = g.arriving, nil
	id, _ := strconv.Atoi(keys["i"])
	if keys["f"] != "100" {
		g.images[id] = image.NewRGBA(image.Rect(0, 0, 1, 1))
		return
	}
	decoded, err := png.Decode(base64.NewDecoder(base64.StdEncoding, bytes.NewReader(g.data)))
	if err != nil {
		g.Faults = append(g.Faults, err.Error())
	}
	g.images[id] = decoded
	g.Uploads++
}

// emulateImages has the emulator say its name and the size of its cells, and take images.
func (w *Window) emulateImages(options Options, answers io.Writer) {
	w.gallery = Gallery{
		Cell: cmp.Or(options.Cell, image.Pt(8, 16)), images: map[int]image.Image{}, placed: map[[2]int]Placed{},
	}
	w.emulator.RegisterCsiHandler(ansi.Command('>', 0, 'q'), func(ansi.Params) bool {
		if options.Version != "" {
			_, _ = fmt.Fprintf(answers, "\x1bP>|%s\x1b\\", options.Version)
		}
		return true
	})
	w.emulator.RegisterCsiHandler('t', func(params ansi.Params) bool {
		if request, _, _ := params.Param(0, 0); request == 16 {
			_, _ = fmt.Fprintf(answers, "\x1b[6;%d;%dt", w.gallery.Cell.Y, w.gallery.Cell.X)
		}
		return true
	})
	w.emulator.RegisterApcHandler(func(command []byte) bool {
		cursor := w.emulator.CursorPosition()
		if answer := w.gallery.obey(string(command[1:]), cursor, options.RefusesImages); answer != "" {
			_, _ = io.WriteString(answers, ImageCommand+answer+"\x1b\\")
		}
		return true
	})
}

// Images calls look with the terminal's images, which stay as they are meanwhile.
func (w *Window) Images(look func(*Gallery)) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	look(&w.gallery)
}

// WaitForImages waits until the terminal's images satisfy ok.
func (w *Window) WaitForImages(what string, ok func(*Gallery) bool) {
	w.tb.Helper()
	w.WaitUntil(what, func(string) (satisfied bool) {
		w.Images(func(g *Gallery) { satisfied = ok(g) })
		return satisfied
	})
}
