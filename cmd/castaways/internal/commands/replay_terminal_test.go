//go:build unix

package commands_test

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/internal/testkit/termtest"
)

func TestMain(m *testing.M) {
	termtest.Serve(castaways)
	testscript.Main(m, map[string]func(){"castaways": castaways})
}

// oldRound returns a copy of the stored sample that only its track can play.
func oldRound(t *testing.T) string {
	t.Helper()
	sample, err := os.ReadFile("../../../../testdata/formats/rescue-v1.replay")
	require.NoError(t, err)
	path := filepath.Join(t.TempDir(), "old.replay")
	require.NoError(t, os.WriteFile(path, sample, 0o600))
	require.NoError(t, changeSeed(path))
	return path
}

func TestWatchingAnOldRoundSeeksThroughItsTrack(t *testing.T) {
	t.Parallel()
	s := termtest.Start(t, termtest.Options{}, "replay", oldRound(t))
	s.WaitFor("reckless", "rammer", "▄", "this is the recorded track")
	s.Send(termtest.End)
	s.WaitFor("ended", " 270 ", "0:30/0:30")
	s.Send(" ", " ", termtest.Home)
	s.WaitUntil("the start of the round", regexp.MustCompile(` 0 .*2 rammer`).MatchString)
	s.Send("q")
	s.AssertRestored()
	assert.Zero(t, s.Wait())
}

func TestTheStyleFollowsTheFlagAndTheTerminal(t *testing.T) {
	t.Parallel()
	for _, test := range []struct{ env, style string }{
		{"LC_ALL=C.UTF-8", "text"}, {"NO_COLOR=1", "pixel"}, {"LC_ALL=C", "auto"},
	} {
		small := termtest.Options{Width: 60, Height: 20, Env: []string{test.env}}
		s := termtest.Start(t, small, "replay", oldRound(t), "--style", test.style)
		assert.NotContains(t, s.WaitFor("|oooo|", "@", "recorded track"), "▄", test)
		s.Send(termtest.CtrlC)
		s.AssertRestored()
	}
}
