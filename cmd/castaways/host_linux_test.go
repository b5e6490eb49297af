package main

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/castaways/castaways/cmd/castaways/internal/host/sshd/sshtest"
	"github.com/castaways/castaways/cmd/internal/testkit/termtest"
)

const hostSampleTime = 10 * time.Second

// listener is a guest without an emulator, which would cost more than the server does.
type listener struct {
	io.ReadWriter
	received      *atomic.Int64 // all that has come, if that is more than the stream
	frames, bytes atomic.Int64
	stays         chan struct{} // the answer to a pause has come
}

// takeSeat joins a room, in 24-bit colour at 120x31.
func takeSeat(b *testing.B, address, room string) *listener {
	b.Helper()
	options := sshtest.Options{Options: termtest.Options{Height: 31, Env: []string{"COLORTERM=truecolor"}}}
	client, err := sshtest.Dial(address, room, options)
	require.NoError(b, err)
	b.Cleanup(func() { _ = client.Close() })
	shell, err := sshtest.Prepare(client, options)
	require.NoError(b, err)
	require.NoError(b, shell.Shell())
	return &listener{ReadWriter: shell, stays: make(chan struct{}, 1)}
}

func (l *listener) listen() *listener {
	go func() {
		buffer := make([]byte, 1<<16)
		for n, err := l.Read(buffer); err == nil; n, err = l.Read(buffer) {
			l.bytes.Add(int64(n))
			l.frames.Add(int64(bytes.Count(buffer[:n], []byte("\x1b[?2026h"))))
			if bytes.Contains(buffer[:n], []byte("stay")) && len(l.stays) == 0 {
				l.stays <- struct{}{}
			}
		}
	}()
	return l
}

func (l *listener) traffic() *atomic.Int64 { return cmp.Or(l.received, &l.bytes) }

func (l *listener) press(b *testing.B, keys string) {
	b.Helper()
	_, err := io.WriteString(l, keys)
	require.NoError(b, err)
}

// processorTime reads the clock that Linux keeps for a process.
func processorTime(b *testing.B, process int) time.Duration {
	b.Helper()
	const wholeProcess = 2
	var used unix.Timespec
	require.NoError(b, unix.ClockGettime(int32(^process<<3|wholeProcess), &used))
	return time.Duration(used.Nano())
}

func residentBytes(b *testing.B, process int) float64 {
	b.Helper()
	statm, err := os.ReadFile(fmt.Sprintf("/proc/%d/statm", process))
	require.NoError(b, err)
	pages, err := strconv.Atoi(strings.Fields(string(statm))[1])
	require.NoError(b, err)
	return float64(pages * os.Getpagesize())
}

// BenchmarkGuests runs rooms in calm beside a local game. A guest who is alone
// costs most, with a world and a rival of their own.
func BenchmarkGuests(b *testing.B) {
	for _, c := range []struct{ guests, perRoom int }{{6, 1}, {60, 1}, {60, 2}} {
		b.Run(fmt.Sprintf("%d_in_rooms_of_%d", c.guests, c.perRoom), func(b *testing.B) {
			for b.Loop() {
				measureGuests(b, "calm", hostSampleTime, c.guests, func(server *plainServer, i int) *listener {
					return takeSeat(b, server.Listening, strconv.Itoa(i/c.perRoom))
				})
			}
		})
	}
}

// measureGuests reports what guests cost, and returns the processor time.
func measureGuests(
	b *testing.B, mode string, sample time.Duration, count int, join func(*plainServer, int) *listener,
) time.Duration {
	b.Helper()
	server := startServer(b, "--public", "--web", "0", "--mode", mode, "--seed", "7")
	process := server.process.Process.Pid
	emptyBytes := residentBytes(b, process)
	var guests []*listener
	for i := range count {
		guests = append(guests, join(server, i).listen())
	}
	time.Sleep(time.Second)
	for _, guest := range guests {
		guest.press(b, termtest.Enter)
		time.Sleep(3 * time.Millisecond) // rooms do not start in step
	}
	options := termtest.Options{Height: 31, Env: []string{"COLORTERM=truecolor"}}
	local := termtest.Start(b, options, "play", "--seed", "7", "--p2", "normal")
	time.Sleep(4 * time.Second) // past the countdown

	for _, guest := range guests {
		guest.frames.Store(0)
		guest.traffic().Store(0)
	}
	used, localUsed := -processorTime(b, process), -processorTime(b, local.Process())
	for second := range int(sample / time.Second) {
		keys := []string{"w", "a", "d", "a"}[second%4]
		local.Send(keys)
		for _, guest := range guests {
			guest.press(b, keys)
		}
		time.Sleep(time.Second)
	}
	used, localUsed = used+processorTime(b, process), localUsed+processorTime(b, local.Process())
	var frames, sent int64
	for _, guest := range guests {
		frames, sent = frames+guest.frames.Load(), sent+guest.traffic().Load()
	}
	each, guestSeconds := used.Seconds()/float64(count), float64(count)*sample.Seconds()
	b.ReportMetric(sample.Seconds()/each, "guests/core")
	b.ReportMetric(each/localUsed.Seconds(), "of-local")
	b.ReportMetric((residentBytes(b, process)-emptyBytes)/float64(count)/1e6, "MB/guest")
	b.ReportMetric(float64(frames)/guestSeconds, "frames/s")
	b.ReportMetric(float64(sent)/guestSeconds/1e3, "KB/s")
	_ = server.process.Process.Kill() // or it would slow the next measurement
	return used
}

