package ui

import (
	"time"

	"github.com/castaways/castaways/cmd/internal/tui/screen"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/input"
)

const maxGlowing = 128 // more keys than a keyboard has

// Glow knows which keys seem to be down. The zero Glow knows of none.
type Glow struct {
	clock screen.Clock
	until map[input.Key]time.Time
}

// Note lights a key until it is released or, if the terminal will not say when that is, for a while.
func (g *Glow) Note(loop *screen.Loop, event terminal.Event, while time.Duration) {
	if g.until == nil {
		g.clock, g.until = loop, map[input.Key]time.Time{}
	}
	if loop.ReportsReleases() {
		while = time.Hour
	}
	switch key := input.Key(event.Key); {
	case event.Typed() != "":
		if len(g.until) >= maxGlowing {
			g.Clear()
		}
		g.until[key] = loop.Now().Add(while)
	case event.Kind == terminal.KeyReleased:
		delete(g.until, key)
	case event.Kind == terminal.FocusLost, event.Kind == terminal.Resumed:
		g.Clear()
	}
}

// Lit reports whether a key seems to be down.
func (g *Glow) Lit(key input.Key) bool { return len(g.until) > 0 && g.clock.Now().Before(g.until[key]) }

// Clear puts out all keys.
func (g *Glow) Clear() { clear(g.until) }
