// Package search answers questions about a battle exactly, by visiting every
// state that it can reach. Battles that differ in their order share no state,
// so each is searched alone, and memory is needed for only one at a time.
package search

import (
	"slices"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/battle/rules"
)

// Tactic chooses one of the actor's moves in a battle that is not over.
type Tactic func(rules.State) rules.Move

// Choices appends the moves that a search is to try from a state.
type Choices func(*rules.State, []rules.Move) []rules.Move

// FreePlay tries every move of both sides.
func FreePlay(s *rules.State, moves []rules.Move) []rules.Move { return s.AppendMoves(moves) }

// HeroesFollow tries every move of the enemies, but only the tactic's for the heroes.
func HeroesFollow(tactic Tactic) Choices {
	return func(s *rules.State, moves []rules.Move) []rules.Move {
		if s.Actor.IsHero() && !s.Over() {
			return append(moves, tactic(*s))
		}
		return s.AppendMoves(moves)
	}
}

// node numbers a state in a graph. The start is 0.
type node int32

// graph is the reachable states in breadth-first sequence, so that none is
// nearer to the start than one before it, and the moves between them.
type graph struct {
	states  []rules.State
	parents []node // from which each state was first reached
	nodes   map[rules.State]node
	choices Choices
	edges   adjacency
}

// adjacency holds a list of nodes for each node, all in one slice.
type adjacency struct {
	bounds []int32 // node n's list is list[bounds[n]:bounds[n+1]]
	list   []node
}

func (a adjacency) of(n node) []node { return a.list[a.bounds[n]:a.bounds[n+1]] }

func explore(start rules.State, choices Choices) *graph {
	g := &graph{nodes: map[rules.State]node{}, choices: choices, edges: adjacency{bounds: []int32{0}}}
	g.visit(start, 0)
	var moves []rules.Move
	for n := node(0); int(n) < len(g.states); n++ { // the loop adds to g.states
		s := &g.states[n]
		moves = choices(s, moves[:0])
		for _, move := range moves {
			g.edges.list = append(g.edges.list, g.visit(s.After(move), n))
		}
		g.edges.bounds = append(g.edges.bounds, int32(len(g.edges.list)))
	}
	return g
}

func (g *graph) visit(s rules.State, from node) node {
	n, seen := g.nodes[s]
	if !seen {
		n = node(len(g.states))
		g.nodes[s] = n
		g.states, g.parents = append(g.states, s), append(g.parents, from)
	}
	return n
}

// reversed returns the nodes that lead to each node.
func (a adjacency) reversed() adjacency {
	bounds := make([]int32, len(a.bounds))
	for _, to := range a.list {
		bounds[to+1]++
	}
	for n := 1; n < len(bounds); n++ {
		bounds[n] += bounds[n-1]
	}
	list, free := make([]node, len(a.list)), slices.Clone(bounds)
	for from := range node(len(bounds) - 1) {
		for _, to := range a.of(from) {
			list[free[to]] = from
			free[to]++
		}
	}
	return adjacency{bounds, list}
}

// path returns a shortest way from the start to a node.
func (g *graph) path(to node) []rules.Turn {
	var turns []rules.Turn
	for to != 0 {
		from := g.parents[to]
		s := g.states[from]
		move := g.choices(&s, nil)[slices.Index(g.edges.of(from), to)]
		turns = append(turns, s.Play(move))
		to = from
	}
	slices.Reverse(turns)
	return turns
}

// Finding is what a search found out about one invariant in one battle.
type Finding struct {
	Holds          bool
	Counterexample []rules.Turn // none is shorter
}

// Checked is the result of Check.
type Checked struct {
	States   int
	Findings []Finding // one for each of rules.Invariants
}

// Check tests the invariants in every state that the choices can reach.
func Check(start rules.State, choices Choices) Checked {
	g := explore(start, choices)
	checked := Checked{States: len(g.states)}
	for _, invariant := range rules.Invariants() {
		checked.Findings = append(checked.Findings, g.find(invariant))
	}
	return checked
}

func (g *graph) find(invariant rules.Invariant) Finding {
	for n := range node(len(g.states)) {
		if !invariant.Holds(&g.states[n]) {
			return Finding{Counterexample: g.path(n)}
		}
	}
	return Finding{Holds: true}
}
