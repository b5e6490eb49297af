package viewer

import (
	"slices"

	"github.com/castaways/castaways/cmd/internal/film"
	"github.com/castaways/castaways/render/grid"
)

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
	_, style := barStyles()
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
