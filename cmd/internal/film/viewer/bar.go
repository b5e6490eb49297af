package viewer

import (
	"fmt"
	"strings"

	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/render/grid"
)

// The least room that key hints leave to the progress track.
const (
	minTrackWidth       = 6
	minMarkedTrackShare = 3 // one part in so many of the bar
)

// The bar is dark whatever the terminal's background, so as not to outshine the picture.
var (
	plain = grid.Style{Fg: 0xbcbcbc, Bg: 0x121212}
	bold  = grid.Style{Fg: 0xffffff, Bg: 0x121212, Bold: true}
)

// drawBar fills one row with the state, the progress and as many key hints as fit.
func (v *viewer) drawBar(g *grid.Grid, y int) {
	width, _ := g.Size()
	g.Fill(0, y, width, 1, grid.Cell{Glyph: " ", Style: plain})
	label := bold
	label.Reverse = true
	total := v.clock(v.head.last())
	x := g.Write(0, y,
		label.Sayf(" %-7s ", v.Words.Lookup(v.state())),
		plain.Sayf(" %*s/%s %gx ", len(total), v.clock(v.head.frame()), total, v.head.speed))

	trackWidth := minTrackWidth
	if len(v.Marks) > 0 {
		trackWidth = width / minMarkedTrackShare
	}
	hints, offered := v.hints(width - x - trackWidth - 1)
	trackWidth = max(width-x-hints.Width()-1, 0)
	v.drawTrack(g, x, y, trackWidth)
	v.track = grid.Rect(x, y, trackWidth, 1)
	v.buttons.Clear()
	v.buttons.Add(0, y, x, terminal.Space)
	if mark, ok := v.playingMark(); ok && mark.Label != "" && !v.head.atEnd() {
		caption := grid.Line{plain.Say("  "), v.markSpan(mark), bold.Say(" " + mark.Label)}
		g.Write(x+trackWidth, y, caption.Clip(hints.Width())...)
		return
	}
	x += trackWidth
	g.Write(x, y, hints...)
	for _, h := range offered {
		v.buttons.Add(x, y, h.line().Width(), h.key)
		if h.first != "" {
			v.buttons.Add(x, y, len(hintGap)+grid.Width(h.cap)/2, h.first)
		}
		x += h.line().Width()
	}
}

func (v *viewer) drawNotice(g *grid.Grid, y int) {
	width, _ := g.Size()
	g.Fill(0, y, width, 1, grid.Cell{Glyph: " ", Style: bold})
	g.Print(1, y, grid.Clip(v.Notice, width-1), bold)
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

func (v *viewer) drawTrack(g *grid.Grid, x, y, width int) {
	first, last := v.head.span.First, v.head.last()
	column := func(frame int) int { return width * (frame - first) / max(last-first, 1) }
	g.Print(x, y, progressBar(column(v.head.frame()), width, v.shot.Unicode), plain)
	for _, mark := range v.Marks {
		if first <= mark.Frame && mark.Frame <= last && width > 0 {
			g.Write(x+min(column(mark.Frame), width-1), y, v.markSpan(mark))
		}
	}
}

func progressBar(done, width int, unicode bool) string {
	played, ahead := "=", "-"
	if unicode {
		played, ahead = "━", "─"
	}
	return strings.Repeat(played, done) + strings.Repeat(ahead, width-done)
}

// hint tells of a key, or of a pair such as Left/Right.
type hint struct {
	cap, action string
	first, key  terminal.Key // first is empty unless there is a pair, and takes clicks on the first half of the cap
}

const hintGap = "  "

func (h hint) line() grid.Line {
	return grid.Line{bold.Say(hintGap + h.cap), plain.Say(" " + h.action)}
}

// hints lists as many keys as fit, the most needed first, and always the way out.
func (v *viewer) hints(width int) (line grid.Line, offered []hint) {
	say := v.Words.Lookup
	seek, speed := say("Left/Right"), "+/-"
	if v.shot.Unicode {
		seek, speed = "←→", "↑↓"
	}
	all := []hint{{"Q", say("quit"), "", "q"}, {say("Space"), say("pause"), "", terminal.Space}}
	if v.Focus != "" {
		all = append(all, hint{"Tab", v.Focus, "", terminal.Tab})
	}
	if v.HasNotes {
		all = append(all, hint{"D", "debug", "", "d"}) // the protocol's word
	}
	if len(v.Marks) > 0 {
		all = append(all, hint{"B N", say("moments"), "b", "n"})
	}
	all = append(all, hint{seek, say("seek"), terminal.Left, terminal.Right},
		hint{speed, say("speed"), terminal.Up, terminal.Down}, hint{", .", say("step"), ",", "."})
	for _, h := range all {
		if len(line) > 0 && line.Width()+h.line().Width() > width {
			break
		}
		line, offered = append(line, h.line()...), append(offered, h)
	}
	return line, offered
}
