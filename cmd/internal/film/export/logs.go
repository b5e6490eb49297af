package export

import (
	"bytes"
	"cmp"
	"compress/zlib"
	"encoding/binary"
	"image"
	"reflect"
	"slices"

	"github.com/castaways/castaways/render/grid"
)

// changeLog collects the changes of an animation's cells. Like numbers are kept together, as they then compress better.
type changeLog struct {
	shown, first           *grid.Grid
	looks                  table[grid.Cell]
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
				choice = uint64(1 + l.looks.index(drawn[x]))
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

// placement is an image in one picture of an animation, in the pixels of pageCell.
type placement struct {
	sprite, clip int // indexes in the log's tables
	kind         reflect.Type
	at, speed    image.Point // the speed is per picture
}

// moveLog collects where an animation's images are. It follows each from one picture to
// the next, which leaves little to store, and lets the player glide it between the two.
type moveLog struct {
	images table[grid.Image]
	clips  table[image.Rectangle]
	before []placement

	counts, sources, sprites, clipped, xs, ys []byte
}

func (l *moveLog) add(picture *grid.Grid) {
	now := l.placements(picture)
	l.counts = binary.AppendUvarint(l.counts, uint64(len(now)))
	next, neighbour := 0, image.Point{}
	for i, source := range follow(l.before, now) {
		p, was := &now[i], placement{sprite: -1, at: neighbour}
		if source < 0 {
			l.sources = binary.AppendUvarint(l.sources, 0)
		} else {
			l.sources = binary.AppendUvarint(l.sources, 1+zigzag(source-next))
			was, next = l.before[source], source+1
			p.speed = p.at.Sub(was.at)
		}
		sprite := 1 + p.sprite
		if p.sprite == was.sprite {
			sprite = 0
		}
		surprise := p.at.Sub(was.at.Add(was.speed))
		l.sprites = binary.AppendUvarint(l.sprites, uint64(sprite))
		l.clipped = binary.AppendUvarint(l.clipped, uint64(p.clip))
		l.xs = binary.AppendUvarint(l.xs, zigzag(surprise.X))
		l.ys = binary.AppendUvarint(l.ys, zigzag(surprise.Y))
		neighbour = p.at
	}
	l.before = now
}

// placements returns a picture's images whole, each with the box of the cells that it may show in.
func (l *moveLog) placements(picture *grid.Grid) (all []placement) {
	// With endless bounds, an image has a piece in every opening of its clip.
	endless := func(grid.Image) image.Rectangle { return image.Rect(-1<<20, -1<<20, 1<<20, 1<<20) }
	for pieces := picture.Layout().Pieces(pageCell, endless); len(pieces) > 0; {
		first, clip := pieces[0], image.Rectangle{}
		for ; len(pieces) > 0 && pieces[0].Layer == first.Layer; pieces = pieces[1:] {
			clip = clip.Union(pieces[0].Area)
		}
		all = append(all, placement{
			sprite: l.images.index(first.Image), clip: l.clips.index(clip),
			kind: reflect.TypeOf(first.Image), at: first.Area.Min.Sub(first.From),
		})
	}
	return all
}

// follow returns for each placement which one of the picture before it continues, or -1.
// A grid does not say, so it pairs those of a kind that are nearest to where they were heading.
func follow(before, now []placement) (sources []int) {
	const (
		reach       = 8 * cellWidth // the most pixels by which a guess may miss
		otherSprite = cellWidth     // a change of sprite counts as a miss by so many
	)
	type pair struct{ source, target, cost int }
	var pairs []pair
	for target, p := range now {
		for source, was := range before {
			miss := p.at.Sub(was.at.Add(was.speed))
			if cost := miss.X*miss.X + miss.Y*miss.Y; cost <= reach*reach && p.kind == was.kind {
				if p.sprite != was.sprite {
					cost += otherSprite * otherSprite
				}
				pairs = append(pairs, pair{source, target, cost})
			}
		}
	}
	slices.SortStableFunc(pairs, func(a, b pair) int { return cmp.Compare(a.cost, b.cost) })
	sources, taken := slices.Repeat([]int{-1}, len(now)), make([]bool, len(before))
	for _, p := range pairs {
		if sources[p.target] < 0 && !taken[p.source] {
			sources[p.target], taken[p.source] = p.source, true
		}
	}
	return sources
}

// zigzag counts 0, -1, 1, -2, 2 and so on as 0, 1, 2, 3, 4.
func zigzag(n int) uint64 { return uint64(max(2*n, -2*n-1)) }

// table numbers values in the order in which they first come.
type table[T comparable] struct {
	values  []T
	indexes map[T]int
}

func (t *table[T]) index(value T) int {
	index, known := t.indexes[value]
	if !known {
		if t.indexes == nil {
			t.indexes = map[T]int{}
		}
		index, t.values = len(t.values), append(t.values, value)
		t.indexes[value] = index
	}
	return index
}

// pack compresses runs of bytes together.
func pack(runs ...[]byte) []byte {
	var packed bytes.Buffer
	w := zlib.NewWriter(&packed)
	_, _ = w.Write(slices.Concat(runs...)) // a Buffer never fails
	_ = w.Close()
	return packed.Bytes()
}
