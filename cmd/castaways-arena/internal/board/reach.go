package board

import "iter"

// MaxSide is the most cells along the side of a board that Reach can search.
const MaxSide = 64

// Path is a shortest way to a cell.
type Path struct {
	End   Pos
	Steps int
	Start int // the index of the start that it leads from
}

// Reach searches breadth first. It yields a path to each open cell that can be
// reached from an open start, shortest first; of equal paths, an earlier
// start's wins. Open cells must have X and Y from 0 to MaxSide-1.
func Reach(open func(Pos) bool, starts ...Pos) iter.Seq[Path] {
	return func(yield func(Path) bool) {
		var reached [MaxSide][MaxSide]bool
		queue := make([]Path, 0, 4*MaxSide)
		add := func(p Path) {
			if open(p.End) && !reached[p.End.Y][p.End.X] {
				reached[p.End.Y][p.End.X] = true
				queue = append(queue, p)
			}
		}
		for i, start := range starts {
			add(Path{End: start, Start: i})
		}
		for i := 0; i < len(queue) && yield(queue[i]); i++ {
			for _, d := range Directions() {
				add(Path{queue[i].End.Step(d), queue[i].Steps + 1, queue[i].Start})
			}
		}
	}
}
