// Package bots has the playbook, a strategy for the heroes that a person can follow.
// Against one enemy of 90 HP it loses no hero in any order where a strategy can
// promise that. It is the twin of docs/battle/strategy.qnt.
package bots

import (
	"slices"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/battle/rules"
)

// Playbook returns the move of the hero whose turn it is: the first line that applies.
func Playbook(s rules.State) rules.Move {
	b := battle{s, target(s)}
	switch {
	case s.Paralysed[s.Actor]:
		return rules.Move{Action: rules.StandStill}
	case b.wouldKill(rules.Attack):
		return b.strike(rules.Attack)
	case s.Actor == rules.Priest:
		return b.priestMove()
	case s.Actor == rules.Bard:
		return b.bardMove()
	default:
		return b.necromancerMove()
	}
}

type battle struct {
	rules.State
	target rules.Creature
}

// target returns the living enemy who moves first, and so casts the ritual.
func target(s rules.State) rules.Creature {
	order := s.Order.Creatures()
	return order[slices.IndexFunc(order, func(c rules.Creature) bool { return !c.IsHero() && s.Alive(c) })]
}

func (b battle) priestMove() rules.Move {
	switch {
	case b.anyoneWounded(): // and so one blow from death
		return rules.Move{Action: rules.Heal}
	case b.Paralysed[rules.Bard] && !b.lastChance():
		return free(rules.Bard)
	case b.Paralysed[rules.Necromancer] && !b.enemyIsNext():
		return free(rules.Necromancer)
	default:
		return b.strike(rules.Attack)
	}
}

func (b battle) bardMove() rules.Move {
	switch {
	case !b.enemyIsNext(): // an inspired enemy kills outright
		return rules.Move{Action: rules.Sing}
	case b.Paralysed[rules.Priest]:
		return free(rules.Priest)
	default:
		return b.strike(rules.Attack)
	}
}

func (b battle) necromancerMove() rules.Move {
	survivesIt := b.HP[rules.Necromancer] > rules.LanceCostHP
	worthIt := b.wouldKill(rules.Lance) || b.lastChance() || b.Song && !b.enemyIsNext()
	if survivesIt && worthIt {
		return b.strike(rules.Lance)
	}
	return b.strike(rules.Attack)
}

func free(hero rules.Creature) rules.Move { return rules.Move{Action: rules.Free, Target: hero} }

func (b battle) strike(with rules.Action) rules.Move {
	return rules.Move{Action: with, Target: b.target}
}

func (b battle) wouldKill(with rules.Action) bool { return b.Damage(with) >= b.HP[b.target] }

// lastChance reports whether the caster's next turn completes the ritual.
func (b battle) lastChance() bool { return b.Ritual.TurnsLeft == 1 }

func (b battle) anyoneWounded() bool {
	for _, hero := range rules.Heroes() {
		if b.Alive(hero) && b.HP[hero] < rules.HeroHP {
			return true
		}
	}
	return false
}

// enemyIsNext reports whether an enemy can strike before another hero can act.
// One who has yet to begin the ritual cannot.
func (b battle) enemyIsNext() bool {
	next := b.Order.Next(b.Actor)
	for !b.CanAct(next) {
		next = b.Order.Next(next)
	}
	return !next.IsHero() && b.Ritual.Begun
}
