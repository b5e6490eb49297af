//go:build unix

package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/referee"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/submission"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/verdict"
	"github.com/castaways/castaways/cmd/internal/testkit/needs"
	"github.com/castaways/castaways/cmd/internal/testkit/termtest"
)

const (
	program = "castaways-arena"
	players = "../../testdata/players/"
	moment  = "../../testdata/arena/moment.toml"
	dash    = "../../testdata/arena/dash.toml"
	fullest = "../../testdata/arena/fullest.toml"

	// patient keeps a busy machine from making good players late.
	patient = "--start-limit=2m --move-limit=2m"

	briefLeague = program + " league rescue easy hard --no-sandbox --map " + moment + " " + patient
)

func TestMain(m *testing.M) {
	termtest.Serve(main)
	testscript.Main(m, map[string]func(){program: main, "parrot": parrot, "peak-memory": peakMemory})
}

func TestScripts(t *testing.T) {
	t.Parallel()
	needs.Program(t, "python3")
	needs.Program(t, "bwrap")
	testdata, err := filepath.Abs("../../testdata")
	require.NoError(t, err)
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join(testdata, "arena"),
		Setup: func(env *testscript.Env) error {
			env.Setenv("PLAYERS", filepath.Join(testdata, "players"))
			env.Setenv("MOMENT", filepath.Join(testdata, "arena", "moment.toml"))
			env.Setenv("DASH", filepath.Join(testdata, "arena", "dash.toml"))
			env.Setenv("FORMATS", filepath.Join(testdata, "formats"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"refuses": refuses},
	})
}

// refuses runs the program with some arguments, and expects exit code 2.
func refuses(script *testscript.TestScript, _ bool, args []string) {
	if err := script.Exec(program, args...); err == nil || err.Error() != "exit status 2" {
		script.Fatalf("want exit status 2, got %v", err)
	}
}

// run returns what a successful shell command prints.
func run(tb testing.TB, command string) string {
	tb.Helper()
	var stderr bytes.Buffer
	cmd := exec.Command("sh", "-c", command)
	cmd.Stderr = &stderr
	output, err := cmd.Output()
	require.NoError(tb, err, "%s\n%s", command, &stderr)
	return string(output)
}

func results(tb testing.TB, match string) []referee.Result {
	tb.Helper()
	var report struct{ Players []referee.Result }
	require.NoError(tb, json.Unmarshal([]byte(run(tb, match+" --format json "+patient)), &report))
	return report.Players
}

func TestEveryKitPlaysByTheCommandThatItPrints(t *testing.T) {
	t.Parallel()
	const threeLoads = 3 * 3 * 30 // points, at 30 for each person brought home
	interpreters := map[string]string{
		"python": "python3", "go": "go", "prolog": "swipl", "lisp": "clisp",
		"c": "gcc", "java": "javac", "javascript": "node",
	}
	for _, game := range catalog().Refereed {
		for _, kit := range game.Kits {
			if kit.Language == "gym" {
				continue // it trains a player; gym_test.go tries it
			}
			t.Run(game.Name+" "+kit.Language, func(t *testing.T) {
				needs.Program(t, interpreters[kit.Language])
				needs.Program(t, "bwrap")
				t.Parallel()
				match := run(t, program+" kit "+game.Name+" "+kit.Language+" '"+t.TempDir()+"'/\"João's bot\"")
				match = strings.TrimSpace(match) + " --seed 1 --sandbox"
				if game.Name == "rescue" {
					match += " --map " + fullest
				}
				own := results(t, match)[0]
				assert.Equal(t, verdict.OK, own.Verdict, own.Reason)
				assert.NotEqual(t, referee.Unfinished, own.Points)
				assert.NotZero(t, own.Score)
				switch game.Name {
				case "rescue":
					assert.Greater(t, own.Score, threeLoads)
					// On this sea a boat that goes home only when it is full delivers nobody.
					short := strings.NewReplacer(" easy ", " "+players+"idle.sh ", fullest, "sprint").Replace(match)
					assert.Equal(t, referee.Win, results(t, short+" --seed 10")[0].Points)
				case "tanks":
					assert.Equal(t, referee.Win, own.Points)
				}
			})
		}
	}
}

