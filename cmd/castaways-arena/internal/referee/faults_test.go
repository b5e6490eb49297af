//go:build unix

package referee_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/rescue"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/player"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/process"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/referee"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/submission"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/verdict"
	"github.com/castaways/castaways/cmd/internal/testkit/needs"
)

const (
	players = "../../../../testdata/players/"
	moment  = "../../../../testdata/arena/moment.toml"
)

// against returns settings in which a player meets the easy bot for a moment,
// with limits that no busy machine can make it miss.
func against(t *testing.T, first string) referee.Settings {
	t.Helper()
	parsed, err := player.Parse([]string{first, "easy"}, []string{"easy"})
	require.NoError(t, err)
	limits := referee.DefaultLimits()
	limits.Start, limits.Move = time.Minute, time.Minute
	return referee.Settings{Players: parsed, Seats: 2, Maps: []string{moment}, Limits: limits}
}

func open(t *testing.T, settings referee.Settings) *referee.Contest {
	t.Helper()
	contest, err := referee.For(rescue.Game()).Open(t.Context(), settings)
	require.NoError(t, err)
	t.Cleanup(contest.Close)
	return contest
}

func play(t *testing.T, settings referee.Settings) (first, second referee.Result) {
	t.Helper()
	results, err := open(t, settings).Play(t.Context(), referee.Fixture{Players: []int{0, 1}})
	require.NoError(t, err)
	return results[0], results[1]
}

func write(t *testing.T, name, content string, mode os.FileMode) string {
	t.Helper()
	dir := t.TempDir()
	require.NoError(t, submission.Files{name: {Data: []byte(content), Executable: mode&0o100 != 0}}.Write(dir))
	return filepath.Join(dir, name)
}

func assertLosesAlone(t *testing.T, settings referee.Settings, want verdict.Verdict, reason string) {
	t.Helper()
	settings.Maps = []string{"sprint"} // on which the rival has time to deliver, and whose messages fill a pipe
	culprit, rival := play(t, settings)
	assert.Equal(t, want, culprit.Verdict)
	assert.Contains(t, culprit.Reason, reason)
	assert.Equal(t, referee.Unfinished, culprit.Points)
	assert.Equal(t, verdict.OK, rival.Verdict)
	assert.Equal(t, referee.Win, rival.Points)
}

func TestAMisbehavingPlayerLosesAloneAndIsToldWhy(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		file    string
		verdict verdict.Verdict
		reason  string
	}{
		{"hangs.sh", verdict.Timeout, "on turn 1: no answer within 50ms"},
		{"blank-lines.sh", verdict.Timeout, "on turn 1: no answer within 50ms"},
		{"unflushed.py", verdict.Timeout, "flush the output"},
		{"no-newline.sh", verdict.Timeout, "its answer had no newline"},
		{"never-reads.sh", verdict.Timeout, "it left its input unread"},
		{"crashes.sh", verdict.Crashed, "on turn 1: it ended (exit status 3) without answering: out of oars"},
		{"closes-output.sh", verdict.Crashed, "it closed its output"},
		{"never-starts.py", verdict.Crashed, "No module named 'no_such_module'"},
		{"garbage.sh", verdict.Invalid, `at the start: it printed "\x1b[2Jthinking...\xff"`},
		{"floods.sh", verdict.Invalid, `"turn":0 instead of 1`},
		{"endless-line.sh", verdict.Invalid, "longer than the limit of 65536 bytes"},
		{"illegal.sh", verdict.Invalid, `illegal move: "oars" must be one of astern, rest, ahead, not "warp"`},
	} {
		t.Run(c.file, func(t *testing.T) {
			if strings.HasSuffix(c.file, ".py") {
				needs.Program(t, "python3")
			}
			t.Parallel()
			settings := against(t, players+c.file)
			switch {
			case c.file == "never-reads.sh" || c.file == "closes-output.sh": // these have work to do on the clock
				settings.Limits.Move = 2 * time.Second
			case c.verdict == verdict.Timeout:
				settings.Limits.Move = 50 * time.Millisecond
			}
			assertLosesAlone(t, settings, c.verdict, c.reason)
		})
	}
}

func TestTheStartHasItsOwnLimit(t *testing.T) {
	settings := against(t, players+"hangs-at-start.sh")
	settings.Limits.Start = 50 * time.Millisecond
	assertLosesAlone(t, settings, verdict.Timeout, "at the start: no answer within 50ms")
}

func TestAFileThatCannotRunForfeits(t *testing.T) {
	for reason, path := range map[string]string{
		"not executable":                  write(t, "notes.txt", "hello", 0o644),
		"needs a first line":              write(t, "script", "echo hello", 0o755),
		"must not end in CRLF":            write(t, "script", "#!/bin/sh\r\n", 0o755),
		"not a plain file":                os.DevNull,
		"its #! line names was not found": write(t, "script", "#!/no/such/shell\n", 0o755),
	} {
		assertLosesAlone(t, against(t, path), verdict.Crashed, reason)
	}
	huge := write(t, "p.py", strings.Repeat("#", 1<<20+1), 0o644)
	assertLosesAlone(t, against(t, huge), verdict.Invalid, "1048577 bytes, and the limit is 1048576")
}

