package parallel

import (
	"runtime"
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
			for i, square := range InOrder(n, func(i int) int {
				time.Sleep(time.Duration(i*7919%100) * time.Second)
				return i * i
			}) {
				assert.Equal(t, [2]int{seen, seen * seen}, [2]int{i, square})
				seen++
			}
			assert.Equal(t, n, seen)
		}
	})
}

func TestLeavingEarlyStartsNoMoreAndLeavesNoGoroutine(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var started atomic.Int64
		for range InOrder(1_000_000, func(int) int64 { return started.Add(1) }) {
			break
		}
		synctest.Wait()
		assert.LessOrEqual(t, int(started.Load()), lookAhead*runtime.GOMAXPROCS(0))
	})
}
