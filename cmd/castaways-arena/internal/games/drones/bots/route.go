package bots

import (
	"slices"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/board"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/rules"
)

// anyLength is longer than every route.
const anyLength = 4 * rules.Width * rules.Height

// route is the actions that lead to a cell.
type route struct {
	actions []rules.Action
	end     board.Pos
}

// planner searches breadth first through poses, since a turn costs as much as
// a step. It keeps its memory from one search to the next.
type planner struct {
	search int32
	seenIn rules.Cells[[4]int32] // the last search that reached each pose
	queue  []waypoint
}

type waypoint struct {
	rules.Pose
	by           rules.Action
	from, length int32 // from is an index into the queue
}

// find returns the shortest route, of at most limit actions, to another cell
// that is wanted. Every cell before that one has been visited, so only the
// last step can hold a surprise.
func (p *planner) find(c *chart, start rules.Pose, limit int, wanted func(board.Pos) bool) (route, bool) {
	p.search++
	p.seenIn.At(start.Pos)[start.Facing] = p.search
	p.queue = append(p.queue[:0], waypoint{Pose: start})
	for i := 0; i < len(p.queue) && int(p.queue[i].length) < limit; i++ {
		here := p.queue[i]
		actions := []rules.Action{rules.Forward, rules.TurnLeft, rules.TurnRight, rules.Backward}
		if here.length > 0 {
			actions = actions[:3] // a drone in reverse is blind, so it backs up only to begin with
		}
		for _, action := range actions {
			next := here.After(action)
			if c.at(next.Pos).wall || p.seenIn.At(next.Pos)[next.Facing] == p.search {
				continue
			}
			p.seenIn.At(next.Pos)[next.Facing] = p.search
			reached := waypoint{next, action, int32(i), here.length + 1}
			if next.Pos != here.Pos && wanted(next.Pos) {
				return p.retrace(reached), true
			}
			if c.at(next.Pos).visited {
				p.queue = append(p.queue, reached)
			}
		}
	}
	return route{}, false
}

func (p *planner) retrace(end waypoint) route {
	r := route{end: end.Pos}
	for w := end; w.length > 0; w = p.queue[w.from] {
		r.actions = append(r.actions, w.by)
	}
	slices.Reverse(r.actions)
	return r
}
