package jobs_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/castaways/castaways/cmd/internal/jobs"
)

func TestShardsShareEveryItemOnceAndEvenly(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		items, parts := rapid.IntRange(0, 10_000_000).Draw(t, "items"), rapid.IntRange(1, 50).Draw(t, "parts")
		next := 0
		for k := 1; k <= parts; k++ {
			first, count := jobs.Shard{K: k, N: parts}.Range(items)
			require.Equal(t, next, first)
			require.InDelta(t, items/parts, count, 1)
			next += count
		}
		assert.Equal(t, items, next)
	})
}

func FuzzOnlyARealPartIsRead(f *testing.F) {
	for _, text := range []string{"1/1", " 2/4 ", "0/4", "5/4", "1/10001", "1", "/", "1/2/3", "-1/-1"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var s jobs.Shard
		if s.UnmarshalText([]byte(text)) == nil {
			assert.True(t, 1 <= s.K && s.K <= s.N && s.N <= jobs.MaxShards, s)
		}
	})
}
