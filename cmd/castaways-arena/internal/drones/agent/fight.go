package agent

import (
	"fmt"
	"time"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/board"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/drones/rules"
)

const (
	frailEnergy = 3 * rules.ShotDamage // at or below which it runs from every fight
	maxMisses   = 4                    // in a row, before it stops wasting shots
	calmPeriod  = 3 * time.Second      // after a search or such misses, before more of either
	maxEscape   = 8                    // actions
)

// fight is what the pilot remembers of other drones.
type fight struct {
	fleeing    bool // the route is an escape
	misses     int
	holdFireTo time.Duration
	turnsLeft  int // of a look around
	ignoreTo   time.Duration
}

// flee leaves the line of fire of a shooter that it cannot see or cannot outlast.
func (p *pilot) flee() (Decision, bool) {
	if p.fleeing = p.fleeing && len(p.route.actions) > 0; p.fleeing {
		return p.follow()
	}
	var danger string
	switch seen := p.Senses.Enemy > 0; {
	case seen && p.Status.Energy <= frailEnergy:
		danger = "too weak to fight"
	case !seen && p.ShotBy != "":
		danger = "shot by " + p.ShotBy + " from out of sight"
	default:
		return Decision{}, false
	}
	from := p.Status.Pos
	decision, ok := p.setOut(danger+", so fleeing to", maxEscape, func(pos board.Pos) bool {
		return p.chart.at(pos).safe() && pos.X != from.X && pos.Y != from.Y
	})
	p.fleeing = ok
	return decision, ok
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
