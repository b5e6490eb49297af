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
	calmPeriod   = 3 * time.Second      // after a search or such misses, before more of either
	safeDistance = 6                    // cells
	maxEscape    = 20                   // actions
)

// fight is what the pilot remembers of other drones.
type fight struct {
	dodging    bool // nothing may interrupt the route
	misses     int
	holdFireTo time.Duration
	turnsLeft  int           // of a look around
	ignoreTo   time.Duration // steps, having just answered some
}

// flee leaves the line of fire of a shooter that it cannot see or cannot
// outlast. Out of that line, a frail drone runs from any that it hears.
func (p *pilot) flee() (Decision, bool) {
	if p.dodging = p.dodging && len(p.route.actions) > 0; p.dodging {
		return p.follow()
	}
	from, frail := p.Status.Pos, p.Status.Energy <= frailEnergy
	aside := func(pos board.Pos) bool { return p.chart.at(pos).safe() && pos.X != from.X && pos.Y != from.Y }

	var decision Decision
	switch seen := p.Senses.Enemy > 0; {
	case seen && frail:
		alongColumn := p.Status.Facing == board.North || p.Status.Facing == board.South
		decision, p.dodging = p.setOut("too weak to fight, so dodging to", maxEscape, func(pos board.Pos) bool {
			inLine := alongColumn && pos.X == from.X || !alongColumn && pos.Y == from.Y
			return p.chart.at(pos).safe() && !inLine
		})
	case !seen && p.ShotBy != "":
		decision, p.dodging = p.setOut("shot by "+p.ShotBy+" from out of sight, so dodging to", maxEscape, aside)
	case frail && p.Senses.Steps && p.now() >= p.ignoreTo:
		p.ignoreTo = p.now() + calmPeriod
		return p.setOut("steps nearby and too weak to fight, so fleeing to", maxEscape, func(pos board.Pos) bool {
			return aside(pos) && pos.Distance(from) >= safeDistance
		})
	}
	return decision, p.dodging
}

func (p *pilot) shoot() (Decision, bool) {
	if p.Hit {
		p.misses = 0
	}
	if p.misses >= maxMisses {
		p.misses, p.holdFireTo = 0, p.now()+calmPeriod
	}
	if p.Senses.Enemy == 0 || p.now() < p.holdFireTo {
		return Decision{}, false
	}
	p.misses++ // until the server says otherwise
	return Decision{rules.Shoot, fmt.Sprintf("an enemy in sight, at distance %d", p.Senses.Enemy)}, true
}

// lookAround turns on the spot to find a drone that it hears.
func (p *pilot) lookAround() (Decision, bool) {
	if p.Senses.Steps && p.now() >= p.ignoreTo && p.Status.Energy > frailEnergy {
		p.turnsLeft, p.ignoreTo = 3, p.now()+calmPeriod
	}
	if p.turnsLeft == 0 || !p.Senses.Steps {
		p.turnsLeft = 0
		return Decision{}, false
	}
	p.turnsLeft--
	p.route = route{}
	return Decision{rules.TurnRight, "steps nearby, so looking for the enemy"}, true
}
