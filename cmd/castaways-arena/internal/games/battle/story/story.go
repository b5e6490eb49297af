package story

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/battle/rules"
	"github.com/castaways/castaways/cmd/internal/table"
)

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
	cast := s[0].Before.Order.Creatures()
	headings := []string{">  turn"}
	for _, c := range cast {
		headings = append(headings, ">"+c.Letter()+" ")
	}
	rows := table.New(append(headings, "")...)
	for i, turn := range s {
		cells := []any{i + 1}
		for _, c := range cast {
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