func TestAMissingInterpreterIsNoPlayersFault(t *testing.T) {
	settings := against(t, players+"unflushed.py")
	t.Setenv("PATH", t.TempDir())
	_, err := referee.For(rescue.Game()).Open(t.Context(), settings)
	assert.ErrorContains(t, err, "its package is python3")
}

func TestNorIsOneThatAScriptOrACommandNames(t *testing.T) {
	for first, missing := range map[string]string{
		write(t, "a", "#!/usr/bin/env no-such-node\n", 0o755):         "no-such-node",
		write(t, "a", "#! /usr/bin/env -S no-such-node --x\n", 0o755): "no-such-node",
		write(t, "a", "#!/usr/bin/no-such-ruby -w\n", 0o755):          "/usr/bin/no-such-ruby",
		"exec: no-such-java -jar ana.jar":                             "no-such-java",
	} {
		_, err := referee.For(rescue.Game()).Open(t.Context(), against(t, first))
		assert.ErrorContains(t, err, "needs "+missing+", which is not installed")
	}
	for _, command := range []string{"while :; do exit; done", "A=1 true", "(true)", "./no-such-file"} {
		assertLosesAlone(t, against(t, "exec:"+command), verdict.Crashed, "without answering")
	}
}

func TestABrokenCompilerIsNoPlayersFault(t *testing.T) {
	settings := against(t, write(t, "p.go", "package main\nfunc main() {}", 0o644))
	t.Setenv("PATH", filepath.Dir(write(t, "go", "#!/bin/sh\necho main.go: disk full; exit 1", 0o755)))
	_, err := referee.For(rescue.Game()).Open(t.Context(), settings)
	assert.ErrorContains(t, err,
		"cannot compile Go players, as even a correct one fails: it does not compile: main.go: disk full")
}

func TestAClassmatesFileNeverStandsInForAPythonLibrary(t *testing.T) {
	needs.Program(t, "python3")
	path := write(t, "ana.py", "import random, mine\nexit(random.choice([mine.word]))", 0o644)
	for name, source := range map[string]string{"random.py": "exit('classmate')", "mine.py": "word = 'own'"} {
		require.NoError(t, os.WriteFile(filepath.Join(filepath.Dir(path), name), []byte(source), 0o644))
	}
	settings := against(t, path)
	settings.Maps = []string{"sprint"}
	t.Chdir(filepath.Dir(path))
	own, _ := play(t, settings)
	assert.Equal(t, "own\n", own.Log)
}

func TestStandardErrorIsDrainedAndItsEndKept(t *testing.T) {
	noisy, _ := play(t, against(t, players+"noisy.sh"))
	assert.Equal(t, verdict.OK, noisy.Verdict)
	assert.Equal(t, 10, noisy.Turns)
	assert.True(t, strings.HasSuffix(noisy.Log, "the last word\n"))
	assert.InDelta(t, process.MaxLogBytes, len(noisy.Log), 50)
}

func TestTwoPlayersThatNeverStartDoNotTie(t *testing.T) {
	results, err := open(t, against(t, players+"garbage.sh")).Play(t.Context(), referee.Fixture{Players: []int{0, 0}})
	require.NoError(t, err)
	assert.Equal(t, referee.Unfinished, results[0].Points)
	assert.Equal(t, referee.Unfinished, results[1].Points)
}

func TestScreeningGivesASecondChanceAndThenNoMoreWaiting(t *testing.T) {
	launches := filepath.Join(t.TempDir(), "launches")
	contest := open(t, against(t, "exec:echo >>"+launches))
	fault, err := contest.TryStart(t.Context(), 0)
	require.NoError(t, err)
	require.NotNil(t, fault)
	results, err := contest.Play(t.Context(), referee.Fixture{Players: []int{1, 0}})
	require.NoError(t, err)
	assert.Equal(t, fault.Reason, results[1].Reason)
	lines, _ := os.ReadFile(launches)
	assert.Len(t, lines, 2)

	slowOnce := "exec:mkdir " + launches + ".d || exec " + players + "idle.sh"
	fault, err = open(t, against(t, slowOnce)).TryStart(t.Context(), 0)
	require.NoError(t, err)
	assert.Nil(t, fault)
}

func TestAReplayThatFailsCostsNoResult(t *testing.T) {
	contest := open(t, against(t, "easy"))
	fixture := referee.Fixture{Players: []int{0, 1}}
	want, err := contest.Play(t.Context(), fixture)
	require.NoError(t, err)
	for _, fixture.Record = range []string{"/dev/full", "/no/such/folder/match.replay"} {
		var warnings []error
		fixture.OnRecordError = func(err error) { warnings = append(warnings, err) }
		got, err := contest.Play(t.Context(), fixture)
		require.NoError(t, err)
		assert.Equal(t, want, got)
		assert.Len(t, warnings, 1, fixture.Record)
	}
}

func TestAPlayerThatNeverStartsKeepsItsLog(t *testing.T) {
	contest := open(t, against(t, "exec:echo first >&2; echo last >&2"))
	_, err := contest.TryStart(t.Context(), 0)
	require.NoError(t, err)
	results, err := contest.Play(t.Context(), referee.Fixture{Players: []int{0, 1}})
	require.NoError(t, err)
	assert.Equal(t, "first\nlast\n", results[0].Log)
}
