//go:build unix

package host

import (
	"io"
	"math/rand/v2"
	"runtime"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/castaways/castaways/cmd/castaways/internal/host/sshd/sshtest"
	"github.com/castaways/castaways/cmd/internal/testkit/termtest"
)

// comeAndGo has guests visit a few rooms for a while. They rename, resize, play
// and leave in every way: by Ctrl-C, by hanging up, or before asking for anything.
func comeAndGo(tb testing.TB, h *Host, duration, longestStay time.Duration) (visits int64) {
	tb.Helper()
	var count atomic.Int64
	var guests sync.WaitGroup
	for guest := range uint64(8) {
		chance, options := rand.New(rand.NewPCG(guest, 0)), small()
		if guest%2 == 0 {
			options.Key = sshtest.NewKey(tb)
		}
		guests.Go(func() {
			for end := time.Now().Add(duration); time.Now().Before(end); count.Add(1) {
				stay := time.Duration(chance.Int64N(int64(longestStay)))
				assert.NoError(tb, visit(h, strconv.Itoa(chance.IntN(4)), options, stay, chance.IntN(5)))
			}
		})
	}
	guests.Wait()
	return count.Load()
}

func visit(h *Host, room string, options sshtest.Options, stay time.Duration, manner int) error {
	client, err := sshtest.Dial(h.Listening, room, options)
	if err != nil {
		return err
	}
	defer client.Close()
	shell, err := sshtest.Prepare(client, options)
	if err != nil || manner == 0 {
		return err
	}
	if err := shell.Shell(); err != nil {
		return err
	}
	if manner != 1 {
		go func() { _, _ = io.Copy(io.Discard, shell) }()
	}
	_, _ = io.WriteString(shell, "nx"+termtest.Enter+termtest.Enter+"wad")
	_ = shell.WindowChange(20+manner, 70+manner)
	time.Sleep(stay)
	if manner == 2 {
		_, _ = io.WriteString(shell, termtest.CtrlC)
		return shell.Wait()
	}
	return nil
}

// settle waits for the last rooms to close, and returns what the process then holds.
func settle(tb testing.TB, h *Host, wantGoroutines int) (goroutines int, heapBytes float64) {
	tb.Helper()
	for deadline := time.Now().Add(30 * time.Second); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		if h.rooms.Len() == 0 && runtime.NumGoroutine() <= wantGoroutines {
			break
		}
	}
	var memory runtime.MemStats
	runtime.GC()
	runtime.GC() // pools are emptied in two steps
	runtime.ReadMemStats(&memory)
	return runtime.NumGoroutine(), float64(memory.HeapAlloc)
}

// BenchmarkSoak is ten minutes of guests, after half a minute that fills what is made once.
func BenchmarkSoak(b *testing.B) {
	for b.Loop() {
		h := start(b, 3, Options{Public: true})
		idle := runtime.NumGoroutine()
		comeAndGo(b, h, 30*time.Second, 12*time.Second)
		goroutinesBefore, bytesBefore := settle(b, h, idle)
		visits := comeAndGo(b, h, 10*time.Minute, 12*time.Second)
		goroutines, bytes := settle(b, h, idle)
		b.ReportMetric(float64(visits), "visits")
		b.ReportMetric(float64(goroutines-goroutinesBefore), "goroutines-left")
		b.ReportMetric((bytes-bytesBefore)/1e3, "KB-left")
	}
}

func TestGuestsLeaveNoGoroutineBehind(t *testing.T) {
	before := runtime.NumGoroutine()
	h := start(t, 1, Options{Public: true})
	comeAndGo(t, h, 300*time.Millisecond, 100*time.Millisecond)
	h.Close()
	after, _ := settle(t, h, before)
	assert.LessOrEqual(t, after, before)
}
