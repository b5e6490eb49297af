package crosscheck

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/battle/rules"
)

// replaceOnce changes a text that a file must have just once.
func replaceOnce(t *testing.T, path, old, replacement string) {
	t.Helper()
	source, err := os.ReadFile(path)
	require.NoError(t, err)
	require.Equal(t, 1, strings.Count(string(source), old), "%s should have %q once", filepath.Base(path), old)
	require.NoError(t, os.WriteFile(path, []byte(strings.Replace(string(source), old, replacement, 1)), 0o600))
}

// All the changes go into one run of Quint. Each must stop some battle at a
// turn where none of the others makes a difference.
func TestBattlesDoNotReplayOnceQuintAloneChanges(t *testing.T) {
	t.Parallel()
	mutants := []struct {
		name, file, old, new string

		disputed string
		at       func(s rules.State, action rules.Action) bool
	}{
		{"a song that doubles", "rules.qnt", "SONG_FACTOR = 3", "SONG_FACTOR = 2", "the state",
			func(s rules.State, a rules.Action) bool {
				return a == rules.Attack && s.Actor.IsHero() && s.Order.Enemies() == 1
			}},
		{"the lance is free", "rules.qnt", ".hurt(b.actor, LANCE_COST_HP)", "", "the state",
			func(s rules.State, a rules.Action) bool {
				return a == rules.Lance && !s.Song && s.Order.Enemies() == 1 && s.HP[s.Actor] == rules.HeroHP
			}},
		{"any death breaks the ritual", "rules.qnt", "if (r.caster == c) Ended else b.ritual", "Ended",
			"the state",
			func(s rules.State, a rules.Action) bool {
				// A song that only doubles still kills a hero.
				return a == rules.Attack && (!s.Song || !s.Actor.IsHero())
			}},
		{"nobody can be freed", "rules.qnt", ".union(rescues)", "", "the choices",
			func(s rules.State, _ rules.Action) bool { return s.Actor != rules.Priest }},
		{"the playbook's priest never heals", "strategy.qnt", "b.hp.get(hero) < HERO_HP", "false",
			"the choices",
			func(s rules.State, _ rules.Action) bool { return !slices.Contains(s.Paralysed[:], true) }},
	}
	w := newWorkspace(t)
	for _, m := range mutants {
		replaceOnce(t, filepath.Join(string(w), "docs/battle", m.file), m.old, m.new)
	}
	// Or the trace would end where the playbook wants to free someone, and may not.
	replaceOnce(t, filepath.Join(string(w), "docs/battle/strategy.qnt"), "b.moves().intersect(", "(")

	const enoughSteps = 800
	stopped := map[string]int{}
	for _, steps := range battlesOf(w.sample(t, "testdata/battle/battles.qnt", enoughSteps)) {
		agreed, err := replayBattle(steps)
		for _, m := range mutants {
			if strings.Contains(fmt.Sprint(err), "disagree on "+m.disputed) &&
				m.at(agreed[len(agreed)-1], steps[len(agreed)].LastTurn.Value.Move.inGo().Action) {
				stopped[m.name]++
			}
		}
	}
	t.Log("battles stopped:", stopped)
	for _, m := range mutants {
		assert.Positive(t, stopped[m.name], m.name)
	}
}