// keyToScreen times a key in a running round, until the frame that shows its effect has come.
// The rest between keys must be long enough for that effect to be wiped again.
func keyToScreen(b *testing.B, guest *listener, presses int, rest time.Duration) (median, p99, worst time.Duration) {
	b.Helper()
	var delays []time.Duration
	for i := range presses {
		pressed := time.Now()
		guest.press(b, "p")
		select {
		case <-guest.stays:
		case <-time.After(hostSampleTime):
			b.Fatal("a key had no effect")
		}
		delays = append(delays, time.Since(pressed))
		guest.press(b, "p"+[]string{"w", "a", "d", "a"}[i%4])
		time.Sleep(rest + time.Duration(i%34)*time.Millisecond) // out of step with the frames
		for len(guest.stays) > 0 {
			<-guest.stays
		}
	}
	slices.Sort(delays)
	return delays[presses/2], delays[presses*99/100], delays[presses-1]
}

func BenchmarkGuestKeyToScreen(b *testing.B) {
	for _, other := range []string{"reads", "has_stopped_reading"} {
		b.Run("the_other_"+other, func(b *testing.B) {
			for b.Loop() {
				server := startServer(b)
				guest := takeSeat(b, server.Listening, server.Invitation).listen()
				second := takeSeat(b, server.Listening, server.Invitation)
				if other == "reads" {
					second.listen()
				} else {
					shell := second.ReadWriter.(*sshtest.Shell)
					require.NoError(b, shell.WindowChange(100, 320)) // which soon fills all that buffers it
				}
				time.Sleep(time.Second)
				guest.press(b, termtest.Enter)
				second.press(b, termtest.Enter)
				time.Sleep(4 * time.Second)
				median, p99, _ := keyToScreen(b, guest, 300, 80*time.Millisecond)
				b.ReportMetric(1000*median.Seconds(), "median-ms")
				b.ReportMetric(1000*p99.Seconds(), "p99-ms")
			}
		})
	}
}

// BenchmarkGuestOnASlowLink reports how far the picture is behind the server:
// the time from a key to the screen, less the key's own way there.
func BenchmarkGuestOnASlowLink(b *testing.B) {
	const bytesPerSecond, roundTrip = 25_000, 100 * time.Millisecond
	for _, mode := range []string{"calm", "gale"} {
		b.Run(mode, func(b *testing.B) {
			for b.Loop() {
				server := startServer(b, "--mode", mode, "--duration", "3m")
				link := sshtest.NewLink(b, server.Listening, bytesPerSecond, roundTrip)
				guest := takeSeat(b, link.Address, server.Invitation).listen()
				time.Sleep(2 * time.Second)
				guest.press(b, termtest.Enter)
				time.Sleep(4 * time.Second)
				began, frames, sent := time.Now(), guest.frames.Load(), guest.bytes.Load()
				median, _, worst := keyToScreen(b, guest, 100, 4*roundTrip)
				b.ReportMetric(1000*(median-roundTrip/2).Seconds(), "median-ms")
				b.ReportMetric(1000*(worst-roundTrip/2).Seconds(), "worst-ms")
				b.ReportMetric(float64(guest.frames.Load()-frames)/time.Since(began).Seconds(), "frames/s")
				b.ReportMetric(float64(guest.bytes.Load()-sent)/time.Since(began).Seconds()/1e3, "KB/s")
			}
		})
	}
}
