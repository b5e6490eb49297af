// Package bots is our own drone. It knows only what the protocol tells it:
// each tick it hears the server's lines and decides on one action.
package bots

import (
	"strings"
	"time"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/rules"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/wire"
)

// Decision is what to do in one tick, and why.
type Decision struct {
	Action rules.Action // empty to wait
	Reason string
}

// Requests returns the lines to send for d. The clock is asked for last, so
// that its reply tells whether the others belong to the match under way.
func (d Decision) Requests() string {
	const queries = string(wire.AskStatus + "\n" + wire.AskSenses + "\n" + wire.AskClock + "\n")
	if d.Action == "" {
		return queries
	}
	return string(d.Action) + "\n" + queries
}

// Agent plays match after match. The zero Agent is ready to Decide.
type Agent struct {
	reading   wire.Reading
	lastClock wire.Clock
	mind      *mind // nil between matches
}

// Hear takes in a line from the server, and reports whether it is the last
// reply that the latest Decision is owed.
func (a *Agent) Hear(line string) (last bool, err error) {
	tag, err := a.reading.Add(line)
	return tag == wire.TagClock, err
}

// Decide chooses the next action.
func (a *Agent) Decide() Decision {
	reading, before := a.reading, a.lastClock
	a.reading.Hit, a.reading.ShotBy, a.lastClock = false, "", reading.Clock

	sameMatch := before.Phase == wire.Game && before.Seconds <= reading.Clock.Seconds
	switch {
	case reading.Status.State == wire.Dead:
		a.mind = nil
		return Decision{Reason: "out of this match"}
	case reading.Clock.Phase != wire.Game || reading.Status.State != wire.Playing || !sameMatch:
		a.mind = nil
		return Decision{Reason: "for a match to start"}
	case a.mind == nil:
		a.mind = new(mind)
	}
	return a.mind.decide(reading)
}

// mind is what the agent knows and plans during one match.
type mind struct {
	wire.Reading
	before wire.Status  // the status at the last decision
	last   rules.Action // what was decided then

	memory   memory
	spots    []spot
	planner  planner
	route    route
	errand   string // the reason for the route
	explored bool   // nothing safe is left to visit
	jumps    int    // through teleporters
	fight
}

func (p *mind) now() time.Duration { return time.Duration(p.Clock.Seconds) * time.Second }

func (p *mind) decide(reading wire.Reading) Decision {
	p.Reading = reading
	p.learn()
	decision := p.choose()
	if len(p.memory.deductions) > 0 {
		decision.Reason += "; " + strings.Join(p.memory.deductions, "; ")
		p.memory.deductions = nil
	}
	p.before, p.last = p.Status, decision.Action
	return decision
}

// learn compares what the last action did with what it should have done.
func (p *mind) learn() {
	if expected := p.before.After(p.last); p.Status.Pose != expected {
		p.route = route{}
		if p.Senses.Blocked {
			p.memory.bump(expected.Pos)
		} else if expected.Pos != p.before.Pos && p.Status.Pos != p.before.Pos {
			p.jumps++
			p.explored = false
		}
	}
	if !p.memory.at(p.Status.Pos).visited {
		p.memory.visit(p.Status.Pos, p.Senses)
		p.explored = false
	}
	p.noteItem()
}

// choose asks each behaviour in turn, the most urgent first.
func (p *mind) choose() Decision {
	for _, behaviour := range [...]func(*mind) (Decision, bool){
		(*mind).flee,
		(*mind).takeItem,
		(*mind).shoot,
		(*mind).lookAround,
		(*mind).follow,
		(*mind).fetchPotion,
		(*mind).fetchTreasure,
		(*mind).explore,
		(*mind).awaitTreasure,
		(*mind).gamble,
	} {
		if decision, ok := behaviour(p); ok {
			return decision
		}
	}
	return Decision{Reason: "there is nowhere to go"}
}
