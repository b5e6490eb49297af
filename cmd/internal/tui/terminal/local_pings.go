package terminal

import "time"

// The process's own terminal may be far away too, as in a shell over ssh. After so many bytes
// of images it is pinged with a question, and is sent no more until it has answered the one before.
const (
	localPingBytes    = 64 << 10
	localStallTime    = 5 * time.Second // without an answer, after which images are given up
	maxLocalLatePings = 5               // in a row, likewise
)

// localPings counts the bytes of images since the last ping and before it, and the late answers in a row.
type localPings struct{ unpingedBytes, pingedBytes, late int }

// ping gives up images if the terminal or its link cannot keep up with them.
func (l *Local) ping(p *localPings) {
	select {
	case <-l.pongs:
	case <-time.After(localStallTime):
		l.inquiry.giveUp()
		p.unpingedBytes = 0
		return
	case <-l.closing:
		return
	}
	if time.Duration(l.roundTrip.Load()) < 2*maxQueueTime+timeToSend(p.pingedBytes, imageBytesPerSecond) {
		p.late = 0
	} else {
		p.late++
	}
	if p.late == maxLocalLatePings {
		l.inquiry.giveUp()
	}
	p.pingedBytes, p.unpingedBytes = p.unpingedBytes, 0

	l.writing.Lock()
	defer l.writing.Unlock()
	if !l.handedBack {
		l.ask(l.tty, "")
	}
}
