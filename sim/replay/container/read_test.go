package container_test

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/sim/replay/container"
)

// The limits and damaged files are tested on real files, in cmd/internal/film.
func TestDecodingBeforeMeasuringSaysSo(t *testing.T) {
	var file bytes.Buffer
	writer, err := container.NewWriter[int](&file, container.Header{})
	require.NoError(t, err)
	require.NoError(t, writer.Append(1))
	reader, err := container.NewReader(&file)
	require.NoError(t, err)

	ignore := func(int) error { return nil }
	assert.ErrorContains(t, container.Frames(reader, ignore), "must be measured")
	assert.ErrorContains(t, container.Notes(reader, ignore), "must be measured")
}
