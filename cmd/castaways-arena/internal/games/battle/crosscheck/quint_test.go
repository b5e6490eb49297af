package crosscheck

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/battle/rules"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/battle/search"
	"github.com/castaways/castaways/cmd/internal/needs"
)

const (
	repository = "../../../../../.."
	anySpec    = "testdata/battle/any_spec.qnt"
	samples    = 320 // traces, of four specifications
	maxSteps   = 40
)

// workspace is a folder with a copy of every Quint file, where Quint leaves its traces.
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
func (w workspace) run(t *testing.T, file string, flags ...string) (string, error) {
	t.Helper()
	quint := exec.CommandContext(t.Context(), "quint", append([]string{
		"run", file, "--backend=typescript", "--seed=1", "--verbosity=1", "--max-steps=" + strconv.Itoa(maxSteps),
		"--out-itf=" + strings.TrimSuffix(filepath.Base(file), ".qnt") + "-{seq}.itf.json",
	}, flags...)...)
	quint.Dir = string(w)
	output, err := quint.CombinedOutput()
	return string(output), err
}

func (w workspace) sample(t *testing.T, file string, count int, flags ...string) {
	t.Helper()
	output, err := w.run(t, file,
		append(flags, fmt.Sprint("--max-samples=", count), fmt.Sprint("--n-traces=", count))...)
	require.NoError(t, err, output)
}

func TestQuintsTracesReplayInGo(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t)
	w.sample(t, anySpec, samples, "--invariant=strategyKeepsItsPromise")

	traces, broken := map[string]int{}, map[string]bool{}
	for r := range replayAll(string(w)) {
		require.NoError(t, r.err, r.spec)
		last := r.states[len(r.states)-1]
		assert.True(t, last.Over() || len(r.states) == maxSteps, "Quint stopped where Go plays on")
		traces[r.spec]++
		for _, invariant := range rules.Invariants() {
			if !invariant.Holds(&last) {
				broken[r.spec+": "+invariant.Name] = true
			}
		}
	}
	for name := range specs() {
		assert.Greater(t, traces[name], samples/5, name)
	}
	for _, want := range []string{
		"free: the enemy does not die", "free: no hero dies", "free: some hero survives", "two_enemies: no hero dies",
	} {
		assert.Contains(t, broken, want, "both sides see it break")
	}
	t.Run("but not once Go alone changes", func(t *testing.T) { testGoMutants(t, w) })
}

func TestQuintFindsACounterexampleAsTheManualSays(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t)
	output, err := w.run(t, "docs/battle/two_enemies.qnt", "--invariant=noHeroDies")
	require.Error(t, err)
	require.Contains(t, output, "Invariant violated")

	steps, err := readTrace[step](filepath.Join(string(w), "two_enemies-0.itf.json"))
	require.NoError(t, err)
	states, err := specs()["two_enemies"].replay(steps)
	require.NoError(t, err)
	broken := slices.IndexFunc(states, func(s rules.State) bool { return !rules.Invariants()[1].Holds(&s) })
	assert.Equal(t, len(states)-1, broken, "Go sees it break on the same turn")
}

// The playbook's own tests prove its promise in Go. This one carries the proof
// over to Quint, by showing that the two can take exactly the same turns.
func TestStrategyInQuintIsThePlaybookInEveryState(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t)
	w.sample(t, "testdata/battle/everything.qnt", 1)
	layers, err := readTrace[struct {
		Hopeless set[order]
		Turns    set[struct {
			Before, After battle
			Move          move
		}]
	}](filepath.Join(string(w), "everything-0.itf.json"))
	require.NoError(t, err)
	require.Empty(t, layers[len(layers)-1].Turns.Items, "Quint came to the end of every battle")

	inQuint := map[rules.Turn]bool{}
	for _, layer := range layers {
		for _, turn := range layer.Turns.Items {
			inQuint[rules.Turn{Move: turn.Move.inGo(), Before: turn.Before.inGo(), After: turn.After.inGo()}] = true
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
	assert.ElementsMatch(t, hopeless, allInGo(layers[0].Hopeless.Items))
}

func collectTurns(s rules.State, choices search.Choices, turns map[rules.Turn]bool) {
	for _, move := range choices(&s, nil) {
		next := s
		turns[next.Play(move)] = true
		collectTurns(next, choices, turns)
	}
}
