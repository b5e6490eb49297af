package main

import (
	"bytes"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/verdict"
	"github.com/castaways/castaways/cmd/internal/testkit/needs"
)

// family is a player that starts three more processes before it plays.
type family struct{ list, player string }

func newFamily(t *testing.T, then string) family {
	t.Helper()
	list := filepath.Join(t.TempDir(), "pids")
	return family{list, "exec:exec " + players + "forks.sh " + list + " " + players + then}
}

func (f family) pids() []string {
	text, _ := os.ReadFile(f.list)
	return strings.Fields(string(text))
}

func (f family) assertGone(t *testing.T) {
	t.Helper()
	require.GreaterOrEqual(t, len(f.pids()), 4)
	for _, pid := range f.pids() {
		assert.NoDirExists(t, "/proc/"+pid)
	}
}

func TestNoProcessOutlivesItsMatch(t *testing.T) {
	for then, want := range map[string]verdict.Verdict{
		"idle.sh": verdict.OK, "overstays.sh": verdict.OK, "crashes.sh": verdict.Crashed, "floods.sh": verdict.Invalid,
	} {
		t.Run(then, func(t *testing.T) {
			t.Parallel()
			f := newFamily(t, then)
			match := program + " match rescue '" + f.player + "' easy --no-sandbox --map " + moment
			assert.Equal(t, want, results(t, match)[0].Verdict)
			f.assertGone(t)
		})
	}
}

func TestAnInterruptedLeagueEndsItsPlayersAndBlamesNone(t *testing.T) {
	// Should the tests themselves run under nohup, their children must not inherit it.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGHUP)
	t.Cleanup(func() { signal.Reset(syscall.SIGHUP) })
	for _, interruption := range []os.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP} {
		t.Run(interruption.String(), func(t *testing.T) {
			t.Parallel()
			f, dir := newFamily(t, "hangs.sh"), t.TempDir()
			var stderr bytes.Buffer
			cmd := exec.Command(program, "league", "rescue", f.player, "easy", "--out", dir, "--jobs=1",
				"--no-sandbox", "--start-limit=2m", "--move-limit=2m")
			cmd.Stderr = &stderr
			require.NoError(t, cmd.Start())
			eventually(t, func() bool { return len(f.pids()) == 8 }) // once checked, and once playing
			require.NoError(t, cmd.Process.Signal(interruption))
			assert.EqualError(t, cmd.Wait(), "exit status 1")

			f.assertGone(t)
			assert.Contains(t, stderr.String(), "the same command resumes")
			assert.Contains(t, run(t, program+" standings "+dir), "0 of 6 matches played")
		})
	}
}

func TestALeagueUnderNohupOutlivesAHangUp(t *testing.T) {
	t.Parallel()
	hangsUp := "'exec:kill -HUP $PPID; exec " + players + "idle.sh'"
	table := run(t, "nohup "+program+" league rescue easy "+hangsUp+" --no-sandbox --map "+moment+
		" --out "+t.TempDir()+" "+patient)
	assert.Contains(t, table, "6 of 6 matches played")
}

// running counts the live processes that were given a word as an argument.
func running(word string) (n int) {
	commands, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	for _, path := range commands {
		if command, _ := os.ReadFile(path); bytes.Contains(command, []byte("\x00"+word+"\x00")) {
			n++
		}
	}
	return n
}

func TestASandboxedFamilyDiesEvenWithAKilledArena(t *testing.T) {
	needs.Program(t, "bwrap")
	t.Parallel()
	seconds := "600." + strconv.Itoa(os.Getpid()) // marks this test's sleepers
	sleepers := "exec:env -i setsid sleep " + seconds + " & sleep " + seconds
	cmd := exec.Command(program, "match", "rescue", sleepers, "easy", "--sandbox", "--start-limit=2m")
	cmd.Env = append(cmd.Environ(), "TMPDIR="+t.TempDir())
	require.NoError(t, cmd.Start())
	eventually(t, func() bool { return running(seconds) == 2 })
	require.NoError(t, cmd.Process.Kill())
	_ = cmd.Wait()
	eventually(t, func() bool { return running(seconds) == 0 })
}

func TestTimeThatTheArenaSpendsStoppedIsNotThePlayers(t *testing.T) {
	t.Parallel()
	// Once asked, the player stops the arena as Ctrl-Z would, and answers only
	// when it has woken the arena, just after the limit.
	const script = `exec:read -r message; kill -STOP $PPID; sleep 3.1; kill -CONT $PPID; sleep 0.1; ` +
		`echo '{"turn":0,"error":"in time"}'`
	match := exec.Command(program, "match", "rescue", script, "easy", "--map", moment, "--start-limit=3s",
		"--no-sandbox")
	output, err := match.Output()
	require.NoError(t, err)
	assert.Contains(t, string(output), "at the start: in time")
}

func TestCheckingAClassGivesALatePlayerAnotherChance(t *testing.T) {
	t.Parallel()
	lateOnce := "exec:mkdir " + t.TempDir() + "/once && sleep 600; exec sh " + players + "idle.sh"
	flags := " --no-sandbox --start-limit 3s --move-limit 1m --map " + moment
	report := run(t, program+" check rescue '"+lateOnce+"' hard"+flags)
	assert.NotContains(t, report, "timeout")
}
