package crosscheck

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/battle/rules"
)

// tracesVariable names a folder of traces. With it set, the test binary only replays them.
const tracesVariable = "CROSSCHECK_TRACES"

func TestMain(m *testing.M) {
	folder := os.Getenv(tracesVariable)
	if folder == "" {
		os.Exit(m.Run())
	}
	for r := range replayAll(folder) {
		if r.err != nil {
			fmt.Println(r.err)
			os.Exit(1)
		}
	}
}

// mutant is a rule changed in the source of one side.
type mutant struct{ name, file, old, new string }

func (m mutant) apply(t *testing.T, from, to string) {
	t.Helper()
	source, err := os.ReadFile(from)
	require.NoError(t, err)
	require.Equal(t, 1, strings.Count(string(source), m.old), "%s should have %q once", m.file, m.old)
	require.NoError(t, os.WriteFile(to, []byte(strings.Replace(string(source), m.old, m.new, 1)), 0o600))
}

// testGoMutants builds this test again over each changed source, and has it replay Quint's traces.
func testGoMutants(t *testing.T, traces workspace) {
	t.Helper()
	for _, m := range []mutant{
		{"a weaker enemy", "rules/rules.go", "HP = 90", "HP = 80"},
		{"a smaller die", "rules/rules.go", "DieSides    = 20", "DieSides = 19"},
		{"a longer ritual", "rules/rules.go", "RitualTurns = 3", "RitualTurns = 4"},
		{"ties go the other way", "rules/order.go", "cmp.Compare(rolls[b], rolls[a])",
			"cmp.Or(rolls[b]-rolls[a], int(b)-int(a))"},
		{"a hero may pass", "rules/move.go", "moves = s.appendStrikes(moves, Attack)",
			"moves = s.appendStrikes(append(moves, Move{Action: StandStill}), Attack)"},
		{"the other enemy begins a ritual anew", "rules/move.go", "!s.Ritual.Begun", "!s.Ritual.UnderWay()"},
		{"paralysis lasts one turn", "rules/turn.go", "case Sing:",
			"case StandStill: s.Paralysed[s.Actor] = false; case Sing:"},
		{"healing has no limit", "rules/turn.go", "min(s.HP[hero]+HealHP, HeroHP)", "s.HP[hero] + HealHP"},
		{"the dead are healed", "rules/turn.go", "if s.Alive(hero) {", "{"},
		{"the song inspires only heroes", "rules/turn.go", "if s.Song {", "if s.Song && s.Actor.IsHero() {"},
		{"paralysing the bard ends the song", "rules/turn.go", "s.Paralysed[move.Target] = true",
			"s.Paralysed[move.Target], s.Song = true, s.Song && move.Target != Bard"},
		{"the lance never kills its user", "rules/turn.go", "s.hurt(s.Actor, LanceCostHP)", "s.HP[s.Actor] = 10"},
		{"the ritual outlives its caster", "rules/turn.go", "s.Ritual.TurnsLeft = 0", ""},
		{"the playbook's bard sings for the enemy", "bots/playbook.go", "case !b.enemyIsNext():", "case true:"},
	} {
		t.Run(m.name, func(t *testing.T) {
			t.Parallel()
			original, err := filepath.Abs(filepath.Join("..", m.file))
			require.NoError(t, err)
			folder := t.TempDir()
			changed, overlayFile := filepath.Join(folder, "changed.go"), filepath.Join(folder, "overlay.json")
			m.apply(t, original, changed)
			overlay, err := json.Marshal(map[string]map[string]string{"Replace": {original: changed}})
			require.NoError(t, err)
			require.NoError(t, os.WriteFile(overlayFile, overlay, 0o600))

			replay := exec.CommandContext(t.Context(), "go", "test", "-count=1", "-vet=off", "-overlay", overlayFile)
			replay.Env = append(os.Environ(), tracesVariable+"="+string(traces))
			output, err := replay.CombinedOutput()
			assert.Error(t, err)
			assert.Contains(t, string(output), errDisagree.Error())
		})
	}
}

// All the changes go into one run of Quint. Each must stop some trace at a
// turn where none of the others makes a difference.
func TestTracesDoNotReplayOnceQuintAloneChanges(t *testing.T) {
	t.Parallel()
	mutants := []struct {
		mutant
		disputed string
		at       func(s rules.State, action rules.Action) bool
	}{
		{mutant{"a song that doubles", "rules.qnt", "SONG_FACTOR = 3", "SONG_FACTOR = 2"}, "the state",
			func(s rules.State, a rules.Action) bool {
				return a == rules.Attack && s.Actor.IsHero() && s.Order.Enemies() == 1
			}},
		{mutant{"the lance is free", "rules.qnt", ".hurt(b.actor, LANCE_COST_HP)", ""}, "the state",
			func(s rules.State, a rules.Action) bool {
				return a == rules.Lance && !s.Song && s.Order.Enemies() == 1 && s.HP[s.Actor] == rules.HeroHP
			}},
		{mutant{"any death breaks the ritual", "rules.qnt", "if (r.caster == c) Ended else b.ritual", "Ended"},
			"the state",
			func(s rules.State, a rules.Action) bool {
				// A song that only doubles still kills a hero.
				return a == rules.Attack && (!s.Song || !s.Actor.IsHero())
			}},
		{mutant{"nobody can be freed", "rules.qnt", ".union(rescues)", ""}, "the choices",
			func(s rules.State, _ rules.Action) bool { return s.Actor != rules.Priest }},
		{mutant{"the playbook's priest never heals", "strategy.qnt", "b.hp.get(hero) < HERO_HP", "false"},
			"the choices",
			func(s rules.State, _ rules.Action) bool { return !slices.Contains(s.Paralysed[:], true) }},
	}
	w := newWorkspace(t)
	for _, m := range mutants {
		path := filepath.Join(string(w), "docs/battle", m.file)
		m.apply(t, path, path)
	}
	w.sample(t, anySpec, samples)

	traces := slices.Collect(replayAll(string(w)))
	for _, m := range mutants {
		stopped := 0
		for _, r := range traces {
			if strings.Contains(fmt.Sprint(r.err), "disagree on "+m.disputed) &&
				m.at(r.states[len(r.states)-1], r.failed.Action) {
				stopped++
			}
		}
		t.Logf("%s: %d traces", m.name, stopped)
		assert.Positive(t, stopped, m.name)
	}
}
