package stage

import (
	"context"
	"slices"
	"strconv"
	"time"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/battle/rules"
	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/terminal"
	"github.com/castaways/castaways/render/grid"
)

const (
	frameTime     = 40 * time.Millisecond
	framesPerTurn = 18
	impactFrame   = 7 // of a turn: the blow lands, and the state changes
)

// Play opens the terminal until the player leaves, and returns the last fight.
func Play(ctx context.Context, setup Setup) (*Fight, error) {
	s := &stage{fight: newFight(setup)}
	err := terminal.Run(ctx, s.run)
	return s.fight, err
}

// stage is what the player sees of a fight. It runs behind the fight while it
// acts out the turns that have been played.
type stage struct {
	fight *Fight
	acted int // turns acted out in full
	frame int // of the next one

	cursor    int // in the menu of moves
	hint      string
	showRules bool
}

func (s *stage) run(t *terminal.Terminal) error {
	frames := time.NewTicker(frameTime)
	defer frames.Stop()
	for {
		t.Draw(func(g *grid.Grid) { s.draw(g, t.Abilities) })
		var wake <-chan time.Time
		if s.acting() && !s.showRules && !t.TooSmall() {
			wake = frames.C
		}
		event, err := t.Next(wake)
		if err != nil {
			return err
		}
		switch key := event.Typed(); {
		case event.Kind == terminal.Woken:
			s.advance()
		case key == "":
		case s.showRules:
			s.showRules = false
		case key == "q" || key == terminal.Escape:
			return nil
		case !t.TooSmall():
			s.press(event)
		}
	}
}

func (s *stage) acting() bool { return s.acted < len(s.fight.Turns) }

func (s *stage) advance() {
	if s.frame++; s.frame == framesPerTurn {
		s.acted, s.frame = s.acted+1, 0
	}
}

// told returns how many turns the player has seen the outcome of.
func (s *stage) told() int {
	if s.frame >= impactFrame {
		return s.acted + 1
	}
	return s.acted
}

func (s *stage) press(event terminal.Event) {
	setup := s.fight.Setup
	switch key := event.Typed(); {
	case event.Text == '?':
		s.showRules = true
	case key == "n":
		setup.Seed, setup.Order = (setup.Seed+1)%(cli.MaxSeed+1), rules.Order{}
		*s = stage{fight: newFight(setup)}
	case key == "r":
		*s = stage{fight: newFight(setup)}
	case key == "u" || key == terminal.Backspace:
		s.fight.undo()
		s.catchUp()
	case s.acting() && key != "h": // a move chosen now would be chosen blind
		s.catchUp()
	default:
		s.pressInMenu(key)
	}
}

func (s *stage) pressInMenu(key terminal.Key) {
	now := s.fight.Now()
	moves := now.Moves()
	if len(moves) == 0 {
		return
	}
	switch key {
	case terminal.Up:
		s.cursor = (s.cursor + len(moves) - 1) % len(moves)
	case terminal.Down, terminal.Tab:
		s.cursor = (s.cursor + 1) % len(moves)
	case "h":
		s.catchUp()
		move, hint := s.fight.hint()
		s.cursor, s.hint = slices.Index(moves, move), hint
	case terminal.Enter, terminal.Space:
		s.choose(moves[s.cursor])
	default:
		if number, err := strconv.Atoi(string(key)); err == nil && 1 <= number && number <= len(moves) {
			s.choose(moves[number-1])
		}
	}
}

func (s *stage) choose(move rules.Move) {
	s.catchUp()
	s.fight.choose(move)
}

// catchUp shows the fight as it stands, with a fresh menu.
func (s *stage) catchUp() { *s = stage{fight: s.fight, acted: len(s.fight.Turns)} }
