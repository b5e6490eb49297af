package crosscheck

import (
	"errors"
	"fmt"
	"slices"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/battle/bots"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/battle/rules"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/battle/search"
)

var errDisagree = errors.New("the two sides disagree")

// spec is the battle that Go takes a Quint module to describe.
type spec struct {
	enemies int
	enemyHP rules.HP
	choices search.Choices
}

func specs() map[string]spec {
	return map[string]spec{
		"free":        {1, rules.EnemyHP, search.FreePlay},
		"strategy":    {1, rules.EnemyHP, search.HeroesFollow(bots.Playbook)},
		"two_enemies": {2, rules.EnemyHP, search.HeroesFollow(bots.Playbook)},
		"skirmish":    {2, 35, search.FreePlay},
	}
}

// battlesOf splits a trace of battles.qnt. Each battle ends with the step after its last
// turn, which tells what invariants held then. So a battle that was cut short is left out.
func battlesOf(trace []step) [][]step {
	var battles [][]step
	first := 0
	for i, step := range trace {
		if i > 0 && step.LastTurn.Tag == "Rolled" {
			battles, first = append(battles, trace[first:i+1]), i
		}
	}
	return battles
}

// replayBattle replays one of battlesOf, and returns the states on which the two sides agree.
func replayBattle(steps []step) ([]rules.State, error) {
	states, err := specs()[steps[0].Spec].replay(steps[:len(steps)-1])
	if err != nil {
		return states, err
	}
	for i, s := range states {
		if err := agree("the invariants", steps[i+1].Held, held(s)); err != nil {
			return states, err
		}
	}
	return states, agree("whether the battle is over", true, states[len(states)-1].Over())
}

// held says which of the invariants hold.
func held(s rules.State) []bool {
	var verdicts []bool
	for _, invariant := range rules.Invariants() {
		verdicts = append(verdicts, invariant.Holds(&s))
	}
	return verdicts
}

// replay takes only the dice and the moves from Quint. Go works out the rest,
// and returns the states on which the two agree.
func (sp spec) replay(steps []step) ([]rules.State, error) {
	rolls := rules.Initiative(steps[0].LastTurn.Value.inGo())
	if slices.Min(rolls) < 1 || slices.Max(rolls) > rules.DieSides || rolls.Order().Enemies() != sp.enemies {
		return nil, fmt.Errorf("%w on the dice: Quint has %v", errDisagree, rolls)
	}
	s := rules.Start(rolls.Order(), sp.enemyHP)
	if err := agree("the start", steps[0].Battle.inGo(), s); err != nil {
		return nil, err
	}
	states := []rules.State{s}
	for i, step := range steps[1:] {
		if err := sp.replayTurn(&s, step); err != nil {
			return states, fmt.Errorf("turn %d: %w", i+1, err)
		}
		states = append(states, s)
	}
	return states, nil
}

func (sp spec) replayTurn(s *rules.State, quint step) error {
	event := quint.LastTurn.Value
	if err := agree("the choices", sortedMoves(allInGo(event.Choices.Items)),
		sortedMoves(sp.choices(s, nil))); err != nil {
		return err
	}
	turn := s.Play(event.Move.inGo())
	return errors.Join(
		agree("the actor", event.Actor.inGo(), turn.Actor()),
		agree("the deaths", slices.Sorted(slices.Values(allInGo(event.Deaths.Items))), turn.Deaths()),
		agree("the state", quint.Battle.inGo(), turn.After),
	)
}

func agree[T any](what string, quint, golang T) error {
	if q, g := fmt.Sprintf("%+v", quint), fmt.Sprintf("%+v", golang); q != g {
		return fmt.Errorf("%w on %s:\nQuint has %s\n   Go has %s", errDisagree, what, q, g)
	}
	return nil
}
