package export

import (
	"bytes"
	"compress/zlib"
	"context"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/castaways/castaways/render/grid"
)

// An animation's script begins and ends with these. A site knows its own older scripts by them, so they never change.
const (
	AnimationStart = "globalThis.castawaysReel = "
	AnimationEnd   = ";\n"
)

// Three minutes may take so many bytes. A busier film, such as a gale with four
// boats, keeps only every second picture, or third, or fourth.
const animationBytes, maxThinning = 950_000, 4

// animation is a clip as player.js reads it: the cells that change from each picture to the next.
type animation struct {
	Columns   int     `json:"columns"`
	Rows      int     `json:"rows"`
	Pictures  int     `json:"pictures"`
	PerSecond float64 `json:"perSecond"` // pictures
	Turns     bool    `json:"turns"`     // label the pictures by frame, not by time
	Notice    string  `json:"notice"`

	// Picture i shows frame First + i*Step of the film, but none beyond Last.
	First int `json:"first"`
	Step  int `json:"step"`
	Last  int `json:"last"`

	Marks []mark `json:"marks"`
	Looks []look `json:"looks"`

	// Changes is three runs of unsigned varints, compressed together: for each
	// picture how many cells change; for each change how many cells to skip; and
	// for each change 1 + an index in Looks, or 0 for what the cell was at first.
	Changes []byte `json:"changes"`
}

type mark struct {
	Picture int        `json:"picture"`
	Label   string     `json:"label"`
	Color   grid.Color `json:"color"`
}

type look struct {
	Glyph string     `json:"glyph"`
	Ink   grid.Color `json:"ink"`
	Paper grid.Color `json:"paper"`
	Bold  bool       `json:"bold,omitempty"`
}

// Animation returns a script that hands the clip to the player. Pages that are opened
// from a disk can load scripts, but no other data.
func (c Clip) Animation(ctx context.Context) ([]byte, error) {
	first, last := c.stretch()
	budget := animationBytes * max(c.duration(last-first).Minutes()/3, 1)
	for thinning := 1; ; thinning++ {
		script, err := c.encode(ctx, thinning*c.step(pageEvery))
		if float64(len(script)) <= budget || thinning == maxThinning || c.Every != 0 || c.Options.Turns {
			return script, err
		}
	}
}

func (c Clip) encode(ctx context.Context, step int) ([]byte, error) {
	r := animation{
		Columns: columns, Rows: rows, PerSecond: c.Options.FramesPerSecond / float64(step),
		Turns: c.Options.Turns, Notice: grid.Printable(c.Options.Notice), Step: step, Marks: []mark{},
	}
	r.First, r.Last = c.stretch()
	for _, m := range c.Options.Marks {
		if r.First <= m.Frame && m.Frame <= r.Last {
			r.Marks = append(r.Marks, mark{(m.Frame - r.First) / step, grid.Printable(m.Label), m.Color})
		}
	}
	l := changeLog{shown: grid.New(columns, rows), numbers: map[grid.Cell]uint64{}}
	for picture := range c.pictures(step) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		l.add(picture)
		r.Pictures++
	}
	changes, err := l.compressed()
	if err != nil {
		return nil, err
	}
	r.Looks, r.Changes = l.looks, changes
	text, err := json.Marshal(r) // which escapes all that could end a script
	return fmt.Append(nil, AnimationStart, string(text), AnimationEnd), err
}

// changeLog collects an animation's changes. Like numbers are kept together, as they then compress better.
type changeLog struct {
	shown, first           *grid.Grid
	numbers                map[grid.Cell]uint64
	looks                  []look
	counts, skips, choices []byte
}

func (l *changeLog) add(picture *grid.Grid) {
	count, next := uint64(0), 0
	for y := range rows {
		drawn, shown := picture.Row(y), l.shown.Row(y)
		for x := range drawn {
			if l.first != nil && drawn[x] == shown[x] {
				continue
			}
			shown[x] = drawn[x]
			choice := uint64(0)
			if l.first == nil || drawn[x] != l.first.At(x, y) {
				choice = l.number(drawn[x])
			}
			l.skips = binary.AppendUvarint(l.skips, uint64(y*columns+x-next))
			l.choices = binary.AppendUvarint(l.choices, choice)
			count, next = count+1, y*columns+x+1
		}
	}
	l.counts = binary.AppendUvarint(l.counts, count)
	if l.first == nil {
		l.first = grid.New(columns, rows)
		l.first.Paste(0, 0, picture)
	}
}

func (l *changeLog) number(cell grid.Cell) uint64 {
	number, known := l.numbers[cell]
	if !known {
		ink, paper := inkAndPaper(cell.Style)
		l.looks = append(l.looks, look{cell.Glyph, ink, paper, cell.Bold})
		number = uint64(len(l.looks))
		l.numbers[cell] = number
	}
	return number
}

func (l *changeLog) compressed() ([]byte, error) {
	var packed bytes.Buffer
	w := zlib.NewWriter(&packed)
	if _, err := w.Write(slices.Concat(l.counts, l.skips, l.choices)); err != nil {
		return nil, err
	}
	err := w.Close()
	return packed.Bytes(), err
}
