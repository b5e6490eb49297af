//go:build unix

package league

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// withLatePlayer returns a league whose one program hangs on its first move whenever a
// condition on $starts holds, and a count of those starts. The first is the league's trial.
func withLatePlayer(t *testing.T, condition string) (_ League, starts func() int) {
	t.Helper()
	tally := filepath.Join(t.TempDir(), "starts")
	script := fmt.Sprintf(`#!/bin/sh
echo >> %s; starts=$(wc -l < %[1]s); turn=0
while read -r message; do
	[ $turn = 1 ] && [ %s ] && exec sleep 600
	echo "{\"turn\":$turn,\"move\":{}}"; turn=$((turn + 1))
done
`, tally, condition)
	path := filepath.Join(t.TempDir(), "late")
	require.NoError(t, os.WriteFile(path, []byte(script), 0o700))
	l := between(t, t.TempDir(), moment, "easy", path)
	l.Contest.Limits.Start = time.Minute
	return l, func() int {
		lines, _ := os.ReadFile(tally)
		return strings.Count(string(lines), "\n")
	}
}

func TestAMatchLostOnTimeIsPlayedAgainBeforeItCounts(t *testing.T) {
	t.Parallel()
	l, starts := withLatePlayer(t, "$starts -eq 2")
	l.Contest.Limits.Move = 3 * time.Second
	for _, row := range finish(t, l).Players {
		assert.Zero(t, row.Forfeits, row.Name)
	}
	assert.Equal(t, 1+2+1, starts())
}

func TestAPlayerThatIsAlwaysLateGetsOnlyAFewRematches(t *testing.T) {
	t.Parallel()
	l, starts := withLatePlayer(t, "$starts -gt 0")
	l.Contest.Limits.Move, l.Seeds, l.Jobs = 10*time.Millisecond, 10, 4
	assert.Equal(t, 20, finish(t, l).Players[1].Forfeits)
	assert.Equal(t, 1+20+3, starts())
}

func TestAnOpponentCannotMakeAPlayerLateTwice(t *testing.T) {
	t.Parallel()
	// The one writes without pause, and the other can answer only while nothing is written.
	const answer = `echo "{\"turn\":$turn,\"move\":{}}"; turn=$((turn + 1))`
	dir, noise := t.TempDir(), filepath.Join(t.TempDir(), "noise")
	for name, script := range map[string]string{
		"spins": fmt.Sprintf(`while :; do echo >> %s; sleep 0.02; done &
			turn=0; while read -r m; do %s; done`, noise, answer),
		"waits": fmt.Sprintf(`turn=0; while read -r m; do
			was=; while [ $turn = 1 ] && [ "$was" != $(wc -c < %s) ]; do was=$(wc -c < %[1]s); sleep 0.5; done; %s
			done`, noise, answer),
	} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte("#!/bin/sh\n"+script), 0o700))
	}
	l := between(t, t.TempDir(), moment, filepath.Join(dir, "spins"), filepath.Join(dir, "waits"))
	l.Contest.Limits.Start, l.Contest.Limits.Move = time.Minute, 3*time.Second
	for _, row := range finish(t, l).Players {
		assert.Zero(t, row.Forfeits, row.Name)
	}
}
