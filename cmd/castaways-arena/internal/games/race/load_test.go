package race

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAnInterruptionDoesNotWaitForASearch(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	_, err := unlessCancelled(ctx, func() (int, error) {
		interrupt()
		<-t.Context().Done()
		return 0, nil
	})
	assert.ErrorIs(t, err, context.Canceled)
}
