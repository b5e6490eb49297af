package viewer

import (
	"math"
	"slices"
	"time"

	"github.com/castaways/castaways/cmd/internal/film"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/render/grid"
)

const (
	seekSeconds  = 5
	slowestSpeed = 1.0 / 8
	fastestSpeed = 32
)

// playhead is where in a film the viewer is, and how it moves.
type playhead struct {
	span            film.Span
	framesPerSecond float64
	position        float64 // in frames
	speed           float64 // times the film's own
	paused          bool
}

func (p *playhead) frame() int  { return int(p.position) }
func (p *playhead) last() int   { return max(p.span.End-1, p.span.First) }
func (p *playhead) atEnd() bool { return p.frame() == p.last() }

// moving reports whether the picture can change without a key.
func (p *playhead) moving() bool { return p.span.Live || !p.paused && !p.atEnd() }

func (p *playhead) seek(position float64) {
	p.position = min(max(position, float64(p.span.First)), float64(p.last()))
	if p.span.Live && position > p.position {
		// Wait just short of the next frame, to show it as soon as it comes.
		p.position = min(position, math.Nextafter(p.position+1, 0))
	}
}

func (p *playhead) advance(elapsed time.Duration, span film.Span) {
	if p.paused || !p.moving() {
		elapsed = 0
	}
	p.span = span
	p.seek(p.position + elapsed.Seconds()*p.speed*p.framesPerSecond)
}

func (p *playhead) press(key terminal.Key) {
	switch key {
	case terminal.Space, "p":
		if p.atEnd() && !p.span.Live {
			p.seek(0)
			p.paused = false
		} else {
			p.paused = !p.paused
		}
	case terminal.Left:
		p.seek(p.position - seekSeconds*p.framesPerSecond)
	case terminal.Right:
		p.seek(p.position + seekSeconds*p.framesPerSecond)
	case ",":
		p.step(-1)
	case ".":
		p.step(+1)
	case terminal.Up, "+", "=":
		p.speed = min(p.speed*2, fastestSpeed)
	case terminal.Down, "-":
		p.speed = max(p.speed/2, slowestSpeed)
	case terminal.Home:
		p.seek(0)
	case terminal.End:
		p.seek(float64(p.last()))
	case "0", "1", "2", "3", "4", "5", "6", "7", "8", "9":
		tenths := int(key[0] - '0')
		p.seek(float64(p.span.First + (p.last()-p.span.First)*tenths/10))
	}
}

func (p *playhead) step(frames int) {
	p.paused = true
	p.seek(float64(p.frame() + frames))
}

// A moment is played from a little before its mark, so that it can be seen coming.
const (
	leadInSeconds  = 2
	leadOutSeconds = 1
)

// start returns the first frame of a mark's moment.
func (v *viewer) start(mark film.Mark) int {
	return max(mark.Frame-int(leadInSeconds*v.FramesPerSecond), v.head.span.First)
}

func (v *viewer) seekNextMark() {
	for _, mark := range v.Marks {
		if v.start(mark) > v.head.frame() {
			v.head.seek(float64(v.start(mark)))
			return
		}
	}
}

// seekPreviousMark passes over a moment that has only just begun, or a playing
// film could never be taken further back.
func (v *viewer) seekPreviousMark() {
	for _, mark := range slices.Backward(v.Marks) {
		if v.start(mark) < v.head.frame()-int(v.FramesPerSecond*v.head.speed/2) {
			v.head.seek(float64(v.start(mark)))
			return
		}
	}
	v.head.seek(0)
}

// playingMark returns the moment that is playing: the next to come, or else the one just past.
func (v *viewer) playingMark() (playing film.Mark, ok bool) {
	frame := v.head.frame()
	for _, mark := range v.Marks {
		if v.start(mark) <= frame && frame <= mark.Frame+int(leadOutSeconds*v.FramesPerSecond) {
			playing, ok = mark, true
			if frame <= mark.Frame {
				break
			}
		}
	}
	return playing, ok
}

func (v *viewer) markSpan(mark film.Mark) grid.Span {
	style := bold
	if mark.Color != grid.Default {
		style.Fg = mark.Color
	}
	switch {
	case len(mark.Glyph) == 1, mark.Glyph != "" && v.shot.Unicode:
		return style.Say(mark.Glyph)
	case v.shot.Unicode:
		return style.Say("◆")
	}
	return style.Say("*")
}
