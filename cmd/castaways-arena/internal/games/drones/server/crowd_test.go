package server_test

import (
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/host"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/rules"
)

// BenchmarkCrowd has 2 clients and then 200 play like the course's kits, over
// the loopback. It fails if a reply is lost or out of order. The goals are a
// p99-ratio of at most 3 and a heap-ratio, of 55 s in to 10 s in, of about 1.
func BenchmarkCrowd(b *testing.B) {
	const ticks = int(time.Minute / host.Tick)
	for b.Loop() {
		pair, _ := crowd(b, 2, ticks)
		many, heapRatio := crowd(b, 200, ticks)
		b.ReportMetric(pair.Seconds()*1000, "p99-ms/2")
		b.ReportMetric(many.Seconds()*1000, "p99-ms/200")
		b.ReportMetric(float64(many)/float64(pair), "p99-ratio")
		b.ReportMetric(heapRatio, "heap-ratio")
	}
}

func TestACrowdLosesNoReply(t *testing.T) {
	t.Parallel()
	crowd(t, 40, 10)
}

// crowd returns the 99th percentile of the time from sending a tick's requests
// to reading its last reply, and by how much the live heap grew meanwhile.
func crowd(tb testing.TB, size, ticks int) (p99 time.Duration, heapRatio float64) {
	tb.Helper()
	// Nothing but moves may change a score here, so that it counts them.
	connect := serve(tb, endlessGame(tb, strings.ReplaceAll(rules.GenerateMaze(1).String(), "O", ".")))
	waits := make([]time.Duration, size*ticks)
	length := time.Duration(ticks) * host.Tick
	var group errgroup.Group
	for i := range size {
		c, sent := connect(), make(chan time.Time, ticks)
		require.NoError(tb, c.SetDeadline(time.Now().Add(length+patience)))
		group.Go(func() error {
			time.Sleep(host.Tick * time.Duration(i) / time.Duration(size)) // students do not start in step
			return sendTicks(c, i, ticks, sent)
		})
		group.Go(func() error { return checkTicks(c, i, sent, waits[i*ticks:][:ticks]) })
	}
	time.Sleep(length / 6)
	early := liveHeap()
	time.Sleep(length * 3 / 4) // not to the very end, when the clients let go of their own memory
	heapRatio = liveHeap() / early
	require.NoError(tb, group.Wait())

	slices.Sort(waits)
	return waits[len(waits)*99/100], heapRatio
}

// asksScores says when a client wants the scoreboard, which the kits do every five seconds.
func asksScores(client, tick int) bool { return (client+tick)%50 == 0 }

// sendTicks never waits for a reply.
func sendTicks(c *client, number, ticks int, sent chan<- time.Time) error {
	beat := time.Tick(host.Tick)
	for tick := range ticks {
		requests := fmt.Sprintf("g\n%c\nq\no\n", "wwwdwwa"[tick%7])
		if asksScores(number, tick) {
			requests += "u\n"
		}
		sent <- time.Now()
		if _, err := io.WriteString(c, requests); err != nil {
			return err
		}
		<-beat
	}
	return nil
}

func checkTicks(c *client, number int, sent <-chan time.Time, waits []time.Duration) error {
	for tick := range waits {
		wants := [][2]string{{"g;Game;", ""}, {"s;", fmt.Sprintf(";game;%d;100", -1-tick)}, {"o;", ""}}
		if asksScores(number, tick) {
			wants = append(wants, [2]string{"u;", "]"})
		}
		for len(wants) > 0 {
			line, err := c.lines.ReadString('\n')
			switch {
			case err != nil:
				return fmt.Errorf("client %d, tick %d: %w", number, tick, err)
			case strings.HasPrefix(line, "hello;"):
			case strings.HasPrefix(line, wants[0][0]) && strings.HasSuffix(line, wants[0][1]+"\n"):
				wants = wants[1:]
			default:
				return fmt.Errorf("client %d, tick %d: got %q, want %q", number, tick, line, wants[0])
			}
		}
		waits[tick] = time.Since(<-sent)
	}
	return nil
}

func liveHeap() float64 {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}
