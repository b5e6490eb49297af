package crosscheck

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A build takes a second, so all the changes to Go go into one, each behind a switch.
// mutantVariable names the one to turn on. With it set, the test binary only replays battles.
const mutantVariable = "CROSSCHECK_MUTANT"

// switchSource is added to each package that is changed.
const switchSource = `package %s

import "os"

func either[T any](mutant string, changed, original T) T {
	if os.Getenv(%q) == mutant {
		return changed
	}
	return original
}
`

// goMutant is a rule changed in the Go source.
type goMutant struct {
	name, file string
	kind       syntax
	old, new   string
}

// syntax is what a mutant replaces.
type syntax int

const (
	expression syntax = iota
	statement
	constant // old is its name
)

func goMutants() []goMutant {
	return []goMutant{
		{"a weaker enemy", "rules/rules.go", constant, "EnemyHP", "80"},
		{"a smaller die", "rules/rules.go", constant, "DieSides", "19"},
		{"a longer ritual", "rules/rules.go", constant, "RitualTurns", "uint8(4)"},
		{"ties go the other way", "rules/order.go", expression,
			"cmp.Compare(rolls[b], rolls[a])", "cmp.Or(rolls[b]-rolls[a], int(b)-int(a))"},
		{"a hero may pass", "rules/turn.go", statement,
			"moves = s.appendStrikes(moves, Attack)",
			"moves = s.appendStrikes(append(moves, Move{Action: StandStill}), Attack)"},
		{"the other enemy begins a ritual anew", "rules/turn.go", expression,
			"!s.Ritual.Begun", "!s.Ritual.UnderWay()"},
		{"paralysis lasts one turn", "rules/turn.go", statement,
			"next.act(move)", "next.act(move); next.Paralysed[next.Actor] = false"},
		{"healing has no limit", "rules/turn.go", expression, "min(s.HP[hero]+HealHP, HeroHP)", "s.HP[hero] + HealHP"},
		{"the dead are healed", "rules/turn.go", expression, "s.Alive(hero)", "true"},
		{"the song inspires only heroes", "rules/turn.go", statement,
			"damage *= SongFactor", "if s.Actor.IsHero() { damage *= SongFactor }"},
		{"paralysing the bard ends the song", "rules/turn.go", statement,
			"s.Paralysed[move.Target] = true",
			"s.Paralysed[move.Target], s.Song = true, s.Song && move.Target != Bard"},
		{"the lance never kills its user", "rules/turn.go", statement,
			"s.hurt(s.Actor, LanceCostHP)", "s.HP[s.Actor] = 10"},
		{"the ritual outlives its caster", "rules/turn.go", statement, "s.Ritual.TurnsLeft = 0", ""},
		{"the playbook's bard sings for the enemy", "bots/playbook.go", statement,
			"return b.bardMove()", "return rules.Move{Action: rules.Sing}"},
	}
}

// apply puts the change into a copy of its file, behind its switch.
func (m goMutant) apply(t *testing.T, path string) {
	t.Helper()
	switch m.kind {
	case expression:
		replaceOnce(t, path, m.old, fmt.Sprintf("either(%q, %s, %s)", m.name, m.new, m.old))
	case statement:
		replaceOnce(t, path, m.old, fmt.Sprintf("if either(%q, true, false) { %s } else { %s }", m.name, m.new, m.old))
	case constant: // a variable takes over its name
		replaceOnce(t, path, "\t"+m.old+" ", "\toriginal"+m.old+" ")
		replaceOnce(t, path, "\npackage rules\n",
			fmt.Sprintf("\npackage rules\nvar %s = either(%q, %s, original%[1]s)\n", m.old, m.name, m.new))
	}
}

// buildMutants builds these tests again over the changed sources, and returns the program.
func buildMutants(t *testing.T) string {
	t.Helper()
	folder := t.TempDir()
	battle, err := filepath.Abs("..")
	require.NoError(t, err)
	replace := map[string]string{} // the file that the compiler is to read in place of each
	for _, pkg := range []string{"rules", "bots"} {
		require.NoError(t, os.CopyFS(filepath.Join(folder, pkg), os.DirFS(filepath.Join(battle, pkg))))
		file := filepath.Join(pkg, "switch.go")
		source := fmt.Appendf(nil, switchSource, pkg, mutantVariable)
		require.NoError(t, os.WriteFile(filepath.Join(folder, file), source, 0o600))
		replace[filepath.Join(battle, file)] = filepath.Join(folder, file)
	}
	for _, m := range goMutants() {
		m.apply(t, filepath.Join(folder, m.file))
		replace[filepath.Join(battle, m.file)] = filepath.Join(folder, m.file)
	}
	overlay, err := json.Marshal(map[string]any{"Replace": replace})
	require.NoError(t, err)
	overlayFile, program := filepath.Join(folder, "overlay.json"), filepath.Join(folder, "mutants.exe")
	require.NoError(t, os.WriteFile(overlayFile, overlay, 0o600))

	build := exec.CommandContext(t.Context(), "go", "test", "-c", "-vet=off", "-overlay", overlayFile, "-o", program)
	output, err := build.CombinedOutput()
	require.NoError(t, err, string(output))
	return program
}

func testGoMutants(t *testing.T, battles [][]step) {
	t.Helper()
	var input bytes.Buffer
	for _, steps := range battles {
		require.NoError(t, json.NewEncoder(&input).Encode(steps))
	}
	program := buildMutants(t)
	replayWith := func(mutant string) string {
		replay := exec.CommandContext(t.Context(), program)
		replay.Env, replay.Stdin = append(os.Environ(), mutantVariable+"="+mutant), bytes.NewReader(input.Bytes())
		output, err := replay.CombinedOutput()
		require.NoError(t, err, string(output))
		return string(output)
	}
	require.Equal(t, "EOF\n", replayWith("none"), "with every switch off, all the battles replay")
	for _, m := range goMutants() {
		assert.Contains(t, replayWith(m.name), errDisagree.Error(), m.name)
	}
}

func TestMain(m *testing.M) {
	if os.Getenv(mutantVariable) == "" {
		os.Exit(m.Run())
	}
	fmt.Println(replayUntilError(json.NewDecoder(os.Stdin)))
}

func replayUntilError(battles *json.Decoder) error {
	for {
		var steps []step
		if err := battles.Decode(&steps); err != nil {
			return err
		}
		if _, err := replayBattle(steps); err != nil {
			return err
		}
	}
}
