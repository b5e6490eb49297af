package physics

import (
	"iter"
	"math"
)

// grid is the broad phase: square cells, each with a list of the bodies whose
// paths may cross it. There are about as many cells as bodies, so lists stay
// short and memory follows the number of bodies, not the size of the box.
type grid struct {
	cellSide      float64
	cellsPerUnit  float64
	columns, rows int32

	firsts []linkIndex // by cell
	links  []link
	spare  linkIndex // first of the links that are not in use
	spans  []span    // by body: where it is filed
}

// link is one entry of a cell's list. Index 0 is never used, and ends a list.
type link struct {
	body ID
	next linkIndex
}

type linkIndex int32

// span is a rectangle of cells, without its right column and bottom row.
type span struct{ left, top, right, bottom int32 }

// linksPerBody is room for the cells that a path usually crosses.
const linksPerBody = 4

func newGrid(size Vec, bodies int) grid {
	side := math.Sqrt(size.X * size.Y / float64(max(bodies, 1)))
	columns, rows := int32(size.X/side)+1, int32(size.Y/side)+1
	return grid{
		cellSide:     side,
		cellsPerUnit: 1 / side,
		columns:      columns,
		rows:         rows,
		firsts:       make([]linkIndex, columns*rows),
		links:        make([]link, 1, 1+linksPerBody*bodies),
		spans:        make([]span, 0, bodies),
	}
}

// cover returns the cells that a disc may cross on its way between two points.
// What lies outside the box counts as the nearest cell.
func (g *grid) cover(from, to Vec, radius float64) span {
	left, right := g.coverAxis(from.X, to.X, radius, g.columns)
	top, bottom := g.coverAxis(from.Y, to.Y, radius, g.rows)
	return span{left, top, right, bottom}
}

func (g *grid) coverAxis(from, to, radius float64, cells int32) (first, end int32) {
	cell := func(position float64) int32 {
		return int32(min(max(int64(position*g.cellsPerUnit), 0), int64(cells-1)))
	}
	return cell(min(from, to) - radius), cell(max(from, to)+radius) + 1
}

// within yields the bodies filed in a span, once for each of their cells.
func (g *grid) within(s span) iter.Seq[ID] {
	return func(yield func(ID) bool) {
		for row := s.top; row < s.bottom; row++ {
			for _, first := range g.row(s, row) {
				for at := first; at != 0; at = g.links[at].next {
					if !yield(g.links[at].body) {
						return
					}
				}
			}
		}
	}
}

// file moves a body to a span. The empty span takes it out of the grid.
func (g *grid) file(id ID, to span) {
	if int(id) == len(g.spans) {
		g.spans = append(g.spans, span{})
	}
	from := g.spans[id]
	if from == to {
		return
	}
	g.spans[id] = to
	for row := from.top; row < from.bottom; row++ {
		for column, cells := 0, g.row(from, row); column < len(cells); column++ {
			g.unlink(&cells[column], id)
		}
	}
	for row := to.top; row < to.bottom; row++ {
		for column, cells := 0, g.row(to, row); column < len(cells); column++ {
			g.link(&cells[column], id)
		}
	}
}

func (g *grid) row(s span, row int32) []linkIndex {
	return g.firsts[row*g.columns+s.left : row*g.columns+s.right]
}

func (g *grid) link(first *linkIndex, id ID) {
	if g.spare == 0 {
		g.spare = linkIndex(len(g.links))
		g.links = append(g.links, link{})
	}
	at := g.spare
	g.spare = g.links[at].next
	g.links[at], *first = link{id, *first}, at
}

func (g *grid) unlink(next *linkIndex, id ID) {
	for g.links[*next].body != id {
		next = &g.links[*next].next
	}
	at := *next
	*next = g.links[at].next
	g.links[at].next, g.spare = g.spare, at
}
