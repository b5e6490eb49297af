package crosscheck

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/battle/rules"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/battle/search"
	"github.com/castaways/castaways/cmd/internal/testkit/needs"
)

const (
	repository = "../../../../../.."
	sampled    = 4500 // steps of battles.qnt, which make about 250 battles
)

// workspace is a folder with a copy of every Quint file.
// Copying also tells Go's test cache which files the tests depend on.
type workspace string

func newWorkspace(t *testing.T) workspace {
	t.Helper()
	needs.Program(t, "quint")
	folder := t.TempDir()
	for _, specs := range []string{"docs/battle", "testdata/battle"} {
		require.NoError(t, os.CopyFS(filepath.Join(folder, specs), os.DirFS(filepath.Join(repository, specs))))
	}
	return workspace(folder)
}

// run runs Quint's simulator on a file, and returns what it printed.
// Most of its time goes on starting, so the tests do it only three times.
func (w workspace) run(t *testing.T, file string, flags ...string) (string, error) {
	t.Helper()
	quint := exec.CommandContext(t.Context(), "quint", append([]string{
		"run", file, "--backend=typescript", "--seed=1", "--verbosity=1", "--out-itf=trace.json",
	}, flags...)...)
	quint.Dir = string(w)
	output, err := quint.CombinedOutput()
	return string(output), err
}

// trace reads what the last run left.
func (w workspace) trace(t *testing.T) []step {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(string(w), "trace.json"))
	require.NoError(t, err)
	var trace struct{ States []step }
	require.NoError(t, json.Unmarshal(text, &trace))
	return trace.States
}

// sample returns one random trace of a file.
func (w workspace) sample(t *testing.T, file string, steps int, flags ...string) []step {
	t.Helper()
	output, err := w.run(t, file, append(flags, "--max-samples=1", fmt.Sprint("--max-steps=", steps))...)
	require.NoError(t, err, output)
	trace := w.trace(t)
	require.Equal(t, steps, len(trace)-1, "Quint came to a state with no next step")
	return trace
}

func TestQuintAndGoAgree(t *testing.T) {
	t.Parallel()
	trace := newWorkspace(t).sample(t, "testdata/battle/everything.qnt", sampled, "--invariant=strategyKeepsItsPromise")
	t.Run("on random battles", func(t *testing.T) { testBattlesReplay(t, battlesOf(trace)) })
	t.Run("on every turn of the playbook", func(t *testing.T) { testPlaybooksAreEqual(t, trace) })
	t.Run("but not once Go alone changes", func(t *testing.T) { testGoMutants(t, battlesOf(trace)) })
}

func testBattlesReplay(t *testing.T, battles [][]step) {
	t.Helper()
	count, broken := map[string]int{}, map[string]bool{}
	for _, steps := range battles {
		spec := steps[0].Spec
		states, err := replayBattle(steps)
		require.NoError(t, err, spec)
		count[spec]++
		for _, invariant := range rules.Invariants() {
			if !invariant.Holds(&states[len(states)-1]) {
				broken[spec+": "+invariant.Name] = true
			}
		}
	}
	for spec, least := range map[string]int{"free": 75, "two_enemies": 75, "skirmish": 75, "strategy": 12} {
		assert.GreaterOrEqual(t, count[spec], least, spec)
	}
	for _, want := range []string{
		"free: the enemy does not die", "free: no hero dies", "free: some hero survives", "two_enemies: no hero dies",
	} {
		assert.Contains(t, broken, want, "both sides see it break")
	}
}

// The playbook's own tests prove its promise in Go. This one carries the proof
// over to Quint, by showing that the two can take exactly the same turns.
func testPlaybooksAreEqual(t *testing.T, trace []step) {
	t.Helper()
	require.Empty(t, trace[len(trace)-1].Turns.Items, "Quint came to the end of every battle")
	inQuint := map[rules.Turn]bool{}
	for _, step := range trace {
		for _, turn := range step.Turns.Items {
			inQuint[turn.inGo()] = true
		}
	}
	inGo := map[rules.Turn]bool{}
	var hopeless []rules.Order
	for _, order := range rules.Orders(1) {
		start := rules.Start(order, rules.EnemyHP)
		collectTurns(start, specs()["strategy"].choices, inGo)
		if search.Solve(start, search.NoDeath).Value(start).Lost() {
			hopeless = append(hopeless, order)
		}
	}
	assert.Equal(t, inGo, inQuint)
	assert.ElementsMatch(t, hopeless, allInGo(trace[0].Hopeless.Items))
}

func collectTurns(s rules.State, choices search.Choices, turns map[rules.Turn]bool) {
	for _, move := range choices(&s, nil) {
		next := s
		turns[next.Play(move)] = true
		collectTurns(next, choices, turns)
	}
}

func TestQuintFindsACounterexampleAsTheManualSays(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t)
	output, err := w.run(t, "docs/battle/two_enemies.qnt", "--invariant=noHeroDies")
	require.Error(t, err)
	require.Contains(t, output, "Invariant violated")

	states, err := specs()["two_enemies"].replay(w.trace(t))
	require.NoError(t, err)
	broken := slices.IndexFunc(states, func(s rules.State) bool { return s.HeroesDead() > 0 })
	assert.Equal(t, len(states)-1, broken, "Go sees it break on the same turn")
}
