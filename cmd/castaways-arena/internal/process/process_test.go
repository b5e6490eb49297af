package process

import (
	"errors"
	"io"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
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
