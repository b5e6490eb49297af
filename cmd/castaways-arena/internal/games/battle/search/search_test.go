package search

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/battle/rules"
)

func start(t *testing.T, letters string, enemyHP rules.HP) rules.State {
	t.Helper()
	order, err := rules.ParseOrder(letters, len(letters)-len("PBN"))
	require.NoError(t, err)
	return rules.Start(order, enemyHP)
}

// minimax is a second opinion that shares nothing with Solve. It asks forwards
// whether one side can force its end within a number of turns.
type minimax struct {
	goal  Goal
	known map[question]bool
}

type question struct {
	state  rules.State
	heroes bool
	turns  int
}

func (m minimax) forces(s rules.State, heroes bool, turns int) bool {
	if lost := s.HeroesDead() > int(m.goal); lost || s.Over() {
		return heroes != lost
	}
	q := question{s, heroes, turns}
	if answer, found := m.known[q]; found || turns == 0 {
		return answer
	}
	choosing := s.Actor.IsHero() == heroes
	decisive := slices.ContainsFunc(s.Moves(), func(move rules.Move) bool {
		return m.forces(s.After(move), heroes, turns-1) == choosing
	})
	m.known[q] = decisive == choosing
	return m.known[q]
}

const patience = 60 // turns; far more than any forced end takes

func assertMinimaxAgrees(t *testing.T, s rules.State, goal Goal) Value {
	t.Helper()
	m, value := minimax{goal, map[question]bool{}}, Solve(s, goal).Value(s)
	battle := fmt.Sprint(s.Order, s.HP, goal)
	if value == 0 {
		assert.False(t, m.forces(s, true, patience) || m.forces(s, false, patience), battle)
	} else {
		assert.True(t, m.forces(s, value.Won(), value.Turns()), battle)
		assert.False(t, m.forces(s, value.Won(), value.Turns()-1), battle)
	}
	return value
}

func TestMinimaxAgreesOnWhoWinsAndWhenAgainstOneEnemy(t *testing.T) {
	t.Parallel()
	for _, enemyHP := range []rules.HP{10, 35, 60, 90, 120, 200} {
		for _, order := range rules.Orders(1) {
			assertMinimaxAgrees(t, rules.Start(order, enemyHP), NoDeath)
			assertMinimaxAgrees(t, rules.Start(order, enemyHP), Survival)
		}
	}
}

func TestMinimaxAgreesAgainstTwoEnemiesWhereThereAreStalemates(t *testing.T) {
	t.Parallel()
	var won, lost, stalemates int
	for _, order := range rules.Orders(2) {
		switch value := assertMinimaxAgrees(t, rules.Start(order, 30), NoDeath); {
		case value.Won():
			won++
		case value.Lost():
			lost++
		default:
			stalemates++
		}
	}
	assert.Equal(t, []int{80, 28, 12}, []int{won, lost, stalemates})
}

// Solving them all takes seconds, but minimax can stop at the first way to a death.
func TestTwoEnemiesAtFullHealthForceADeathInEveryOrder(t *testing.T) {
	t.Parallel()
	assert.True(t, assertMinimaxAgrees(t, start(t, "BNPEF", rules.EnemyHP), NoDeath).Lost())
	for _, order := range rules.Orders(2) {
		m := minimax{NoDeath, map[question]bool{}}
		assert.True(t, m.forces(rules.Start(order, rules.EnemyHP), false, patience), order)
	}
}

func assertLegal(t *testing.T, s rules.State, turns []rules.Turn) rules.State {
	t.Helper()
	for _, turn := range turns {
		require.Contains(t, s.Moves(), turn.Move)
		require.Equal(t, turn, s.Play(turn.Move))
	}
	return s
}

func TestALineIsLegalAndEndsAsPromised(t *testing.T) {
	t.Parallel()
	for _, order := range rules.Orders(1) {
		s := rules.Start(order, rules.EnemyHP)
		solution := Solve(s, NoDeath)
		end := assertLegal(t, s, solution.Line())
		assert.Len(t, solution.Line(), solution.Value(s).Turns())
		assert.Equal(t, solution.Value(s).Won(), end.Outcome() == rules.Flawless)
		assert.Equal(t, solution.Value(s).Lost(), end.HeroesDead() > 0)
	}
}

func TestALosingLineIsTheClosestFight(t *testing.T) {
	s := start(t, "ENBP", rules.EnemyHP)
	assert.Equal(t, rules.HP(10), assertLegal(t, s, Solve(s, NoDeath).Line()).HP[rules.EnemyE])
}

// breaksWithin tries every sequence of moves, and remembers nothing.
func breaksWithin(s rules.State, invariant rules.Invariant, turns int) bool {
	return !invariant.Holds(&s) || turns > 0 && slices.ContainsFunc(s.Moves(), func(move rules.Move) bool {
		return breaksWithin(s.After(move), invariant, turns-1)
	})
}

func TestACounterexampleIsLegalAndNoneIsShorter(t *testing.T) {
	t.Parallel()
	for _, order := range rules.Orders(1) {
		s := rules.Start(order, rules.EnemyHP)
		for i, finding := range Check(s, FreePlay).Findings {
			invariant := rules.Invariants()[i]
			end := assertLegal(t, s, finding.Counterexample)
			assert.False(t, finding.Holds || invariant.Holds(&end), order)
			assert.False(t, breaksWithin(s, invariant, len(finding.Counterexample)-1), order)
		}
	}
}

func TestTheStrategyKeepsItsPromiseWhateverTheEnemyDoes(t *testing.T) {
	t.Parallel()
	var starts []rules.State
	for _, order := range rules.Orders(1) {
		starts = append(starts, rules.Start(order, rules.EnemyHP))
	}
	for _, order := range rules.Orders(2) {
		starts = append(starts, rules.Start(order, 20))
	}
	seen := map[Promise]bool{}
	for _, s := range starts {
		strategy := Synthesise(s)
		promise, findings := strategy.Prospect(s).Promise, Check(s, HeroesFollow(strategy.Move)).Findings
		assert.Equal(t, promise >= Stalemate, findings[1].Holds, "no hero dies in %v", s.Order)
		assert.Equal(t, promise >= CostlyWin, findings[2].Holds, "some hero survives in %v", s.Order)
		seen[promise] = true
	}
	assert.Len(t, seen, 4, "every kind of promise was tried")
}

func TestNoMovePromisesTheActorMoreThanABestOne(t *testing.T) {
	t.Parallel()
	for _, first := range []rules.State{start(t, "EBPN", 90), start(t, "ENBP", 90), start(t, "EFPNB", 30)} {
		strategy := Synthesise(first)
		for _, s := range explore(first, FreePlay).states {
			var promises []Promise
			for _, move := range s.Moves() {
				promises = append(promises, strategy.Prospect(s.After(move)).Promise)
			}
			for _, move := range strategy.Best(s) {
				want := slices.Min(promises)
				if s.Actor.IsHero() {
					want = slices.Max(promises)
				}
				require.Equal(t, want, strategy.Prospect(s.After(move)).Promise, "%+v, then %v", s, move)
			}
		}
	}
}
