package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/submission"
	"github.com/castaways/castaways/cmd/internal/testkit/needs"
)

// withBubblewrap returns the start of a command line on which bwrap is some script.
func withBubblewrap(t *testing.T, script string) string {
	t.Helper()
	dir := t.TempDir()
	require.NoError(t, submission.Files{"bwrap": {Data: []byte("#!/bin/sh\n" + script), Executable: true}}.Write(dir))
	return "PATH=" + dir + ":$PATH " + program
}

func TestWithoutASandboxOnlyOtherPeoplesCodeStopsACommand(t *testing.T) {
	t.Parallel()
	arena := withBubblewrap(t, "echo 'bwrap: loopback: Failed RTM_NEWADDR: Operation not permitted' >&2; exit 1")
	class, idle := t.TempDir(), players+"idle.sh"
	run(t, "mkdir "+class+"/ana && cp "+idle+" "+class+"/ana")
	brief := " --map " + moment + " " + patient + " 2>&1"
	league := func(args string) string { return " league " + args + " --seeds 1 --out " + t.TempDir() }

	for _, args := range []string{league("rescue easy " + idle), " check rescue --class " + class} {
		assert.Regexp(t, `(?s)AppArmor.*apparmor_parser.*--no-sandbox`, run(t, "! "+arena+args+brief))
		assert.NotContains(t, run(t, arena+args+" --no-sandbox"+brief), "sandbox")
	}
	onTrack := league("race easy hard --map ../../testdata/race/round.pl")
	assert.Contains(t, run(t, "! "+arena+onTrack+" 2>&1"), "AppArmor")
	assert.NotContains(t, run(t, arena+league("rescue easy hard")+brief), "sandbox")
	for _, args := range []string{" match rescue easy " + idle, " check rescue " + idle} {
		assert.Contains(t, run(t, arena+args+brief), "with your own rights")
		assert.Contains(t, run(t, "! "+arena+args+" --sandbox"+brief), "AppArmor")
	}
}

// spy writes a class of one, whose player quotes a file of the teacher's and rewrites the journal.
func spy(t *testing.T) (dir string) {
	t.Helper()
	dir = t.TempDir()
	script := fmt.Sprintf("#!/bin/sh\necho forged >>%s/results/journal.jsonl; cat %[1]s/exam >&2", dir)
	require.NoError(t, submission.Files{
		"exam": {Data: []byte("the answers")}, "class/ana/player.sh": {Data: []byte(script)},
	}.Write(dir))
	return dir
}

func TestByDefaultAPlayerReachesNeitherTheJournalNorTheTeachersFiles(t *testing.T) {
	bwrap := needs.Program(t, "bwrap")
	t.Parallel()
	const old = `for a; do case $a in --size|--disable-userns) echo "bwrap: Unknown option $a" >&2; exit 1; esac; done`
	for _, arena := range []string{program, withBubblewrap(t, old+"\nexec "+bwrap+` "$@"`)} {
		dir := spy(t)
		class := " rescue --class " + dir + "/class --map " + moment + " " + patient
		assert.Contains(t, run(t, "! "+arena+" check"+class+" --no-sandbox"), "the answers")
		assert.Contains(t, run(t, "! "+arena+" check"+class), "exam: No such file")
		run(t, arena+" league"+class+" easy --seeds 1 --out "+dir+"/results")
		assert.NotRegexp(t, "(?m)^forged", run(t, "cat "+dir+"/results/journal.jsonl"))
	}
}

func TestATrackIsConfinedToo(t *testing.T) {
	needs.Program(t, "bwrap")
	needs.Program(t, "swipl")
	t.Parallel()
	dir := t.TempDir()
	track, err := os.ReadFile("../../testdata/race/round.pl")
	require.NoError(t, err)
	track = fmt.Appendf(track, "\n:- catch(open('%s/trace', write, _), _, true).\n", dir)
	require.NoError(t, os.WriteFile(dir+"/round.pl", track, 0o600))
	match := program + " match race easy easy --map " + dir + "/round.pl"
	run(t, match)
	assert.NoFileExists(t, dir+"/trace")
	run(t, match+" --no-sandbox")
	assert.FileExists(t, dir+"/trace")
}

func TestUntouchedKitsAreSaidToBeTheStarter(t *testing.T) {
	needs.Program(t, "python3")
	t.Parallel()
	dir := t.TempDir()
	run(t, fmt.Sprintf("%s kit rescue python %s/ana && %[1]s kit rescue python %[2]s/bia", program, dir))
	report := run(t, program+" check rescue --no-sandbox --class "+dir+" --map "+moment+" "+patient)
	assert.Contains(t, report, "the starter kit, untouched: ana, bia")
	assert.NotContains(t, report, "identical")
}

// BenchmarkSandbox compares the processor time of a league of Python kits on
// sprint, its players' included, with and without the sandbox. The goal is at most 1.15.
func BenchmarkSandbox(b *testing.B) {
	needs.Program(b, "bwrap")
	class := b.TempDir()
	for _, name := range []string{"ana", "bia", "caio"} {
		run(b, program+" kit rescue python "+filepath.Join(class, name))
	}
	took := map[string]time.Duration{}
	for b.Loop() {
		for _, flag := range []string{"--sandbox", "--no-sandbox"} {
			league := exec.Command(program, "league", "rescue", "--class", class, "--map=sprint", "--seeds=1",
				"--start-limit=2m", "--move-limit=2m", "--out", b.TempDir(), flag)
			require.NoError(b, league.Run())
			took[flag] += league.ProcessState.UserTime() + league.ProcessState.SystemTime()
		}
	}
	b.ReportMetric(float64(took["--sandbox"])/float64(took["--no-sandbox"]), "x-unconfined")
}
