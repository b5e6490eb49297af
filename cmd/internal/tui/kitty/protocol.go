// Package kitty shows a grid's images by kitty's graphics protocol: each is uploaded once, and then only moved.
// See https://sw.kovidgoyal.net/kitty/graphics-protocol/
//
// A [Stage] knows what one terminal holds. For each frame it orders the images that are missing from a
// [Cache], which paints them on other goroutines, uploads those that are ready, and moves what has moved:
//
//	uploads, moves := stage.Show(g.Layout(), cell)
//
// Apart from [Query] it writes five commands, each as ESC _ G keys ; data ESC \.
// A web page that stands in for a terminal is sent the same five in a briefer form.
//
//	a=t,i=ID,f=100,q=1,m=1;PNG        upload, in base64; while m is 1, q=1,m=;PNG goes on
//	a=p,i=ID,p=N,X=,Y=,z=,C=1,q=2     put or move placement N, at the cursor plus X and Y pixels,
//	                                  with x=,y=,w=,h= if only that part of the image shows
//	a=d,d=i,i=ID,p=N,q=2              remove that placement
//	a=t,i=ID,f=24,s=1,v=1,q=2;AAAA    free an image, by replacing it with one dot
//	a=d,d=A,q=2                       remove every placement
package kitty

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/png"
	"slices"
	"strconv"
	"strings"
)

// Query has a terminal answer whether it would take an image. Send it only to one that IsKnown:
// others may print it.
const Query = start + "a=q,i=1,f=24,s=1,v=1;AAAA" + end

const (
	start, end = "\x1b_G", "\x1b\\"
	removeAll  = start + "a=d,d=A,q=2" + end
	chunkBytes = 4096 // the protocol's limit
)

// IsKnown reports whether a terminal moves images well, by its answer to XTVERSION. WezTerm and iTerm2
// speak the protocol too, with faults. Inside tmux, it is tmux that answers.
func IsKnown(version string) bool {
	name, _, _ := strings.Cut(strings.ReplaceAll(version, "(", " "), " ")
	return slices.Contains([]string{"kitty", "konsole", "ghostty"}, strings.ToLower(name))
}

// dialect is a way to write the commands.
type dialect interface {
	// encode returns an image as it is uploaded.
	encode(pixels *image.RGBA, encoder png.Encoder) ([]byte, error)
	// pack returns commands as they go among text.
	pack(commands []byte) []byte
	appendUpload(out []byte, id int, data []byte) []byte
	appendFree(out []byte, id int) []byte
	appendPlace(out []byte, h *held, number int, old placement, cell image.Point) []byte
	appendRemove(out []byte, id, number int) []byte
	appendRemoveAll(out []byte) []byte
}

// standard is kitty's own dialect.
type standard struct{}

func (standard) encode(pixels *image.RGBA, encoder png.Encoder) ([]byte, error) {
	var file bytes.Buffer
	err := encoder.Encode(&file, pixels)
	return base64.StdEncoding.AppendEncode(nil, file.Bytes()), err
}

func (standard) pack(commands []byte) []byte { return commands }

func (standard) appendRemoveAll(out []byte) []byte { return append(out, removeAll...) }

func (standard) appendUpload(out []byte, id int, data []byte) []byte {
	keys := fmt.Sprintf("a=t,i=%d,f=100,q=1,", id)
	for len(data) > chunkBytes {
		out = fmt.Appendf(out, start+"%sm=1;%s"+end, keys, data[:chunkBytes])
		keys, data = "q=1,", data[chunkBytes:]
	}
	return fmt.Appendf(out, start+"%sm=0;%s"+end, keys, data)
}

// appendFree does not use the command that is meant for it. Konsole keeps
// the pixels all the same, and older kitty frees every image that is not on show.
func (standard) appendFree(out []byte, id int) []byte {
	return fmt.Appendf(out, start+"a=t,i=%d,f=24,s=1,v=1,q=2;AAAA"+end, id)
}

// appendPlace is written for speed, as it runs thousands of times a second.
func (standard) appendPlace(out []byte, h *held, number int, _ placement, cell image.Point) []byte {
	p := &h.placements[number]
	put := func(key string, value int) { out = strconv.AppendInt(append(out, key...), int64(value), 10) }
	put("\x1b[", p.area.Min.Y/cell.Y+1)
	put(";", p.area.Min.X/cell.X+1)
	put("H"+start+"a=p,i=", h.id)
	put(",p=", number+1)
	if p.area.Size() != h.bounds.Size() {
		put(",x=", p.from.X-h.bounds.Min.X)
		put(",y=", p.from.Y-h.bounds.Min.Y)
		put(",w=", p.area.Dx())
		put(",h=", p.area.Dy())
	}
	put(",X=", p.area.Min.X%cell.X)
	put(",Y=", p.area.Min.Y%cell.Y)
	put(",z=", p.z)
	return append(out, ",C=1,q=2"+end...)
}

func (standard) appendRemove(out []byte, id, number int) []byte {
	return fmt.Appendf(out, start+"a=d,d=i,i=%d,p=%d,q=2"+end, id, number+1)
}
