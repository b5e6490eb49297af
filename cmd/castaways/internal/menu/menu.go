// Package menu is everything around a round: the main menu, the set-up, the
// voyage, the ladder, the daily sea, the records, the settings and the help.
package menu

import (
	"image"

	"github.com/castaways/castaways/cmd/castaways/internal/match"
	"github.com/castaways/castaways/cmd/castaways/internal/play"
	"github.com/castaways/castaways/cmd/castaways/internal/profile"
	"github.com/castaways/castaways/cmd/castaways/internal/profile/progress"
	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/internal/lang"
	"github.com/castaways/castaways/cmd/internal/sea/chart"
	"github.com/castaways/castaways/cmd/internal/tui/screen"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/render"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

// Options are what the menu needs beside a session.
type Options struct {
	Rules sim.Rules // the user's own, for the set-up, the help and invitations

	// Invite, if set, returns the screen on which friends join over the network.
	Invite func(sim.Setup) (screen.Screen, error)
}

// New returns the main menu.
func New(s *profile.Session, options Options) screen.Screen {
	m := &menu{Options: options, session: s}
	return overSea{m, &home{menu: m, table: newTable(), charts: chart.All()}}
}

// Settings returns the settings by themselves, over a sea that stands still, as a pause needs them.
func Settings(s *profile.Session) screen.Screen {
	m := &menu{session: s, backdrop: backdrop{still: true}}
	return overSea{m, newSettings(m)}
}

// GuestSettings is Settings for somebody who must learn nothing about this machine's files.
func GuestSettings(s *profile.Session) screen.Screen {
	m := &menu{session: s, backdrop: backdrop{still: true}, hidesFiles: true}
	return overSea{m, newSettings(m)}
}

// page is a screen of the menu.
type page interface {
	handle(event terminal.Event)
	draw(g *grid.Grid)
}

// menu is what the pages share.
type menu struct {
	Options
	session  *profile.Session
	loop     *screen.Loop
	backdrop backdrop

	hidesFiles bool

	// These follow the settings and the terminal, and are set before each call of a page.
	words *lang.Words
	look  render.Options
	theme ui.Theme
}

// overSea makes a page a screen, with the sea moving behind it.
type overSea struct {
	menu *menu
	page page
}

// refresher is a page that must be told whenever it comes to the top.
type refresher interface{ refresh() }

// opaque is a page that leaves nothing of the sea to be seen.
type opaque interface{ hidesSea() }

func (o overSea) Update(loop *screen.Loop, message screen.Message) {
	o.menu.loop = loop
	o.menu.adapt()
	_, hidesSea := o.page.(opaque)
	switch message := message.(type) {
	case screen.Opened, screen.Uncovered:
		if page, ok := o.page.(refresher); ok {
			page.refresh()
		}
		if !hidesSea {
			o.menu.backdrop.resume(loop)
		}
	case screen.Tick:
		o.menu.backdrop.tick(loop)
	case terminal.Event:
		o.page.handle(message)
	default:
		loop.SkipDraw()
	}
}

func (o overSea) Draw(g *grid.Grid) {
	o.menu.adapt()
	if _, hidesSea := o.page.(opaque); !hidesSea {
		o.menu.backdrop.draw(g, o.menu.loop.Now(), o.menu.look)
	}
	o.page.draw(g)
}

func (m *menu) adapt() {
	m.words, m.look = m.session.Words(), m.session.Look(m.loop.Abilities())
	m.theme = ui.NewTheme(m.look)
}

func (m *menu) open(next page) { m.loop.Push(overSea{m, next}) }

func (m *menu) keys() ui.Keys { return ui.Keys{Theme: m.theme, Words: m.words} }

// play starts a match that has been prepared.
func (m *menu) play(plan match.Plan) {
	settings := func() screen.Screen { return Settings(m.session) }
	first, err := play.New(m.session, plan, play.Options{InMenu: true, Settings: settings})
	if err != nil {
		m.tell(m.words.Phrase("These rules do not work"), err.Error())
		return
	}
	m.loop.Push(first)
}

// progress returns what is stored now, as another game may have added to it.
// The main menu tells of a file that does not load.
func (m *menu) progress() progress.Progress {
	stored, _ := m.session.Progress.Load()
	return stored
}

func (m *menu) backHint() ui.Hint { return ui.Hint{Key: "Esc", Action: m.words.Phrase("back")} }

func (m *menu) sidewaysHint(action string) ui.Hint {
	return ui.Hint{Key: m.theme.Either("←→", "A/D"), Action: action}
}

// sideways returns -1 for a key to the left, +1 for one to the right, and else 0.
// The first player need not reach for the arrows.
func sideways(event terminal.Event) int {
	switch event.Typed() {
	case terminal.Left, "a":
		return -1
	case terminal.Right, "d":
		return +1
	}
	return 0
}

// westward returns a box that keeps to the west, so as not to hide the ship, unless the window is too small.
func westward(g *grid.Grid, width, height int) image.Rectangle {
	box, windowWidth := grid.Centred(g.Bounds(), width, height), g.Bounds().Dx()
	if windowWidth < 80 {
		return box
	}
	return grid.Rect(max((windowWidth*9/20-width)/2, 1), box.Min.Y, box.Dx(), box.Dy())
}
