package crosscheck

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"path/filepath"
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

// replayed is a trace of any_spec.qnt, as far as Go could follow it.
type replayed struct {
	spec   string
	states []rules.State
	err    error
	failed rules.Move // Quint's move from the last state, if err is about one
}

// replayAll replays the traces of any_spec.qnt in a folder.
func replayAll(folder string) iter.Seq[replayed] {
	return func(yield func(replayed) bool) {
		for i := range samples {
			if !yield(replayFile(filepath.Join(folder, fmt.Sprintf("any_spec-%d.itf.json", i)))) {
				return
			}
		}
	}
}

func replayFile(path string) replayed {
	steps, err := readTrace[step](path)
	if err != nil {
		return replayed{err: err}
	}
	r := replayed{spec: steps[0].Spec}
	// The last step only tells which invariants held in the one before.
	if r.states, r.err = specs()[r.spec].replay(steps[:len(steps)-1]); r.err != nil {
		r.failed = steps[len(r.states)].LastTurn.Value.Move.inGo()
		return r
	}
	for i, s := range r.states {
		r.err = cmp.Or(r.err, agree("the invariants", steps[i+1].Held, held(s)))
	}
	return r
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
