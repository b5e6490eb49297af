package crosscheck

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/battle/rules"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/battle/search"
	"github.com/castaways/castaways/cmd/internal/needs"
)

const (
	repository = "../../../../.."
	samples    = 80 // traces of each specification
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

// run runs Quint's simulator, and returns what it printed.
func (w workspace) run(t *testing.T, sp spec, flags ...string) (string, error) {
	t.Helper()
	quint := exec.CommandContext(t.Context(), "quint", append([]string{
		"run", sp.folder + "/battle/" + sp.name + ".qnt", "--backend=typescript", "--seed=1", "--verbosity=1",
		"--max-steps=" + strconv.Itoa(maxSteps), "--out-itf=" + sp.name + "-{seq}.itf.json",
	}, flags...)...)
	quint.Dir = string(w)
	output, err := quint.CombinedOutput()
	return string(output), err
}

func (w workspace) sample(t *testing.T, sp spec, count int, flags ...string) {
	t.Helper()
	output, err := w.run(t, sp, append(flags, fmt.Sprint("--max-samples=", count), fmt.Sprint("--n-traces=", count))...)
	require.NoError(t, err, output)
}

func TestQuintsTracesReplayInGo(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t)
	w.sample(t, strategy(), samples, "--invariant=noAvoidableDeath")
	for _, sp := range []spec{free(), twoEnemies(), skirmish()} {
		w.sample(t, sp, samples)
	}
	for _, sp := range allSpecs() {
		battles, err := sp.replayAll(string(w))
		require.NoError(t, err)
		assert.Len(t, battles, samples)
		for _, states := range battles {
			assert.True(t, states[len(states)-1].Over() || len(states) == 1+maxSteps, "Quint stopped where Go plays on")
		}
	}
	t.Run("but not once Go alone changes", func(t *testing.T) { testGoMutants(t, w) })
}

func allSpecs() []spec { return []spec{skirmish(), free(), strategy(), twoEnemies()} }

func TestQuintBreaksTheInvariantsThatShouldBreak(t *testing.T) {
	t.Parallel()
	inGo := rules.Invariants()
	for _, test := range []struct {
		spec      spec
		invariant string
		inGo      rules.Invariant
	}{
		{free(), "enemyDoesNotDie", inGo[0]},
		{free(), "noHeroDies", inGo[1]},
		{free(), "someHeroSurvives", inGo[2]},
		{twoEnemies(), "noHeroDies", inGo[1]},
	} {
		t.Run(test.spec.name+" "+test.invariant, func(t *testing.T) {
			t.Parallel()
			w := newWorkspace(t)
			output, err := w.run(t, test.spec, "--invariant="+test.invariant, "--max-samples=1000")
			require.Error(t, err)
			require.Contains(t, output, "Invariant violated")

			battles, err := test.spec.replayAll(string(w))
			require.NoError(t, err)
			states := battles[0]
			broken := slices.IndexFunc(states, func(s rules.State) bool { return !test.inGo.Holds(&s) })
			assert.Equal(t, len(states)-1, broken, "Go sees it break on the same turn")
		})
	}
}

// The playbook's own tests prove its promise in Go. This one carries the proof
// over to Quint, by showing that the two can take exactly the same turns.
func TestStrategyInQuintIsThePlaybookInEveryState(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t)
	w.sample(t, spec{name: "everything", folder: "testdata"}, 1)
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
		collectTurns(start, strategy().choices, inGo)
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
