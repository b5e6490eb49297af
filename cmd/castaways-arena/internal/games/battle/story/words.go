// Package story tells the turns of a battle: in sentences, as a table and as JSON.
package story

import (
	"fmt"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/battle/rules"
)

// Count returns a number with its noun, such as "1 turn" or "2 turns".
func Count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}

// Sentences returns what was done in a turn, and then what came of it.
func Sentences(t rules.Turn) []string {
	sentences := []string{whatWasDone(t)}
	if t.Action == rules.CompleteRitual {
		return append(sentences, "Every hero dies.")
	}
	for _, c := range t.Deaths() {
		if t.Before.Ritual.CastBy(c) {
			sentences = append(sentences, fmt.Sprintf("%v dies, and the ritual is broken.", c))
		} else {
			sentences = append(sentences, fmt.Sprintf("%v dies.", c))
		}
	}
	return sentences
}

func whatWasDone(t rules.Turn) string {
	actor := t.Actor().String()
	if t.Before.Song && t.Damage() > 0 {
		actor += ", inspired,"
	}
	switch t.Action {
	case rules.Attack:
		return fmt.Sprintf("%s attacks %v for %d.", actor, t.Target, t.Damage())
	case rules.Lance:
		return fmt.Sprintf("%s lances %v for %d and bleeds %d.", actor, t.Target, t.Damage(), rules.LanceCostHP)
	case rules.Heal:
		if t.After.HP == t.Before.HP {
			return actor + " heals, but nobody is hurt."
		}
		return actor + " heals the wounded."
	case rules.Sing:
		if t.Before.Song {
			return actor + " sings on."
		}
		return actor + " starts to sing."
	case rules.Free:
		return fmt.Sprintf("%s frees %v.", actor, t.Target)
	case rules.Paralyse:
		if t.Before.Paralysed[t.Target] {
			return fmt.Sprintf("%s keeps %v paralysed.", actor, t.Target)
		}
		return fmt.Sprintf("%s paralyses %v.", actor, t.Target)
	case rules.StandStill:
		return actor + " is paralysed and cannot act."
	case rules.BeginRitual:
		return actor + " begins the ritual."
	default:
		return actor + " completes the ritual."
	}
}
