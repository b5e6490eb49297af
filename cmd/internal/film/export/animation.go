package export

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/castaways/castaways/cmd/internal/film"
	"github.com/castaways/castaways/render/grid"
)

// An animation's script begins and ends with these. A site knows its own older scripts by them, so they never change.
const (
	AnimationStart = "globalThis.castawaysReel = "
	AnimationEnd   = ";\n"
)

// Three minutes may take a megabyte. Images leave a part of it for the sprites that
// no other replay shares, such as islands and names. A busier film keeps fewer pictures.
const (
	cellsOnlyBytes, withImagesBytes = 950_000, 650_000
	maxThinning                     = 4
)

const (
	spriteEntryBytes            = 64 // about what a site's sprite adds to the script
	maxNameColumns              = 40
	white            grid.Color = 0xffffff
)

// animation is a clip as player.js reads it: what changes from each picture to the next.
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

	Marks  []mark `json:"marks"`
	Boards []byte `json:"boards"` // a list of them as JSON, compressed
	Looks  []look `json:"looks"`

	// Changes is three runs of unsigned varints, compressed together: for each
	// picture how many cells change; for each change how many cells to skip; and
	// for each change 1 + an index in Looks, or 0 for what the cell was at first.
	Changes []byte `json:"changes"`

	// Sprites and Clips are in the pixels of Cell.
	Cell    image.Point       `json:"cell"`
	Sprites []sprite          `json:"sprites"`
	Clips   []image.Rectangle `json:"clips"`

	// Moves is six runs, packed likewise. The first says how many images each picture has. The others give,
	// for each of those: 0 if it is new, or 1 + how many of the last picture's to skip to find the one that
	// it continues; 1 + an index in Sprites, or 0 for the same again; an index in Clips; and how far, in x and
	// then in y, it is from where its speed led, or if it is new from the image before. Signs are zigzagged.
	Moves []byte `json:"moves"`
}

type mark struct {
	Picture int        `json:"picture"`
	Label   string     `json:"label"`
	Color   grid.Color `json:"color"`
}

// board is the scores from one picture on.
type board struct {
	Picture int `json:"picture"`
	film.Board
}

type look struct {
	Glyph string     `json:"glyph"`
	Ink   grid.Color `json:"ink"`
	Paper grid.Color `json:"paper"`
	Bold  bool       `json:"bold,omitempty"`
	Hides bool       `json:"hides,omitempty"` // the images behind it
}

// Animation returns a script that hands the clip to the player. Pages that are opened
// from a disk can load scripts and images, but no other data.
func (c Clip) Animation(ctx context.Context, sprites *Sprites) ([]byte, error) {
	a, images, err := c.animateWithinSize(ctx)
	if err != nil {
		return nil, err
	}
	for _, picture := range images {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		stored, err := sprites.of(picture)
		if err != nil {
			return nil, err
		}
		a.Sprites = append(a.Sprites, stored)
	}
	return a.script()
}

// animateWithinSize is animate, with fewer pictures each time that the script comes out too large.
func (c Clip) animateWithinSize(ctx context.Context) (*animation, []grid.Image, error) {
	first, last := c.stretch()
	threeMinutes := max(c.duration(last-first).Minutes()/3, 1)
	step := c.step(pageEvery)
	maxStep := maxThinning * step
	if c.Every != 0 || c.Options.Turns {
		maxStep = step
	}
	for {
		a, images, err := c.animate(ctx, step)
		if err != nil || step == maxStep {
			return a, images, err
		}
		bare, err := a.script()
		if err != nil {
			return nil, nil, err
		}
		allowed := threeMinutes * cellsOnlyBytes
		if len(images) > 0 {
			allowed = threeMinutes * withImagesBytes
		}
		excess := float64(len(bare)+spriteEntryBytes*len(images)) / allowed
		if excess <= 1 {
			return a, images, nil
		}
		step = min(int(math.Ceil(float64(step)*excess)), maxStep)
	}
}

func (a *animation) script() ([]byte, error) {
	text, err := json.Marshal(a) // which escapes all that could end a script
	return fmt.Append(nil, AnimationStart, string(text), AnimationEnd), err
}

// animate returns an animation without its sprites, and the images that they are to show.
func (c Clip) animate(ctx context.Context, step int) (*animation, []grid.Image, error) {
	a := &animation{
		Columns: columns, Rows: rows, PerSecond: c.Options.FramesPerSecond / float64(step), Cell: pageCell,
		Turns: c.Options.Turns, Notice: grid.Printable(c.Options.Notice), Step: step,
		Marks: []mark{}, Sprites: []sprite{},
	}
	a.First, a.Last = c.stretch()
	for _, m := range c.Options.Marks {
		if a.First <= m.Frame && m.Frame <= a.Last {
			picture := (m.Frame - a.First) / step
			a.Marks = append(a.Marks, mark{picture, grid.Printable(m.Label), cmp.Or(m.Color, white)})
		}
	}
	cells, moves := changeLog{shown: grid.New(columns, rows)}, moveLog{}
	boards := []board{}
	for picture, moment := range c.pictures(step, pageCell) {
		if err := ctx.Err(); err != nil {
			return nil, nil, err
		}
		cells.add(picture)
		moves.add(picture)
		if scored, ok := c.Film.(film.Scored); ok {
			boards = withBoard(boards, board{a.Pictures, scored.Board(moment.frame)})
		}
		a.Pictures++
	}
	for _, cell := range cells.looks.values {
		ink, paper := inkAndPaper(cell.Style)
		a.Looks = append(a.Looks, look{cell.Glyph, ink, paper, cell.Bold, !cell.IsSeeThrough()})
	}
	a.Changes = pack(cells.counts, cells.skips, cells.choices)
	a.Moves = pack(moves.counts, moves.sources, moves.sprites, moves.clipped, moves.xs, moves.ys)
	a.Clips = moves.clips.values
	scores, err := json.Marshal(boards)
	a.Boards = pack(scores)
	return a, moves.images.values, err
}

// withBoard appends a picture's scores, if they have changed.
func withBoard(boards []board, now board) []board {
	for i, score := range now.Scores {
		now.Scores[i].Name = grid.Clip(grid.Printable(score.Name), maxNameColumns)
	}
	if n := len(boards); n > 0 && now.Clock == boards[n-1].Clock && slices.Equal(now.Scores, boards[n-1].Scores) {
		return boards
	}
	return append(boards, now)
}
