//go:build unix

package host

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/castaways/internal/host/sshd/sshtest"
	"github.com/castaways/castaways/cmd/internal/testkit/termtest"
)

func TestOnlyAGuestWhoseTerminalShowsImagesGetsThemAndNoneAreLeft(t *testing.T) {
	t.Parallel()
	h, options := start(t, 60, Options{}), small()
	plain := sshtest.Join(t, h.Listening, h.Invitation, options)
	options.Version = termtest.Kitty
	guest := sshtest.Join(t, h.Listening, h.Invitation, options)
	guest.WaitForImages("the sea", (*termtest.Gallery).Any)

	require.NoError(t, guest.Shell.WindowChange(20, 60))
	guest.WaitForImages("only a smaller sea", func(g *termtest.Gallery) bool {
		beyond := false
		for _, p := range g.Placed() {
			beyond = beyond || p.Area.Max.X > 60*g.Cell.X
		}
		return g.Any() && !beyond
	})
	guest.Send(termtest.CtrlC)
	guest.Ended()
	plain.WaitFor(inLobby)
	assert.NotContains(t, plain.Output(), termtest.ImageCommand)
}
