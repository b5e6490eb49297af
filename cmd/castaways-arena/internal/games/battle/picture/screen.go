package picture

import (
	"slices"
	"strings"
	"time"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/battle/rules"
	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/tui/screen"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/render/grid"
)

const (
	frameTime     = 40 * time.Millisecond
	framesPerTurn = 18
	impactFrame   = 7 // of a turn: the blow lands, and the state changes
)

// Screen is what the player sees of a fight. It runs behind the fight while it
// acts out the turns that have been played.
type Screen struct {
	fight    *Fight
	acted    int // turns acted out in full
	frame    int // of the next one
	selected int // among the moves that the fight waits for
	hint     string

	window  screen.Driver
	pacer   *screen.Pacer
	buttons screen.Buttons
}

// New returns the screen of a new battle.
func New(setup Setup) *Screen {
	s := new(Screen)
	s.show(newFight(setup), 0)
	return s
}

// Fight returns the battle that was played last.
func (s *Screen) Fight() *Fight { return s.fight }

// Update implements screen.Screen.
func (s *Screen) Update(loop *screen.Loop, message screen.Message) {
	switch message := message.(type) {
	case screen.Opened, screen.Uncovered:
		s.window, s.pacer = loop, screen.NewPacer(loop, frameTime)
	case screen.Tick:
		s.pacer.Run(s.advance)
	case terminal.Event:
		s.pacer.Restart()
		s.press(loop, s.buttons.Press(message))
	}
	if s.acting() && !loop.TooSmall() {
		loop.WakeAt(s.pacer.Due(1))
	}
}

func (s *Screen) acting() bool { return s.acted < len(s.fight.Turns) }

func (s *Screen) advance() {
	if !s.acting() {
		return
	}
	s.frame++
	if s.frame == framesPerTurn {
		s.acted, s.frame = s.acted+1, 0
	}
}

// told returns how many turns the player has seen the outcome of.
func (s *Screen) told() int {
	if s.frame >= impactFrame {
		return s.acted + 1
	}
	return s.acted
}

func (s *Screen) press(loop *screen.Loop, event terminal.Event) {
	setup, now := s.fight.Setup, s.fight.Now()
	key := event.Typed()
	if key == "q" || key == terminal.Escape {
		if event.Kind == terminal.KeyPressed { // a repeat may be of the key that closed the rules
			loop.Pop()
		}
		return
	}
	if key == "" || loop.TooSmall() {
		return
	}
	switch {
	case event.Text == '?', key == "?":
		loop.Push(rulesPage{s})
	case key == "n":
		setup.Seed, setup.Order = (setup.Seed+1)%(cli.MaxSeed+1), rules.Order{}
		s.show(newFight(setup), 0)
	case key == "r":
		s.show(newFight(setup), 0)
	case key == "u" || key == terminal.Backspace:
		s.fight.undo()
		s.catchUp()
	case key == "h" && !now.Over():
		s.catchUp()
		var best rules.Move
		best, s.hint = s.fight.hint()
		s.selected = slices.Index(now.Moves(), best)
	case s.acting(): // the key only skips ahead, as the player has not yet seen the new state
		s.catchUp()
	case len(key) == 1 && "1" <= key && key <= "9":
		s.choose(int(key[0] - '1'))
	case !now.Over():
		s.steerMenu(event, len(now.Moves()))
	}
}

// steerMenu moves the selection, round the ends if need be, or plays it.
func (s *Screen) steerMenu(event terminal.Event, moves int) {
	switch event.Typed() {
	case terminal.Down, terminal.Tab:
		s.selected = (s.selected + 1) % moves
	case terminal.Up:
		s.selected = (s.selected + moves - 1) % moves
	case terminal.Home, terminal.PageUp:
		s.selected = 0
	case terminal.End, terminal.PageDown:
		s.selected = moves - 1
	case terminal.Enter, terminal.Space:
		if event.Kind == terminal.KeyPressed { // a held key would play move after move
			s.choose(s.selected)
		}
	}
}

// catchUp shows the fight as it stands.
func (s *Screen) catchUp() { s.show(s.fight, len(s.fight.Turns)) }

// show goes on from a turn of a fight, with the first move selected.
func (s *Screen) show(fight *Fight, acted int) {
	s.fight, s.acted, s.frame, s.selected, s.hint = fight, acted, 0, 0, ""
}

// choose plays a move of the menu, if it has so many.
func (s *Screen) choose(item int) {
	now, seen := s.fight.Now(), len(s.fight.Turns)
	if moves := now.Moves(); item < len(moves) {
		s.fight.choose(moves[item])
		s.show(s.fight, seen)
	}
}

// rulesPage is the screen behind the ? key.
type rulesPage struct{ battle *Screen }

func (rulesPage) Update(loop *screen.Loop, message screen.Message) {
	if event, _ := message.(terminal.Event); event.Kind == terminal.KeyPressed || event.Kind == terminal.Clicked {
		loop.Pop()
	}
}

func (p rulesPage) Draw(g *grid.Grid) {
	p.battle.drawFrame(g)
	width, height := g.Size()
	sheet := strings.Split(ruleSheet(), "\n")
	for i, line := range sheet {
		g.Print((width-terminal.MinWidth)/2+3, (height-len(sheet))/2+i, line, ink(bone))
	}
}
