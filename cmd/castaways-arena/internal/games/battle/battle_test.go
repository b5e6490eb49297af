//go:build unix

package battle

import (
	"os"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/spf13/cobra"
	"github.com/stretchr/testify/assert"

	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/testkit/termtest"
)

func program() {
	root := &cobra.Command{Use: "castaways-arena"}
	root.AddCommand(Command())
	os.Exit(cli.Run(root))
}

func TestMain(m *testing.M) {
	termtest.Serve(program)
	testscript.Main(m, map[string]func(){"castaways-arena": program})
}

func TestCommands(t *testing.T) {
	t.Parallel()
	testscript.Run(t, testscript.Params{Dir: "../../../../../testdata/battle"})
}

func TestAPersonWinsABattle(t *testing.T) {
	t.Parallel()
	s := termtest.Start(t, termtest.Options{}, "battle", "play", "--order", "ebnp")
	s.WaitFor("can be won with no death", "Enemy E begins the ritual.", "Bard, your move", "▄")
	s.Send("?")
	s.WaitFor("Any key goes back")
	s.Send("q", "2")
	s.WaitFor("Song: next blow x3", "Necromancer, your move")
	s.Send(termtest.Down, termtest.Enter)
	s.WaitFor("lances Enemy E for 60", "Priest, your move")
	s.Send("H")
	s.WaitFor("Hint: Heal.")
	s.Send(termtest.Enter, "h", termtest.Enter, "h", termtest.Enter, "h", termtest.Enter)
	s.WaitFor("FLAWLESS VICTORY")
	s.Send("q")
	s.AssertRestored()
	assert.Zero(t, s.Wait())
	assert.Contains(t, s.Screen(), "order EBNP. Outcome: flawless.")
	assert.Contains(t, s.Screen(), "Priest heals the wounded.")
}

func TestABattleSurvivesAPoorTerminal(t *testing.T) {
	t.Parallel()
	poor := termtest.Options{Width: 80, Height: 24, Env: []string{"LC_ALL=C", "NO_COLOR=1"}}
	s := termtest.Start(t, poor, "battle", "play", "--enemies", "2", "--seed", "5", "--format", "json")
	s.WaitFor("Enemy F (15) > Necromancer (10) > Bard (9) > Priest (5) > Enemy E (3)", "( o o )", "your move")
	s.Resize(20, 4)
	s.WaitFor("Needs 60x20")
	s.Resize(60, 20)
	s.WaitFor("4 Lance Enemy F", "Q quit")
	s.Send(termtest.CtrlC)
	s.AssertRestored()
	assert.Contains(t, s.Output(), `"seed":5,"order":"FNBPE","outcome":"undecided","trace":[{"turn":1,`)
}

func TestASearchShowsItsProgressToAPerson(t *testing.T) {
	t.Parallel()
	s := termtest.Start(t, termtest.Options{}, "battle", "solve", "--enemies", "2", "--enemy-hp", "30")
	assert.Zero(t, s.Wait())
	assert.Regexp(t, `turn orders.*\d+/120`, s.Output())
	assert.Contains(t, s.Screen(), "They can hold a stalemate in 12 of 120 orders.")
}
