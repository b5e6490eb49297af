//go:build unix

package tanks

import (
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/internal/testkit/termtest"
)

func startArena(t *testing.T, args ...string) *termtest.Session {
	t.Helper()
	arena, err := exec.LookPath("castaways-arena") // this test binary, as TestMain named it
	require.NoError(t, err)
	return termtest.Start(t, termtest.Options{Width: 80, Height: 24, Program: arena}, args...)
}

func TestAReplayPausesStepsAndFollowsAnyTank(t *testing.T) {
	path, err := filepath.Abs(samplePath)
	require.NoError(t, err)
	s := startArena(t, "replay", path)
	s.WaitFor("playing", "orchard, standard rules")
	s.Send(" ", "3")
	s.WaitFor("paused", "46/156", "red at 11,8, east", "retreat: dodging a missile", "shields up")
	s.Send(".", termtest.Tab)
	s.WaitFor("47/156", "blue at")
	s.Send("q")
	s.AssertRestored()
}

func TestWatchingAMatchEndsWithItsResult(t *testing.T) {
	s := startArena(t, "match", "tanks", "easy", "hard", "--seed", "1", "--rules", "soar", "--watch")
	s.WaitFor("orchard, soar rules")
	s.Send(termtest.End)
	s.WaitFor("ended", "won")
	s.Send("q")
	s.AssertRestored()
	assert.Regexp(t, `hard +ok +5\d +3 +won`, s.Screen())
}
