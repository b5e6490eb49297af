package bots

import "github.com/castaways/castaways/cmd/castaways-arena/internal/board"

// maxJumps is how often the agent tries its luck with teleporters in one match.
const maxJumps = 10

// follow takes the next action of the route, if there is one.
func (p *pilot) follow() (Decision, bool) {
	if len(p.route.actions) == 0 {
		return Decision{}, false
	}
	action := p.route.actions[0]
	p.route.actions = p.route.actions[1:]
	return Decision{action, p.errand}, true
}

// setOut starts for the nearest goal, if one is within limit actions.
func (p *pilot) setOut(errand string, limit int, to goal) (Decision, bool) {
	route, ok := p.planner.find(&p.chart, p.Status.Pose, limit, to)
	if !ok {
		return Decision{}, false
	}
	p.route, p.errand = route, errand+" "+place(route.end)
	return p.follow()
}

// explore visits every safe cell, as an item shows only from its own.
func (p *pilot) explore() (Decision, bool) {
	if p.explored {
		return Decision{}, false
	}
	unexplored := func(pos board.Pos) bool { return p.chart.at(pos).safe() && !p.chart.at(pos).visited }
	decision, ok := p.setOut("exploring", anyLength, anyCell(unexplored))
	p.explored = !ok
	return decision, ok
}

// gamble is the last resort of a drone that is shut in with no treasure: a
// teleporter, else a cell that no breeze needs to be a pit, else any that may not be one.
func (p *pilot) gamble() (Decision, bool) {
	mayTeleport := func(pos board.Pos) bool { return p.chart.at(pos).cleared == pit && p.jumps < maxJumps }
	mayBePit := func(pos board.Pos) bool { return p.chart.at(pos).cleared&pit == 0 && p.chart.at(pos).holds == 0 }
	unlikelyPit := func(pos board.Pos) bool { return mayBePit(pos) && p.chart.explained(pos) }

	if decision, ok := p.setOut("shut in, so trying for a teleporter at", anyLength, anyCell(mayTeleport)); ok {
		return decision, true
	}
	if decision, ok := p.setOut("shut in, so risking an unlikely pit at", anyLength, anyCell(unlikelyPit)); ok {
		return decision, true
	}
	return p.setOut("shut in, so risking a pit at", anyLength, anyCell(mayBePit))
}
