//go:build unix

package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/internal/testkit/needs"
	"github.com/castaways/castaways/cmd/internal/testkit/termtest"
)

func TestABreakpointStopsARerunOnTheTerminal(t *testing.T) {
	needs.Program(t, "python3")
	t.Parallel()
	dir := t.TempDir()
	player, replay := filepath.Join(dir, "player.py"), filepath.Join(dir, "match.replay")
	require.NoError(t, os.WriteFile(player, []byte(`import json, sys
for line in sys.stdin:
    message = json.loads(line)
    if message["turn"] == 1:
        breakpoint()
    print(json.dumps({"turn": message["turn"], "move": {"fire": True}}), flush=True)
`), 0o600))
	run(t, program+" match tanks easy hard --seed 1 --record "+replay)

	options := termtest.Options{Env: []string{"PATH=" + os.Getenv("PATH")}}
	s := termtest.Start(t, options, "rerun", replay, "--seat", "2", player)
	s.WaitFor("(Pdb)")
	s.Send("p message['view']['my-color'].upper()\r")
	s.WaitFor("'BLUE'")
	s.Send("c\r")
	s.WaitFor("Turn 1 is the first that differs.")
}
