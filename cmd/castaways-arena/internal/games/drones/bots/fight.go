package bots

import (
	"fmt"
	"time"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/board"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/rules"
)

const (
	frailEnergy  = 5 * rules.ShotDamage // at or below which it runs from every fight
	maxMisses    = 4                    // in a row, before it stops wasting shots
	restPeriod   = 3 * time.Second      // after a search or such misses, before more of either
	safeDistance = 6                    // cells
	maxEscape    = 20                   // actions
)

// fight is what the mind remembers of other drones.
type fight struct {
	dodging          bool // nothing may interrupt the route
	misses           int
	turnsLeft        int // of a look around
	holdFireUntil    time.Duration
	ignoreStepsUntil time.Duration // after it has reacted to steps
}

// flee leaves the line of fire of a shooter that it cannot see or cannot
// outlast. Out of that line, a frail drone runs from any that it hears.
func (p *mind) flee() (Decision, bool) {
	if p.dodging && len(p.route.actions) > 0 {
		return p.follow()
	}
	p.dodging = false

	from, frail := p.Status.Pos, p.Status.Energy <= frailEnergy
	alongColumn := p.Status.Facing == board.North || p.Status.Facing == board.South
	outOfLine := func(pos board.Pos) bool {
		inLine := alongColumn && pos.X == from.X || !alongColumn && pos.Y == from.Y
		return p.memory.at(pos).safe() && !inLine
	}
	aside := func(pos board.Pos) bool { return p.memory.at(pos).safe() && pos.X != from.X && pos.Y != from.Y }
	farAside := func(pos board.Pos) bool { return aside(pos) && pos.Distance(from) >= safeDistance }

	switch seen := p.Senses.Enemy > 0; {
	case seen && frail:
		return p.dodge("too weak to fight", outOfLine)
	case !seen && p.ShotBy != "":
		return p.dodge("shot by "+p.ShotBy+" from out of sight", aside)
	case frail && p.Senses.Steps && p.now() >= p.ignoreStepsUntil:
		p.ignoreStepsUntil = p.now() + restPeriod
		return p.setOut("steps nearby and too weak to fight, so fleeing to", maxEscape, anyCell(farAside))
	}
	return Decision{}, false
}

func (p *mind) dodge(why string, shelter func(board.Pos) bool) (Decision, bool) {
	decision, ok := p.setOut(why+", so dodging to", maxEscape, anyCell(shelter))
	p.dodging = ok
	return decision, ok
}

func (p *mind) shoot() (Decision, bool) {
	if p.Hit {
		p.misses = 0
	}
	if p.misses >= maxMisses {
		p.misses, p.holdFireUntil = 0, p.now()+restPeriod
	}
	if p.Senses.Enemy == 0 || p.now() < p.holdFireUntil {
		return Decision{}, false
	}
	p.misses++ // until the server says otherwise
	return Decision{rules.Shoot, fmt.Sprintf("an enemy in sight, at distance %d", p.Senses.Enemy)}, true
}

// lookAround turns on the spot to find a drone that it hears.
func (p *mind) lookAround() (Decision, bool) {
	if p.Senses.Steps && p.now() >= p.ignoreStepsUntil && p.Status.Energy > frailEnergy {
		p.turnsLeft, p.ignoreStepsUntil = 3, p.now()+restPeriod
	}
	if p.turnsLeft == 0 || !p.Senses.Steps {
		p.turnsLeft = 0
		return Decision{}, false
	}
	p.turnsLeft--
	p.route = route{}
	return Decision{rules.TurnRight, "steps nearby, so looking for the enemy"}, true
}
