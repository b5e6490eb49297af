package cli

import (
	"fmt"
	"io"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestOnlyALogSaysWhatItDropped(t *testing.T) {
	for marksGaps, want := range map[bool]string{
		true: "a\nb\nc\n[2 lines were dropped while nothing read them]\n", false: "a\nb\nc\n",
	} {
		synctest.Test(t, func(t *testing.T) {
			reader, writer := io.Pipe()
			b := newBacklog(4, marksGaps).DeliverTo(writer)
			for _, line := range []string{"a\n", "b\n", "c\n", "d\n", "e\n"} {
				_, err := io.WriteString(b, line)
				require.NoError(t, err)
				synctest.Wait()
			}
			go func() {
				lost, err := b.Finish(t.Context())
				assert.Equal(t, 2, lost)
				writer.CloseWithError(err)
			}()
			text, err := io.ReadAll(reader)
			require.NoError(t, err)
			assert.Equal(t, want, string(text))
		})
	}
}

func TestLinesThatNobodyReadsAreCountedAsLost(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		reader, writer := io.Pipe()
		b := NewResults()
		fmt.Fprintln(b, "kept until now")
		assert.Equal(t, 1, b.DeliverTo(writer).Close())

		require.NoError(t, reader.Close())
		synctest.Wait()
		_, err := fmt.Fprintln(b, "too late")
		assert.ErrorIs(t, err, io.ErrClosedPipe)
	})
}
