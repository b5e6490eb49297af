package track

import (
	"embed"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/board"
)

//go:embed maps
var maps embed.FS

const defaultName = "oval"

// Names lists the built-in tracks, the default first.
func Names() []string {
	others := slices.DeleteFunc(board.Names(maps), func(name string) bool { return name == defaultName })
	return append([]string{defaultName}, others...)
}

// Load reads a built-in track, or the drawing in a file.
func Load(nameOrPath string) (*Motions, error) {
	text, err := board.Load(maps, nameOrPath)
	if err != nil {
		return nil, err
	}
	motions, err := Parse(NameOf(nameOrPath), text)
	if err != nil {
		return nil, fmt.Errorf("track %s: %w", nameOrPath, err)
	}
	return motions, nil
}

// NameOf returns the name of the track in a file.
func NameOf(path string) string {
	return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
}

// What a drawing is made of.
const (
	roadMark   = '.'
	lineMark   = '='
	originMark = '+'
	offMark    = '#' // the same as a space, for rows with no road

	drawingVersion = "1"
)

// drawing is a track file, part read. Until the origin is known, cells are
// counted from the top left corner.
type drawing struct {
	layout Layout
	origin *Vec
	lines  []int // in the file, of each row
}

// Parse reads a drawing and checks it against every rule.
func Parse(name, text string) (*Motions, error) {
	d := drawing{layout: Layout{Name: name}}
	for _, row := range board.Rows(text) {
		if err := d.read(row); err != nil {
			return nil, fmt.Errorf("line %d: %w", row.Line, err)
		}
	}
	if d.layout.Limit == 0 {
		return nil, errors.New(`a line such as "limit 60" must give the most moves that a car may make`)
	}
	if d.origin == nil {
		return nil, fmt.Errorf("a %q must mark the origin, which the track goes round", originMark)
	}

	for _, cells := range [][]Vec{d.layout.Road, d.layout.Line} {
		for i := range cells {
			cells[i] = cells[i].Sub(*d.origin)
		}
	}
	motions, err := Explore(d.layout)
	if blamed, ok := errors.AsType[cellError](err); ok {
		at := blamed.cell.Add(*d.origin)
		return nil, fmt.Errorf("line %d: column %d: %w", d.lines[-at.Y], at.X+1, err)
	}
	return motions, err
}

func (d *drawing) read(row board.Row) error {
	words := strings.Fields(strings.ToLower(row.Text))
	switch value := strings.Join(words[1:], " "); words[0] {
	case "limit":
		return d.readLimit(value)
	case "version":
		if value != drawingVersion {
			return fmt.Errorf("the drawing has version %.20q, but this release reads only version %s",
				value, drawingVersion)
		}
		return nil
	default:
		d.lines = append(d.lines, row.Line)
		return d.readCells(row.Text)
	}
}

func (d *drawing) readLimit(text string) error {
	if d.layout.Limit != 0 {
		return errors.New("the limit is given twice")
	}
	limit, err := strconv.Atoi(text)
	if err != nil || limit < 1 || limit > MaxLimit {
		return fmt.Errorf("the limit is %.20q, but must be a whole number of moves from 1 to %d", text, MaxLimit)
	}
	d.layout.Limit = limit
	return nil
}

func (d *drawing) readCells(text string) error {
	for x, mark := range []rune(text) {
		cell := Vec{x, 1 - len(d.lines)}
		switch {
		case mark == offMark || unicode.Is(unicode.Zs, mark):
		case mark == roadMark:
			d.layout.Road = append(d.layout.Road, cell)
		case mark == lineMark:
			d.layout.Road = append(d.layout.Road, cell)
			d.layout.Line = append(d.layout.Line, cell)
		case mark == originMark && d.origin == nil:
			d.origin = &cell
		case mark == originMark:
			return fmt.Errorf("column %d: a second %q, but a track has one origin", x+1, mark)
		case mark == '\t':
			return fmt.Errorf("column %d: a tab has no set width: use spaces", x+1)
		default:
			return fmt.Errorf("column %d: %q is not %q (road), %q (the line), %q (the origin), %q or a space; "+
				"a comment starts with %q",
				x+1, mark, roadMark, lineMark, originMark, offMark, board.CommentMark)
		}
	}
	return nil
}
