package search

import (
	"slices"
	"sync"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/battle/rules"
)

// Strategy is perfect play for both sides of one battle. The heroes play for no
// death while that is in reach, and then for a win that someone survives.
type Strategy struct {
	noDeath  *Solution
	survival func() *Solution // the larger search, which most battles never need
}

// Synthesise solves a battle.
func Synthesise(start rules.State) *Strategy {
	return &Strategy{
		noDeath:  Solve(start, NoDeath),
		survival: sync.OnceValue(func() *Solution { return Solve(start, Survival) }),
	}
}

// Promise is the best that the heroes can be sure of.
type Promise uint8

// The promises, from the least to the best.
const (
	NoWin       Promise = iota
	CostlyWin           // some hero survives the enemies
	Stalemate           // no hero dies, but the enemies need not die either
	FlawlessWin         // every hero survives the enemies
)

// Prospect is how a state stands for the heroes.
type Prospect struct {
	Promise Promise
	Turns   int // that a win can take, if one is promised
}

// Prospect returns how a state stands for the heroes.
func (st *Strategy) Prospect(s rules.State) Prospect {
	switch value := st.noDeath.Value(s); {
	case value.Won():
		return Prospect{FlawlessWin, value.Turns()}
	case !value.Lost():
		return Prospect{Promise: Stalemate}
	}
	if value := st.survival().Value(s); value.Won() {
		return Prospect{CostlyWin, value.Turns()}
	}
	return Prospect{Promise: NoWin}
}

// Best returns the moves that serve the actor best, all equally well.
func (st *Strategy) Best(s rules.State) []rules.Move {
	if !st.noDeath.Value(s).Lost() {
		return st.noDeath.Best(s, s.Moves())
	}
	// An enemy who can force a death must not give that up just to last longer.
	letsOff := func(move rules.Move) bool { return !st.noDeath.Value(s.After(move)).Lost() }
	moves := st.survival().Best(s, slices.DeleteFunc(s.Moves(), letsOff))
	return st.noDeath.Best(s, moves) // of equals, those that hasten or delay the first death
}

// Move is the strategy as a Tactic.
func (st *Strategy) Move(s rules.State) rules.Move { return st.Best(s)[0] }
