package viewer

import (
	"fmt"
	"strings"

	"github.com/castaways/castaways/render/grid"
)

// minTrackWidth is the least room that key hints leave to the progress track.
const minTrackWidth = 6

// drawBar fills one row with the state, the progress and as many key hints as fit.
func (v *viewer) drawBar(g *grid.Grid, y int) {
	width, _ := g.Size()
	plain, bold := barStyles()
	g.Fill(0, y, width, 1, grid.Cell{Glyph: " ", Style: plain})
	label := bold
	label.Reverse = true
	x := g.Print(0, y, fmt.Sprintf(" %-7s ", v.state()), label)
	total := v.clock(v.head.last())
	x = g.Print(x, y, fmt.Sprintf(" %*s/%s %gx ", len(total), v.clock(v.head.frame()), total, v.head.speed), plain)

	hints := v.hints()
	for len(hints) > 1 && x+minTrackWidth+hintsWidth(hints) > width {
		hints = hints[:len(hints)-1]
	}
	x = g.Print(x, y, v.track(width-x-hintsWidth(hints)), plain)
	for _, h := range hints {
		x = g.Print(x+2, y, h.key, bold)
		x = g.Print(x+1, y, h.action, plain)
	}
}

func (v *viewer) drawNotice(g *grid.Grid, y int) {
	width, _ := g.Size()
	_, bold := barStyles()
	g.Fill(0, y, width, 1, grid.Cell{Glyph: " ", Style: bold})
	g.Print(1, y, v.Notice, bold)
}

// barStyles are dark whatever the terminal's background, so as not to outshine the picture.
func barStyles() (plain, bold grid.Style) {
	const paper = 0x121212
	return grid.Style{Fg: 0xbcbcbc, Bg: paper}, grid.Style{Fg: 0xffffff, Bg: paper, Bold: true}
}

func (v *viewer) state() string {
	switch head := v.head; {
	case head.atEnd() && !head.span.Live:
		return "ended"
	case head.paused:
		return "paused"
	case head.span.Live && float64(head.last()-head.frame()) <= head.framesPerSecond:
		return "live"
	}
	return "playing"
}

func (v *viewer) clock(frame int) string {
	if v.Turns {
		return fmt.Sprint(frame)
	}
	seconds := int(float64(frame) / v.FramesPerSecond)
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}

func (v *viewer) track(width int) string {
	played, ahead := "=", "-"
	if v.shot.Unicode {
		played, ahead = "━", "─"
	}
	width = max(width, 0)
	first := v.head.span.First
	done := width * (v.head.frame() - first) / max(v.head.last()-first, 1)
	return strings.Repeat(played, done) + strings.Repeat(ahead, width-done)
}

type hint struct{ key, action string }

// hints lists the keys, the most needed first.
func (v *viewer) hints() []hint {
	seek, speed := "Left/Right", "+/-"
	if v.shot.Unicode {
		seek, speed = "←→", "↑↓"
	}
	hints := []hint{{"Q", "quit"}, {"Space", "pause"}}
	if v.Focus != "" {
		hints = append(hints, hint{"Tab", v.Focus})
	}
	return append(hints, hint{seek, "seek"}, hint{speed, "speed"}, hint{", .", "step"})
}

func hintsWidth(hints []hint) int {
	width := 1
	for _, h := range hints {
		width += grid.Width("  " + h.key + " " + h.action)
	}
	return width
}
