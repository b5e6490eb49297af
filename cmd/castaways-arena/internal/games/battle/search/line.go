package search

import "github.com/castaways/castaways/cmd/castaways-arena/internal/games/battle/rules"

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

// ending cannot recurse for ever, as each best move is a turn nearer to the end.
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
