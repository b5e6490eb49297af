package bots

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"pgregory.net/rapid"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/battle/rules"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/battle/search"
)

// alwaysFlawless follows every choice that the enemy has, to the end of the battle.
func alwaysFlawless(s rules.State) bool {
	switch {
	case s.Over():
		return s.Outcome() == rules.Flawless
	case s.Actor.IsHero():
		return slices.Contains(s.Moves(), Playbook(s)) && alwaysFlawless(s.After(Playbook(s)))
	default:
		return !slices.ContainsFunc(s.Moves(), func(move rules.Move) bool { return !alwaysFlawless(s.After(move)) })
	}
}

func TestThePlaybookLosesNoHeroWhereAnyStrategyCan(t *testing.T) {
	var hopeless []string
	for _, order := range rules.Orders(1) {
		start := rules.Start(order, rules.EnemyHP)
		if search.Solve(start, search.NoDeath).Value(start).Lost() {
			hopeless = append(hopeless, order.String())
		} else {
			assert.True(t, alwaysFlawless(start), order.String())
		}
	}
	assert.Equal(t, []string{"EPNB", "EBPN", "ENPB", "ENBP"}, hopeless)
}

func TestThePlaybookHasALegalMoveInAnyBattle(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		enemies := rapid.IntRange(1, rules.MaxEnemies).Draw(t, "enemies")
		order := rapid.SampledFrom(rules.Orders(enemies)).Draw(t, "order")
		s := rules.Start(order, rules.HP(rapid.IntRange(10, 200).Draw(t, "enemy HP")))
		for turns := 0; !s.Over() && turns < 100; turns++ {
			if s.Actor.IsHero() {
				assert.Contains(t, s.Moves(), Playbook(s))
			}
			s.Play(rapid.SampledFrom(s.Moves()).Draw(t, "move"))
		}
	})
}
