// Package picture lets a person lead the heroes in a terminal.
package picture

import (
	"slices"

	"golang.org/x/exp/rand"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/battle/rules"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/battle/search"
)

// Foe is how the enemies choose their moves.
type Foe string

// A cunning foe plays perfectly, and chooses at random among equals.
const (
	Cunning Foe = "cunning"
	Random  Foe = "random"
)

// Setup describes a battle to be played.
type Setup struct {
	Enemies int
	EnemyHP rules.HP
	Foe     Foe
	Seed    uint64
	Order   rules.Order // if not zero, it takes the place of the dice
}

// Fight is a battle in which the heroes' choices come from outside. Every other
// turn is played at once, so a Fight is always over or waiting for a choice.
type Fight struct {
	Setup
	Start rules.State
	Turns []rules.Turn

	rolls    rules.Initiative // nil if the order was given
	dice     *rand.Rand
	strategy *search.Strategy
}

func newFight(setup Setup) *Fight {
	f := &Fight{Setup: setup, dice: rand.New(rand.NewSource(setup.Seed))}
	order := setup.Order
	if order == (rules.Order{}) {
		f.rolls = rules.RollInitiative(setup.Enemies, f.dice.Intn)
		order = f.rolls.Order()
	}
	f.Start = rules.Start(order, setup.EnemyHP)
	f.strategy = search.Synthesise(f.Start)
	f.playOn()
	return f
}

// Now returns the state after the last turn.
func (f *Fight) Now() rules.State { return f.after(len(f.Turns)) }

func (f *Fight) after(turns int) rules.State {
	if turns == 0 {
		return f.Start
	}
	return f.Turns[turns-1].After
}

func (f *Fight) choose(move rules.Move) {
	now := f.Now()
	f.Turns = append(f.Turns, now.Play(move))
	f.playOn()
}

// playOn plays the turns of enemies and of paralysed heroes.
func (f *Fight) playOn() {
	for now := f.Now(); !now.Over() && !isChoice(now); {
		moves := now.Moves()
		if f.Foe == Cunning {
			moves = f.strategy.Best(now)
		}
		f.Turns = append(f.Turns, now.Play(moves[f.dice.Intn(len(moves))]))
	}
}

func isChoice(s rules.State) bool { return s.Actor.IsHero() && s.CanAct(s.Actor) }

// lastChoice returns the index of the last turn that the player chose, or -1.
func lastChoice(turns []rules.Turn) int {
	for i, turn := range slices.Backward(turns) {
		if isChoice(turn.Before) {
			return i
		}
	}
	return -1
}

// undo takes back the last choice, if there has been one.
func (f *Fight) undo() {
	if i := lastChoice(f.Turns); i >= 0 {
		f.Turns = f.Turns[:i]
	}
}
