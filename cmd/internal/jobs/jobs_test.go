package jobs

import (
	"io"
	"strconv"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestResultsComeInOrderHoweverLongTheJobsTake(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for _, n := range []int{0, 1, 5000} {
			seen := 0
			for square, err := range InOrder(n, func(i int) (int, error) {
				time.Sleep(time.Duration(i*7919%100) * time.Second)
				if i == 7 {
					return i * i, io.EOF
				}
				return i * i, nil
			}) {
				assert.Equal(t, seen*seen, square)
				assert.Equal(t, seen == 7, err != nil)
				seen++
			}
			assert.Equal(t, n, seen)
		}
	})
}

func TestLeavingEarlyStartsNoMoreAndWaitsForTheRest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var started, ended atomic.Int64
		for _, err := range InOrderOn(3, 1_000_000, func(i int) (int, error) {
			started.Add(1)
			defer ended.Add(1)
			time.Sleep(time.Duration(1+i) * time.Second)
			return i, nil
		}) {
			assert.NoError(t, err)
			break
		}
		assert.LessOrEqual(t, started.Load(), int64(4), "one for each worker, and the next after the first")
		assert.Equal(t, started.Load(), ended.Load())
	})
}

func TestCollectGivesAllOrTheFirstError(t *testing.T) {
	parse := func(texts ...string) ([]int, error) {
		return Collect(2, len(texts), func(i int) (int, error) { return strconv.Atoi(texts[i]) })
	}
	numbers, err := parse("3", "1", "2")
	assert.NoError(t, err)
	assert.Equal(t, []int{3, 1, 2}, numbers)
	_, err = parse("3", "one", "two")
	assert.ErrorContains(t, err, "one")
}
