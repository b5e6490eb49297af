package crosscheck

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/battle/playbook"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/battle/rules"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/battle/search"
)

var errDisagree = errors.New("the two sides disagree")

// spec is a Quint module, and the battle that Go takes it to describe.
type spec struct {
	name, folder string
	enemies      int
	enemyHP      rules.HP
	choices      search.Choices
}

func free() spec { return spec{"free", "docs", 1, rules.EnemyHP, search.FreePlay} }

func strategy() spec {
	return spec{"strategy", "docs", 1, rules.EnemyHP, search.HeroesFollow(playbook.Move)}
}

func twoEnemies() spec {
	return spec{"two_enemies", "docs", 2, rules.EnemyHP, search.HeroesFollow(playbook.Move)}
}

func skirmish() spec { return spec{"skirmish", "testdata", 2, 35, search.FreePlay} }

// replayAll replays the spec's traces in a folder, and returns their states.
func (sp spec) replayAll(folder string) ([][]rules.State, error) {
	paths, err := filepath.Glob(filepath.Join(folder, sp.name+"-*.itf.json"))
	if err != nil || len(paths) == 0 {
		return nil, errors.Join(err, fmt.Errorf("%s has no trace of %s", folder, sp.name))
	}
	battles := make([][]rules.State, len(paths))
	for i, path := range paths {
		steps, err := readTrace[step](path)
		if err == nil {
			battles[i], err = sp.replay(steps)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", filepath.Base(path), err)
		}
	}
	return battles, nil
}

// replay takes only the dice and the moves from Quint. Go works out the rest.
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
			return nil, fmt.Errorf("turn %d: %w", i+1, err)
		}
		states = append(states, s)
	}
	return states, nil
}

func (sp spec) replayTurn(s *rules.State, quint step) error {
	event := quint.LastTurn.Value
	if err := agree("the choices", sortedMoves(allInGo(event.Choices.Items)), sortedMoves(sp.choices(s, nil))); err != nil {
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