func TestAnInterpreterOutsideUsrWorksInTheSandboxOrBlamesNoPlayer(t *testing.T) {
	swipl := needs.Program(t, "swipl")
	needs.Program(t, "bwrap")
	t.Parallel()
	// As conda installs it: a link in bin, to a program that needs the rest of lib.
	prefix := t.TempDir()
	run(t, "cd "+prefix+" && mkdir bin lib && ln -s ../lib/swipl/bin/arch/swipl bin && touch lib/part secret")
	install := func(first string) {
		script := submission.File{Data: []byte("#!/bin/sh\n" + first + " && exec " + swipl + ` "$@"`), Executable: true}
		require.NoError(t, submission.Files{"lib/swipl/bin/arch/swipl": script}.Write(prefix))
	}
	run(t, program+" kit race prolog "+prefix)
	match := "PATH=" + prefix + "/bin:$PATH " + program + " match race " + prefix + "/player.pl easy --sandbox"

	install("cat " + prefix + "/lib/part")
	own := results(t, match)[0]
	assert.Equal(t, verdict.OK, own.Verdict, own.Reason)

	install("cat " + prefix + "/secret")
	assert.Regexp(t, `^castaways-arena: .*swipl does not work in the sandbox: .*secret`, run(t, "! "+match+" 2>&1"))
}

func TestShardsUnderGNUParallelAddUpToTheWholeLeague(t *testing.T) {
	needs.Program(t, "parallel")
	t.Parallel()
	dir := t.TempDir()
	league := briefLeague + " --seeds 1 " + players + "idle.sh " + players + "crashes.sh"
	want := run(t, league+" --format json --out "+dir+"/whole")

	parallel := "PARALLEL_HOME=" + dir + " parallel --halt soon,fail=1 --jobs 3 " +
		league + " --jobs 1 --shard {}/3 --out " + dir
	assert.Empty(t, run(t, parallel+"/shared ::: 1 2 3"))
	assert.Equal(t, want, run(t, program+" standings --format json "+dir+"/shared"))

	run(t, "for k in 1 2 3; do "+league+" --shard $k/3 --out "+dir+"/apart$k || exit; done")
	assert.Equal(t, want, run(t, program+" standings --format json "+dir+"/apart* "+dir+"/shared"))
}

func TestALeagueAndItsUpdateKilledAgainAndAgainEndAsThoseLeftAlone(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	journalSize := func() int64 {
		info, err := os.Stat(dir + "/killed/journal.jsonl")
		if err != nil {
			return 0
		}
		return info.Size()
	}
	first := briefLeague + " --format json --seeds 3 " + players + "idle.sh"
	update := briefLeague + " --format json --seeds 4 --update " + players + "idle.sh " + players + "crashes.sh"
	for i, league := range []string{first, update} {
		start := journalSize()
		for _, growth := range []int64{0, 1, 1500, 3000} {
			cmd := exec.Command("sh", "-c", "exec "+league+" --out "+dir+"/killed")
			cmd.Env = append(cmd.Environ(), "TMPDIR="+dir)
			require.NoError(t, cmd.Start())
			eventually(t, func() bool { return journalSize() >= start+growth })
			_ = cmd.Process.Kill() // it may have just finished
			_ = cmd.Wait()
			if league == update {
				run(t, program+" standings "+dir+"/killed")
			}
		}
		want := run(t, fmt.Sprintf("%s --out %s/alone%d", league, dir, i))
		assert.Equal(t, want, run(t, league+" --out "+dir+"/killed"))
	}
}

func eventually(tb testing.TB, condition func() bool) {
	tb.Helper()
	require.Eventually(tb, condition, 2*time.Minute, 2*time.Millisecond)
}
