package crosscheck

import (
	"cmp"
	"slices"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/battle/rules"
)

// This file reads Quint's values from its Informal Trace Format (ITF).

type number struct {
	N int `json:"#bigint,string"`
}

type set[T any] struct {
	Items []T `json:"#set"`
}

// variant is a value of a sum type, whose cases carry a T or nothing.
type variant[T any] struct {
	Tag   string
	Value T
}

type creature struct{ Tag string }

func (c creature) inGo() rules.Creature {
	return rules.Creature(slices.Index([]string{"Priest", "Bard", "Necromancer", "EnemyE", "EnemyF"}, c.Tag))
}

// perCreature is a map from creatures to numbers. Each entry is a pair of which
// the first has only a creature's fields, and the second only a number's.
type perCreature struct {
	Entries [][2]struct {
		creature
		number
	} `json:"#map"`
}

func (m perCreature) inGo() []int {
	values := make([]int, len(m.Entries))
	for _, entry := range m.Entries {
		values[entry[0].inGo()] = entry[1].N
	}
	return values
}

type move variant[creature]

func (m move) inGo() rules.Move {
	action := rules.Action(slices.Index([]string{
		"Attack", "Lance", "Heal", "Sing", "Free", "Paralyse", "StandStill", "BeginRitual", "CompleteRitual",
	}, m.Tag))
	if action.HasTarget() {
		return rules.Move{Action: action, Target: m.Value.inGo()}
	}
	return rules.Move{Action: action}
}

type order []creature

func (o order) inGo() rules.Order {
	rolls := make(rules.Initiative, len(o))
	for place, c := range o {
		rolls[c.inGo()] = -place
	}
	return rolls.Order()
}

type battle struct {
	Order     order
	Actor     creature
	HP        perCreature
	Paralysed set[creature]
	Song      bool
	Ritual    variant[struct {
		Caster    creature
		TurnsLeft number
	}]
}

func (b battle) inGo() rules.State {
	s := rules.State{Order: b.Order.inGo(), Actor: b.Actor.inGo(), Song: b.Song}
	for c, hp := range b.HP.inGo() {
		s.HP[c] = rules.HP(hp)
	}
	for _, hero := range b.Paralysed.Items {
		s.Paralysed[hero.inGo()] = true
	}
	s.Ritual.Begun = b.Ritual.Tag != "NotBegun"
	if b.Ritual.Tag == "UnderWay" {
		s.Ritual.Caster, s.Ritual.TurnsLeft = b.Ritual.Value.Caster.inGo(), uint8(b.Ritual.Value.TurnsLeft.N)
	}
	return s
}

// step is one state of a trace.
type step struct {
	Battle   battle
	LastTurn variant[event]

	// Added by battles.qnt.
	Spec string
	Held []bool

	// Added by everything.qnt.
	Hopeless set[order]
	Turns    set[turn]
}

type turn struct {
	Before, After battle
	Move          move
}

func (t turn) inGo() rules.Turn {
	return rules.Turn{Move: t.Move.inGo(), Before: t.Before.inGo(), After: t.After.inGo()}
}

type event struct {
	perCreature // the rolls, before the first turn

	Actor   creature
	Choices set[move]
	Move    move
	Deaths  set[creature]
}

func allInGo[InGo any, InQuint interface{ inGo() InGo }](values []InQuint) []InGo {
	converted := make([]InGo, len(values))
	for i, value := range values {
		converted[i] = value.inGo()
	}
	return converted
}

func sortedMoves(moves []rules.Move) []rules.Move {
	slices.SortFunc(moves, func(a, b rules.Move) int {
		return cmp.Or(cmp.Compare(a.Action, b.Action), cmp.Compare(a.Target, b.Target))
	})
	return moves
}
