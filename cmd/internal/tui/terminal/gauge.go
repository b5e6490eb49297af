package terminal

import (
	"math"
	"time"
)

const (
	// maxQueueTime is how long a ping may be held up by frames before more are dropped.
	maxQueueTime = 100 * time.Millisecond
	// A link is slow after so many late pings in a row, or after one behind a
	// large sample that came at less than the rate that pixels need.
	latePingsForSlow    = 3
	largeSampleBytes    = 8 << 10
	pixelBytesPerSecond = 60 << 10

	// On a slow link a large change is sent in parts, each with the newest of its rows.
	assumedBytesPerSecond = 20 << 10 // until a probe has measured it
	minAllowance          = 500

	busyPingGap = 250 * time.Millisecond // while frames flow on a fast link
	idlePingGap = time.Second

	// A slow link is tried with padding, twice as much each time that it passes.
	// The first is small enough for a player not to notice its failure.
	firstProbeBytes     = 2 << 10
	lastProbeBytes      = 16 << 10
	probeBytesPerSecond = 150 << 10
	probeSlack          = 20 * time.Millisecond
	firstProbePause     = 4 * time.Second // doubles whenever the link proves slow again
	longestProbePause   = 2 * time.Minute
)

// gauge measures a link by how long pings take that travel behind the frames.
// Waiting for a write to block would notice nothing until seconds were queued.
type gauge struct {
	slow           bool
	bytesPerSecond float64 // of a slow link

	emptyTrip     time.Duration // of a ping behind nothing
	latePings     int           // in a row
	unpingedBytes int           // written since the last ping

	waiting     bool // for the answer to a ping
	pingedAt    time.Time
	pingedBytes int  // written between the last two pings
	probing     bool // some of those were padding

	probeBytes int // of the next probe; 0 for none
	probeAt    time.Time
	probePause time.Duration
}

// newGauge plans one large probe, so that a slow link is known before a round begins.
func newGauge() *gauge {
	return &gauge{bytesPerSecond: assumedBytesPerSecond, probeBytes: largeSampleBytes, probePause: firstProbePause / 2}
}

// allowance returns how many bytes would arrive in time if they were written now, or 0 for too few.
func (g *gauge) allowance(now time.Time) (bytes int) {
	pingIsLate := g.waiting && now.Sub(g.pingedAt) >= g.emptyTrip+maxQueueTime
	switch {
	case g.emptyTrip == 0, pingIsLate:
		return 0
	case !g.slow:
		return math.MaxInt
	}
	bytes = int(g.bytesPerSecond*(g.emptyTrip+maxQueueTime).Seconds()) - g.unpingedBytes
	if g.waiting {
		bytes -= g.pingedBytes
	}
	switch {
	case bytes >= minAllowance:
		return bytes
	case !g.waiting && g.unpingedBytes == 0: // even the slowest link must get on
		return minAllowance
	}
	return 0
}

func (g *gauge) wrote(bytes int) { g.unpingedBytes += bytes }

// startPing reports whether a ping is due, and how much padding must go before it.
func (g *gauge) startPing(now time.Time) (padding int, due bool) {
	gap := idlePingGap
	switch {
	case g.waiting:
		return 0, false
	case g.probeBytes > 0 && g.emptyTrip > 0 && !now.Before(g.probeAt):
		padding, gap = max(g.probeBytes-g.unpingedBytes, 1), 0
	case g.unpingedBytes > 0 && (g.slow || g.latePings > 0), g.unpingedBytes >= largeSampleBytes:
		gap = 0
	case g.unpingedBytes > 0:
		gap = busyPingGap
	}
	if now.Sub(g.pingedAt) < gap {
		return 0, false
	}
	g.waiting, g.pingedAt, g.probing = true, now, padding > 0
	g.pingedBytes, g.unpingedBytes = g.unpingedBytes+padding, 0
	return padding, true
}

// finishPing takes the answer to a ping, and judges the link anew.
func (g *gauge) finishPing(now time.Time) {
	g.waiting = false
	trip := max(now.Sub(g.pingedAt), 1)
	if g.pingedBytes == 0 || trip < g.emptyTrip {
		g.emptyTrip = trip
	}
	queued := trip - g.emptyTrip
	if queued >= maxQueueTime {
		g.latePings++
	} else {
		g.latePings = 0
	}
	if g.probing {
		g.bytesPerSecond = min(float64(g.pingedBytes)/queued.Seconds(), pixelBytesPerSecond)
	}
	narrow := g.pingedBytes >= largeSampleBytes && queued > timeToSend(g.pingedBytes, pixelBytesPerSecond)
	if !g.slow && (narrow || g.latePings >= latePingsForSlow) {
		g.slow, g.probePause = true, min(2*g.probePause, longestProbePause)
		g.restartProbes(now)
	} else if g.probing {
		g.finishProbe(now, queued)
	}
}

// finishProbe plans the next probe, until the link has passed the largest.
func (g *gauge) finishProbe(now time.Time, queued time.Duration) {
	passed := queued <= probeSlack+timeToSend(g.probeBytes, probeBytesPerSecond)
	switch {
	case g.slow && !passed:
		g.restartProbes(now)
	case g.slow && g.probeBytes < lastProbeBytes:
		g.probeBytes *= 2
	default:
		g.slow, g.probeBytes, g.bytesPerSecond = false, 0, assumedBytesPerSecond
	}
}

func (g *gauge) restartProbes(now time.Time) {
	g.probeBytes, g.probeAt = firstProbeBytes, now.Add(g.probePause)
}

func timeToSend(bytes, bytesPerSecond int) time.Duration {
	return time.Duration(bytes) * time.Second / time.Duration(bytesPerSecond)
}
