// Package menu is everything around a round: the main menu, the set-up, the
// voyage, the ladder, the daily sea, the records, the settings and the help.
package menu

import (
	"errors"
	"image"
	"strings"

	"github.com/castaways/castaways/cmd/castaways/internal/match"
	"github.com/castaways/castaways/cmd/castaways/internal/play"
	"github.com/castaways/castaways/cmd/castaways/internal/profile"
	"github.com/castaways/castaways/cmd/castaways/internal/profile/progress"
	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/internal/files"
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
	return m.screenOf(&home{menu: m, charts: chart.All()})
}

// Settings returns the settings by themselves, over a sea that stands still, as a pause needs them.
func Settings(s *profile.Session) screen.Screen {
	m := &menu{session: s, backdrop: backdrop{still: true}}
	return m.screenOf(newSettings(m))
}

// GuestSettings is Settings for somebody who must learn nothing about this machine's files.
func GuestSettings(s *profile.Session) screen.Screen {
	m := &menu{session: s, backdrop: backdrop{still: true}, hidesFiles: true}
	return m.screenOf(newSettings(m))
}

// page is a screen of the menu. Each embeds the menu, which gives all but draw a default.
type page interface {
	refresh()                    // whenever the page comes to the top
	choices() []ui.Choice        // its keys, in the order of their hints
	handle(event terminal.Event) // gets what no choice has taken
	preview()                    // sets the backdrop, before that is drawn
	hidesSea() bool
	draw(g *grid.Grid, hints *ui.Choices)
}

func (*menu) refresh()              {}
func (*menu) choices() []ui.Choice  { return nil }
func (*menu) handle(terminal.Event) {}
func (*menu) preview()              {}
func (*menu) hidesSea() bool        { return false }

// menu is what the pages share.
type menu struct {
	Options
	session  *profile.Session
	loop     *screen.Loop
	backdrop backdrop

	hidesFiles bool
	showsSeeds bool

	// These follow the settings and the terminal, and are set before each call of a page.
	words *lang.Words
	look  render.Options
	theme ui.Theme
}

// pageScreen makes a page a screen, with the sea moving behind it.
type pageScreen struct {
	menu    *menu
	page    page
	choices *ui.Choices
}

func (m *menu) screenOf(p page) screen.Screen { return pageScreen{m, p, ui.NewChoices(p.choices)} }

func (s pageScreen) Update(loop *screen.Loop, message screen.Message) {
	s.menu.loop = loop
	s.menu.adapt()
	switch message := message.(type) {
	case screen.Opened, screen.Uncovered:
		s.page.refresh()
		if !s.page.hidesSea() {
			s.menu.backdrop.resume(loop)
		}
	case screen.Tick:
		s.menu.backdrop.tick(loop)
	case terminal.Event:
		if !s.choices.Handle(message) {
			s.page.handle(message)
		}
	default:
		loop.SkipDraw()
	}
}

func (s pageScreen) Draw(g *grid.Grid) {
	s.menu.adapt()
	if !s.page.hidesSea() {
		s.page.preview()
		s.menu.backdrop.draw(g, s.menu.loop.Now(), s.menu.look)
	}
	s.page.draw(g, s.choices)
}

func (m *menu) adapt() {
	m.words, m.look = m.session.Words(), m.session.Look(m.loop.Abilities())
	m.theme = ui.NewTheme(m.look)
}

func (m *menu) open(next page) { m.loop.Push(m.screenOf(next)) }

func (m *menu) keys() ui.Keys { return ui.Keys{Theme: m.theme, Words: m.words} }

// play starts a match, which leads back to the menu.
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

func (m *menu) enter(label string, do func()) ui.Choice {
	return ui.Choice{Key: terminal.Enter, Label: label, Do: do}
}

func (m *menu) back() ui.Choice {
	return ui.Choice{Key: terminal.Escape, Also: []terminal.Key{"q"}, Label: m.words.Phrase("back"), Do: m.loop.Pop}
}

// sideways returns the keys that step to the left and to the right, under one hint.
// The first player need not reach for the arrows.
func (m *menu) sideways(label string, step func(by int)) (left, right ui.Choice) {
	left = ui.Choice{Key: terminal.Left, Also: []terminal.Key{"a"}, Repeats: true, Do: func() { step(-1) }}
	right = ui.Choice{Key: terminal.Right, Also: []terminal.Key{"d"}, Repeats: true, Do: func() { step(+1) }}
	right.Cap, right.Before, right.Label = m.theme.Either("←→", "A/D"), left.Key, label
	return left, right
}

// upAndDown is sideways for the other two arrows.
func (m *menu) upAndDown(label string, step func(by int)) (up, down ui.Choice) {
	up, down = m.sideways(label, step)
	up.Key, up.Also = terminal.Up, []terminal.Key{"w"}
	down.Key, down.Also, down.Cap = terminal.Down, []terminal.Key{"s", terminal.Tab}, m.theme.Either("↑↓", "W/S")
	down.Before = up.Key
	return up, down
}

// dialog is a notice or a question as a page.
type dialog struct {
	*menu
	dialog *ui.Dialog
}

func (d dialog) handle(event terminal.Event)      { d.dialog.Handle(event) }
func (d dialog) draw(g *grid.Grid, _ *ui.Choices) { d.dialog.Draw(g) }

func (m *menu) openDialog(title, text string, buttons []string, answered func(button int)) {
	m.open(dialog{m, ui.NewDialog(m.theme, title, text, buttons, func(button int) {
		m.loop.Pop()
		answered(button)
	})})
}

// tell opens a notice of some paragraphs.
func (m *menu) tell(title string, paragraphs ...string) {
	m.openDialog(title, strings.Join(paragraphs, "\n\n"), []string{"OK"}, func(int) {})
}

// ask opens a question, to which a hasty Enter says no.
func (m *menu) ask(title, question string, yes func()) {
	m.openDialog(title, question, []string{m.words.Phrase("No"), m.words.Phrase("Yes")}, func(button int) {
		if button == 1 {
			yes()
		}
	})
}

// tellUnloaded tells of a file that did not load, and what will become of it.
func (m *menu) tellUnloaded(title string, err error) {
	fate := m.words.Phrase("You can play, and the file is left as it is.")
	if errors.Is(err, files.ErrDamaged) {
		fate = m.words.Phrase("The next round starts a new file, and keeps a copy of this one.")
	}
	m.tell(title, fate, err.Error())
}

func modeName(w *lang.Words, mode sim.Mode) string { return ui.ModeWords(w, mode).Name }

func clock(seconds float64) string { return ui.ClockText(sim.Ticks(seconds)) }

// dayLayout is translated, as some languages write the day first.
func (m *menu) dayLayout() string { return m.words.Lookup("Jan _2") }

// westward returns a box that keeps to the west, so as not to hide the ship, unless the window is too small.
func westward(g *grid.Grid, width, height int) image.Rectangle {
	box, windowWidth := grid.Centred(g.Bounds(), width, height), g.Bounds().Dx()
	if windowWidth < 80 {
		return box
	}
	return grid.Rect(max((windowWidth*9/20-width)/2, 1), box.Min.Y, box.Dx(), box.Dy())
}
