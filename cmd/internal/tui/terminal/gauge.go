package terminal

import "time"

// The process's own terminal may be far away too, as in a shell over ssh. After so many bytes
// of images it is asked a question, and is sent no more until it has answered the last one.
const (
	gaugeBytes     = 64 << 10
	gaugeStallTime = 5 * time.Second
	gaugeLatePings = 5 // in a row, for images to be given up
)

type imageGauge struct{ unpingedBytes, pingedBytes, latePings int }

// gaugeImages gives up images if the terminal or its link cannot keep up with them.
func (l *Local) gaugeImages(g *imageGauge) {
	select {
	case <-l.pongs:
	case <-time.After(gaugeStallTime):
		l.inquiry.giveUp()
		g.unpingedBytes = 0
		return
	case <-l.closing:
		return
	}
	g.latePings++
	if time.Duration(l.roundTrip.Load()) < 2*maxQueueTime+timeToSend(g.pingedBytes, imageBytesPerSecond) {
		g.latePings = 0
	}
	if g.latePings == gaugeLatePings {
		l.inquiry.giveUp()
	}
	g.pingedBytes, g.unpingedBytes = g.unpingedBytes, 0

	l.writing.Lock()
	defer l.writing.Unlock()
	if !l.handedBack {
		l.ask(l.tty, "")
	}
}
