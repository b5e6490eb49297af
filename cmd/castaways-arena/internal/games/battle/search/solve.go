package search

import (
	"math"
	"slices"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/battle/rules"
)

// Goal is to kill the enemies while losing at most this many heroes.
type Goal int

// The goals, from the best to the least.
const (
	NoDeath  Goal = 0
	Survival Goal = 2
)

// Value is what comes of a state when both sides play perfectly: the winner
// hurries and the loser holds out. Higher is better for the heroes, and 0
// means that neither side can force an end.
type Value int16

// won is the value of a state in which the goal has just been reached.
const won Value = math.MaxInt16

// Won reports whether the heroes can force their goal.
func (v Value) Won() bool { return v > 0 }

// Lost reports whether the enemies can force more deaths than the goal allows.
func (v Value) Lost() bool { return v < 0 }

// Turns returns how long a forced win or loss can take.
func (v Value) Turns() int { return int(won - max(v, -v)) }

// earlier returns the value of the same end, seen from one turn before.
func (v Value) earlier() Value {
	if v.Won() {
		return v - 1
	}
	return v + 1
}

// value returns the value of a state that settles the goal, and otherwise 0.
func (goal Goal) value(s *rules.State) Value {
	switch {
	case s.HeroesDead() > int(goal):
		return -won
	case s.Over():
		return won
	default:
		return 0
	}
}

// Solution knows the value of every state of one battle, for one goal.
type Solution struct {
	goal   Goal
	graph  *graph
	values []Value
}

// Solve works backwards from the states that settle the goal. A state is won
// for its actor as soon as one move is known to win, and lost once all are
// known to lose. Plain minimax would not do: after the ritual is broken, a
// battle can go round in circles.
func Solve(start rules.State, goal Goal) *Solution {
	g := explore(start, func(s *rules.State, moves []rules.Move) []rules.Move {
		if goal.value(s) != 0 {
			return moves
		}
		return s.AppendMoves(moves)
	})
	values := make([]Value, len(g.states))
	undecided := make([]uint8, len(g.states)) // how many moves lead to a state that is not yet settled
	settled := make([]node, 0, len(g.states))
	for n := range node(len(g.states)) {
		undecided[n] = uint8(len(g.edges.of(n)))
		if values[n] = goal.value(&g.states[n]); values[n] != 0 {
			settled = append(settled, n)
		}
	}
	// States are settled nearest to the end first, so a winner gets its
	// shortest way and a loser its longest.
	sources := g.edges.reversed()
	for i := 0; i < len(settled); i++ { // the loop adds to settled
		value := values[settled[i]]
		for _, n := range sources.of(settled[i]) {
			undecided[n]--
			actorWins := g.states[n].Actor.IsHero() == value.Won()
			if values[n] == 0 && (actorWins || undecided[n] == 0) {
				values[n] = value.earlier()
				settled = append(settled, n)
			}
		}
	}
	return &Solution{goal, g, values}
}

// States returns how many states were searched.
func (sol *Solution) States() int { return len(sol.values) }

// Value returns the value of any state that can follow the start.
func (sol *Solution) Value(s rules.State) Value {
	if value := sol.goal.value(&s); value != 0 {
		return value // the search did not look past such states
	}
	return sol.values[sol.graph.nodes[s]]
}

// Best returns those of the moves that serve the actor best. It reuses the slice.
func (sol *Solution) Best(s rules.State, moves []rules.Move) []rules.Move {
	worth := func(move rules.Move) Value {
		if s.Actor.IsHero() {
			return sol.Value(s.After(move))
		}
		return -sol.Value(s.After(move))
	}
	best := -won
	for _, move := range moves {
		best = max(best, worth(move))
	}
	return slices.DeleteFunc(moves, func(move rules.Move) bool { return worth(move) < best })
}

// Line returns perfect play from the start until the goal is settled, or
// nothing if neither side can settle it. Many lines are equally long, and most
// look like a surrender, so it picks the closest fight: the heroes leave the
// enemies as little health as they can, and the enemies keep as much.
func (sol *Solution) Line() []rules.Turn {
	s := sol.graph.states[0]
	if sol.Value(s) == 0 {
		return nil
	}
	var turns []rules.Turn
	endings := map[rules.State]ending{}
	for range sol.Value(s).Turns() {
		turns = append(turns, s.Play(sol.ending(s, endings).next))
	}
	return turns
}

// ending is where perfect play leads from a state, and the move that sets out for it.
type ending struct {
	next    rules.Move
	enemyHP int
}

// ending finds the closest fight from s. The recursion ends, as each best move is a turn nearer to the end.
func (sol *Solution) ending(s rules.State, known map[rules.State]ending) ending {
	if sol.goal.value(&s) != 0 {
		return ending{enemyHP: int(s.HP[rules.EnemyE]) + int(s.HP[rules.EnemyF])}
	}
	best, found := known[s]
	if found {
		return best
	}
	for i, move := range sol.Best(s, s.Moves()) {
		hp := sol.ending(s.After(move), known).enemyHP
		better := hp > best.enemyHP
		if s.Actor.IsHero() {
			better = hp < best.enemyHP
		}
		if i == 0 || better {
			best = ending{move, hp}
		}
	}
	known[s] = best
	return best
}
