// Package story tells the turns of a battle: in sentences, as a table and as JSON.
package story

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/battle/rules"
	"github.com/castaways/castaways/render/grid"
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

// Story is the turns of a battle, from its first.
type Story []rules.Turn

// Legend explains the table of String.
const Legend = "P priest, B bard, N necromancer, E and F enemies. A table gives health after\n" +
	"each turn: * is paralysed, - is dead."

// String returns a table with everyone's health and the words for each turn.
func (s Story) String() string {
	if len(s) == 0 {
		return ""
	}
	creatures := s[0].Before.Order.Creatures()
	headings := []string{">  turn"}
	for _, c := range creatures {
		headings = append(headings, ">"+c.Letter()+" ")
	}
	rows := grid.NewTable(append(headings, "")...)
	for i, turn := range s {
		cells := []any{i + 1}
		for _, c := range creatures {
			cells = append(cells, health(turn.After, c))
		}
		for _, sentence := range Sentences(turn) {
			rows.Add(append(cells, sentence)...)
			cells = slices.Repeat([]any{""}, len(cells))
		}
	}
	return rows.String()
}

// health ends in a column for the mark of paralysis.
func health(s rules.State, c rules.Creature) string {
	switch {
	case !s.Alive(c):
		return "- "
	case s.Paralysed[c]:
		return fmt.Sprintf("%d*", s.HP[c])
	default:
		return fmt.Sprintf("%d ", s.HP[c])
	}
}

// entry is one turn in JSON. Creatures go by their letters, and the fields
// from HP on are the state after the turn.
type entry struct {
	Turn            int                 `json:"turn"`
	Text            string              `json:"text"`
	Actor           string              `json:"actor"`
	Action          string              `json:"action"`
	Target          string              `json:"target,omitempty"`
	Damage          rules.HP            `json:"damage"`
	Deaths          []string            `json:"deaths"`
	HP              map[string]rules.HP `json:"hp"`
	Paralysed       []string            `json:"paralysed"`
	Song            bool                `json:"song"`
	RitualTurnsLeft uint8               `json:"ritual_turns_left"`
}

// MarshalJSON writes a list with an entry for each turn.
func (s Story) MarshalJSON() ([]byte, error) {
	entries := make([]entry, len(s))
	for i, turn := range s {
		entries[i] = newEntry(i+1, turn)
	}
	return json.Marshal(entries)
}

func newEntry(number int, t rules.Turn) entry {
	e := entry{
		Turn: number, Text: strings.Join(Sentences(t), " "),
		Actor: t.Actor().Letter(), Action: t.Action.String(), Damage: t.Damage(),
		Deaths: []string{}, HP: map[string]rules.HP{}, Paralysed: []string{},
		Song: t.After.Song, RitualTurnsLeft: t.After.Ritual.TurnsLeft,
	}
	if t.Action.HasTarget() {
		e.Target = t.Target.Letter()
	}
	for _, c := range t.Deaths() {
		e.Deaths = append(e.Deaths, c.Letter())
	}
	for _, c := range t.After.Order.Creatures() {
		e.HP[c.Letter()] = t.After.HP[c]
		if t.After.Paralysed[c] {
			e.Paralysed = append(e.Paralysed, c.Letter())
		}
	}
	return e
}
