package process

import (
	"errors"
	"fmt"
	"io"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/internal/testkit/needs"
)

// A real program only now and then gets its last bytes out between the end of its time and its death.
func TestALateAnswerIsBlamedOnItsNewlineOnlyIfItHasNone(t *testing.T) {
	for _, late := range []struct{ lastBytes, reason string }{
		{"{}\n", "no answer within 1ms"},
		{"{}\r\n", "no answer within 1ms"},
		{"\n ", "no answer within 1ms"},
		{"{}", "its answer had no newline"},
	} {
		answers, program := io.Pipe()
		unread, questions, err := os.Pipe()
		require.NoError(t, err)
		p := &Process{questions: questions, lines: newLineScanner(answers)}
		p.watchdog.onExpiry = func() {
			go func() {
				_, err := io.WriteString(program, late.lastBytes)
				program.CloseWithError(err)
			}()
		}
		_, fault := p.Ask([]byte("?\n"), time.Millisecond)
		require.NoError(t, errors.Join(unread.Close(), questions.Close()))
		require.NotNil(t, fault)
		assert.Contains(t, fault.Reason, late.reason, "%q", late.lastBytes)
	}
}

func TestAStopOfAnyLengthCostsAPlayerOneSliceAndNeverTheLast(t *testing.T) {
	for _, stop := range []time.Duration{900 * time.Millisecond, 1100 * time.Millisecond, time.Hour} {
		w := watchdog{slice: longestSlice, left: time.Second}
		assert.False(t, w.count(stop))
		assert.Equal(t, time.Second-longestSlice, w.left)

		w.left = time.Millisecond
		assert.False(t, w.count(stop))
		assert.True(t, w.count(stop), "or a busy machine would never end the turn")
	}
}

func TestEachAnswerComesWithWhatWasLoggedBeforeIt(t *testing.T) {
	needs.Program(t, "sh")
	p, err := Start(t.Context(), Shell(`while read -r word; do echo "$word" >&2; echo ok; done`))
	require.NoError(t, err)
	defer p.Stop()
	for turn := range 200 {
		_, fault := p.Ask(fmt.Appendln(nil, turn), 0)
		require.Nil(t, fault)
		require.Equal(t, fmt.Sprintln(turn), p.TakeLog())
	}
}
