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
func (p *planner) find(known *memory, start rules.Pose, limit int, stepsLeft goal) (route, bool) {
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
			ground := known.at(next.Pos)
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

// maxJumps is how often the agent tries its luck with teleporters in one match.
const maxJumps = 10

// follow takes the next action of the route, if there is one.
func (p *mind) follow() (Decision, bool) {
	if len(p.route.actions) == 0 {
		return Decision{}, false
	}
	action := p.route.actions[0]
	p.route.actions = p.route.actions[1:]
	return Decision{action, p.errand}, true
}

// setOut starts for the nearest goal, if one is within limit actions.
func (p *mind) setOut(errand string, limit int, to goal) (Decision, bool) {
	route, ok := p.planner.find(&p.memory, p.Status.Pose, limit, to)
	if !ok {
		return Decision{}, false
	}
	p.route, p.errand = route, errand+" "+place(route.end)
	return p.follow()
}

// explore visits every safe cell, as an item shows only from its own.
func (p *mind) explore() (Decision, bool) {
	if p.explored {
		return Decision{}, false
	}
	unexplored := func(pos board.Pos) bool { return p.memory.at(pos).safe() && !p.memory.at(pos).visited }
	decision, ok := p.setOut("exploring", anyLength, anyCell(unexplored))
	p.explored = !ok
	return decision, ok
}

// gamble is the last resort of a drone that is shut in with no treasure: a
// teleporter, else a cell that no breeze needs to be a pit, else any that may not be one.
func (p *mind) gamble() (Decision, bool) {
	mayTeleport := func(pos board.Pos) bool { return p.memory.at(pos).cleared == pit && p.jumps < maxJumps }
	mayBePit := func(pos board.Pos) bool { return p.memory.at(pos).cleared&pit == 0 && p.memory.at(pos).holds == 0 }
	unlikelyPit := func(pos board.Pos) bool { return mayBePit(pos) && p.memory.explained(pos) }

	if decision, ok := p.setOut("shut in, so trying for a teleporter at", anyLength, anyCell(mayTeleport)); ok {
		return decision, true
	}
	if decision, ok := p.setOut("shut in, so risking an unlikely pit at", anyLength, anyCell(unlikelyPit)); ok {
		return decision, true
	}
	return p.setOut("shut in, so risking a pit at", anyLength, anyCell(mayBePit))
}
