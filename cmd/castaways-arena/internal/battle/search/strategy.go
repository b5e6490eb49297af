package search

import (
	"sync"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/battle/rules"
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

// Prospect is the best that the heroes can be sure of.
type Prospect struct {
	Goal  Goal
	Value Value // lost only if even Survival is
}

// Prospect returns how a state stands for the heroes.
func (st *Strategy) Prospect(s rules.State) Prospect {
	if value := st.noDeath.Value(s); !value.Lost() {
		return Prospect{NoDeath, value}
	}
	return Prospect{Survival, st.survival().Value(s)}
}

// Best returns the moves that serve the actor best, all equally well.
func (st *Strategy) Best(s rules.State) []rules.Move {
	if !st.noDeath.Value(s).Lost() {
		return st.noDeath.Best(s, s.Moves())
	}
	return st.noDeath.Best(s, st.survival().Best(s, s.Moves()))
}

// Move is the strategy as a Tactic.
func (st *Strategy) Move(s rules.State) rules.Move { return st.Best(s)[0] }
