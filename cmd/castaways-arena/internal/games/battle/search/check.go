package search

import "github.com/castaways/castaways/cmd/castaways-arena/internal/games/battle/rules"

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
