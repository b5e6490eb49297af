package bots

import (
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

// A goal returns 0 for a cell where a route may end. For any other it returns
// how many steps away such a cell is, at the least.
type goal func(board.Pos) int

// anyCell is a goal that cannot tell how far away it is.
func anyCell(wanted func(board.Pos) bool) goal {
	return func(p board.Pos) int {
		if wanted(p) {
			return 0
		}
		return 1
	}
}

// oneOf is the goal of reaching any of these cells.
func oneOf(cells ...board.Pos) goal {
	return func(p board.Pos) int {
		nearest := anyLength
		for _, cell := range cells {
			nearest = min(nearest, p.Distance(cell))
		}
		return nearest
	}
}

// planner searches breadth first through poses, since a turn costs as much as
// a step. It keeps its memory from one search to the next.
type planner struct {
	seen  rules.Cells[[4]bool] // by facing
	queue []waypoint
}

type waypoint struct {
	rules.Pose
	by           rules.Action
	from, length int // from is an index into the queue
}

// find returns the shortest route, of at most limit actions, to a goal in
// another cell. Every cell before that one has been visited, so only the last
// step can hold a surprise.
func (p *planner) find(c *chart, start rules.Pose, limit int, stepsLeft goal) (route, bool) {
	clear(p.seen[:])
	p.seen.At(start.Pos)[start.Facing] = true
	p.queue = append(p.queue[:0], waypoint{Pose: start})
	for i := 0; i < len(p.queue); i++ {
		here := p.queue[i]
		actions := []rules.Action{rules.Forward, rules.TurnLeft, rules.TurnRight, rules.Backward}
		if here.length > 0 {
			actions = actions[:3] // a drone in reverse is blind, so it backs up only to begin with
		}
		for _, action := range actions {
			next := waypoint{here.After(action), action, i, here.length + 1}
			ground := c.at(next.Pos)
			if ground.wall || p.seen.At(next.Pos)[next.Facing] {
				continue
			}
			p.seen.At(next.Pos)[next.Facing] = true
			steps := stepsLeft(next.Pos)
			if steps == 0 && next.Pos != here.Pos {
				return p.retrace(next), true
			}
			if ground.visited && next.length+max(steps, 1) <= limit {
				p.queue = append(p.queue, next)
			}
		}
	}
	return route{}, false
}

func (p *planner) retrace(end waypoint) route {
	actions := make([]rules.Action, end.length)
	for w := end; w.length > 0; w = p.queue[w.from] {
		actions[w.length-1] = w.by
	}
	return route{actions, end.Pos}
}
