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

	// Images are given up when as many pings in a row, or one behind a large upload, are late even for this rate.
	imageBytesPerSecond = 250 << 10
	largeUploadBytes    = 64 << 10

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

// throttle decides how much may be written to a link. It times pings, which travel behind the frames.
// Waiting for a write to block would notice nothing until seconds were queued.
type throttle struct {
	neverSlow      bool // for a web page: frames are dropped, but no other style would be cheaper
	slow           bool
	bytesPerSecond float64 // of a slow link
	slowForImages  bool    // for good, as each new try would stall a round

	emptyTrip      time.Duration // of a ping behind nothing
	latePings      int           // in a row
	unpingedImages bool
	unpingedBytes  int // written since the last ping

	waiting      bool // for the answer to a ping
	pingedAt     time.Time
	pingedBytes  int  // written between the last two pings
	pingedImages bool // some of those were for images
	probing      bool // some of those were padding

	probeBytes int // of the next probe; 0 for none
	probeAt    time.Time
	probePause time.Duration
}

// newThrottle plans one large probe, so that a slow link is known before a round begins.
func newThrottle(neverSlow bool) *throttle {
	if neverSlow {
		return &throttle{neverSlow: true}
	}
	return &throttle{
		bytesPerSecond: assumedBytesPerSecond, probeBytes: largeSampleBytes, probePause: firstProbePause / 2,
	}
}

// allowance returns how many bytes would arrive in time if they were written now, or 0 for too few.
func (t *throttle) allowance(now time.Time) (bytes int) {
	pingIsLate := t.waiting && now.Sub(t.pingedAt) >= t.emptyTrip+maxQueueTime
	uploadsWait := t.waiting && t.unpingedImages && t.unpingedBytes >= 2*largeUploadBytes
	switch {
	case t.emptyTrip == 0, pingIsLate, uploadsWait:
		return 0
	case !t.slow:
		return math.MaxInt
	}
	bytes = int(t.bytesPerSecond*(t.emptyTrip+maxQueueTime).Seconds()) - t.unpingedBytes
	if t.waiting {
		bytes -= t.pingedBytes
	}
	switch {
	case bytes >= minAllowance:
		return bytes
	case !t.waiting && t.unpingedBytes == 0: // even the slowest link must be sent something
		return minAllowance
	}
	return 0
}

func (t *throttle) wrote(bytes int, withImage bool) {
	t.unpingedBytes += bytes
	t.unpingedImages = t.unpingedImages || withImage
}

// startPing reports whether a ping is due, and how much padding must go before it.
func (t *throttle) startPing(now time.Time) (padding int, due bool) {
	gap := idlePingGap
	switch {
	case t.waiting:
		return 0, false
	case t.probeBytes > 0 && t.emptyTrip > 0 && !now.Before(t.probeAt):
		padding, gap = max(t.probeBytes-t.unpingedBytes, 1), 0
	case t.unpingedBytes > 0 && (t.slow || t.latePings > 0), t.unpingedBytes >= largeSampleBytes:
		gap = 0
	case t.unpingedBytes > 0:
		gap = busyPingGap
	}
	if now.Sub(t.pingedAt) < gap {
		return 0, false
	}
	t.waiting, t.pingedAt, t.probing = true, now, padding > 0
	t.pingedBytes, t.unpingedBytes = t.unpingedBytes+padding, 0
	t.pingedImages, t.unpingedImages = t.unpingedImages, false
	return padding, true
}

// finishPing takes the answer to a ping, and judges the link anew.
func (t *throttle) finishPing(now time.Time) {
	t.waiting = false
	trip := max(now.Sub(t.pingedAt), 1)
	if t.pingedBytes == 0 || trip < t.emptyTrip {
		t.emptyTrip = trip
	}
	if t.neverSlow {
		return
	}
	queued := trip - t.emptyTrip
	patience := maxQueueTime
	if t.pingedImages {
		patience += timeToSend(t.pingedBytes, imageBytesPerSecond)
	}
	if queued >= patience {
		t.latePings++
	} else {
		t.latePings = 0
	}
	if t.pingedImages && (t.latePings >= latePingsForSlow || t.latePings > 0 && t.pingedBytes >= largeUploadBytes) {
		t.slowForImages, t.latePings = true, 0 // pixels get a chance of their own
	}
	if t.probing {
		t.bytesPerSecond = min(float64(t.pingedBytes)/queued.Seconds(), pixelBytesPerSecond)
	}
	narrow := t.pingedBytes >= largeSampleBytes && queued > timeToSend(t.pingedBytes, pixelBytesPerSecond)
	if !t.slow && (narrow || t.latePings >= latePingsForSlow) {
		t.slow, t.probePause = true, min(2*t.probePause, longestProbePause)
		t.restartProbes(now)
	} else if t.probing {
		t.finishProbe(now, queued)
	}
}

// finishProbe plans the next probe, until the link has passed the largest.
func (t *throttle) finishProbe(now time.Time, queued time.Duration) {
	passed := queued <= probeSlack+timeToSend(t.probeBytes, probeBytesPerSecond)
	switch {
	case t.slow && !passed:
		t.restartProbes(now)
	case t.slow && t.probeBytes < lastProbeBytes:
		t.probeBytes *= 2
	default:
		t.slow, t.probeBytes, t.bytesPerSecond = false, 0, assumedBytesPerSecond
	}
}

func (t *throttle) restartProbes(now time.Time) {
	t.probeBytes, t.probeAt = firstProbeBytes, now.Add(t.probePause)
}

func timeToSend(bytes, bytesPerSecond int) time.Duration {
	return time.Duration(bytes) * time.Second / time.Duration(bytesPerSecond)
}
