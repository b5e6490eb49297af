//go:build unix

package interrupt_test

import (
	"context"
	"io"
	"os"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/internal/cli/interrupt"
)

func TestASignalEndsTheWorkAndNotTheProcess(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGQUIT} {
		err := interrupt.Run(t.Context(), func(ctx context.Context) error {
			require.NoError(t, syscall.Kill(os.Getpid(), signal))
			<-ctx.Done()
			return ctx.Err()
		})
		assert.ErrorIs(t, err, interrupt.ErrInterrupted)
	}
	assert.ErrorIs(t, interrupt.Run(t.Context(), func(context.Context) error { return io.EOF }), io.EOF)
}
