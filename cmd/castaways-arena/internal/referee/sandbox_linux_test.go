package referee_test

import (
	"encoding/json"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/rescue"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/referee"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/verdict"
	"github.com/castaways/castaways/cmd/internal/testkit/needs"
)

func TestTheSandboxLeavesAPlayerOnlyItsCopyAndItsScratchFolder(t *testing.T) {
	needs.Program(t, "bwrap")
	needs.Program(t, "/usr/bin/python3")
	nosy, err := os.ReadFile(players + "nosy.py")
	require.NoError(t, err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer listener.Close()

	// The rival's file lies right beside the player's.
	class := t.TempDir()
	targets, err := json.Marshal(map[string]any{
		"secret": write(t, "grades.csv", "ana,10", 0o644), "rival": filepath.Join(class, "rival.py"),
		"port": listener.Addr().(*net.TCPAddr).Port, "pid": os.Getpid(),
	})
	require.NoError(t, err)
	for name, content := range map[string][]byte{"nosy.py": nosy, "rival.py": nil, "my targets.json": targets} {
		require.NoError(t, os.WriteFile(filepath.Join(class, name), content, 0o644))
	}
	settings := against(t, `exec:/usr/bin/python3 nosy.py "my targets.json"`)
	settings.Players[1] = against(t, filepath.Join(class, "rival.py")).Players[0]
	settings.Maps, settings.Limits.MemoryMB = []string{"sprint"}, 200
	t.Chdir(class)
	t.Setenv("ARENA_TEST_SECRET", "42")

	worked := func() []string {
		own, _ := play(t, settings)
		require.Equal(t, "at the start: done", own.Reason)
		return strings.Fields(own.Log)
	}
	assert.Equal(t, []string{"read", "rival", "rewrite", "connect", "environment", "referee", "hoard", "scratch"},
		worked(),
		"outside the sandbox, every attempt must be able to succeed")
	settings.Sandbox = true
	assert.Equal(t, []string{"scratch"}, worked())
	assert.Equal(t, []string{"scratch"},
		worked(), "nothing lasts from one match to the next")
}

func TestVerdictsAreTheSameInTheSandbox(t *testing.T) {
	needs.Program(t, "bwrap")
	for file, want := range map[string]verdict.Verdict{
		"idle.sh": verdict.OK, "crashes.sh": verdict.Crashed, "floods.sh": verdict.Invalid,
	} {
		settings := against(t, players+file)
		settings.Sandbox = true
		own, _ := play(t, settings)
		assert.Equal(t, want, own.Verdict, own.Reason)
	}
}

func TestTheSandboxShowsACommandTheProgramThatItStartsWith(t *testing.T) {
	needs.Program(t, "bwrap")
	idle, err := os.ReadFile(players + "idle.sh")
	require.NoError(t, err)
	t.Setenv("PATH", filepath.Dir(write(t, "own-node", string(idle), 0o755))+":"+os.Getenv("PATH"))
	settings := against(t, "exec:own-node player.js")
	settings.Sandbox = true
	own, _ := play(t, settings)
	assert.Equal(t, verdict.OK, own.Verdict, own.Reason)
}

func TestASandboxThatIsMissingOrBrokenIsAnError(t *testing.T) {
	settings := against(t, players+"idle.sh")
	settings.Sandbox = true
	for complaint, folder := range map[string]string{
		"its package is bubblewrap": t.TempDir(),
		"no namespaces":             filepath.Dir(write(t, "bwrap", "#!/bin/sh\necho no namespaces; exit 1", 0o755)),
	} {
		t.Setenv("PATH", folder)
		_, err := referee.For(rescue.Game()).Open(t.Context(), settings)
		assert.ErrorContains(t, err, complaint)
	}
}
