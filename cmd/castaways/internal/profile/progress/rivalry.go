package progress

import (
	"slices"
	"strings"

	"github.com/castaways/castaways/sim/bots"
)

// keptRivalries is how many pairs are remembered. The pair that met longest ago goes first.
const keptRivalries = 500

// Rower is one side of a Rivalry, in a form that no language changes. One field is set.
type Rower struct {
	Name   string     `json:"name,omitempty"`   // a person
	Player int        `json:"player,omitempty"` // a person without a name: 1 to 4
	Rival  bots.Level `json:"rival,omitempty"`
}

// Is reports whether two rowers are the same. Letter case makes no new person.
func (r Rower) Is(other Rower) bool {
	return strings.EqualFold(r.Name, other.Name) && r.Player == other.Player && r.Rival == other.Rival
}

// Rivalry is how two rowers have fared against each other.
type Rivalry struct {
	Rowers [2]Rower `json:"rowers"`
	Wins   [2]int   `json:"wins"`
	Draws  int      `json:"draws"`
}

// Rounds returns how often the two have met.
func (r Rivalry) Rounds() int { return r.Wins[0] + r.Wins[1] + r.Draws }

func (r Rivalry) swapped() Rivalry {
	return Rivalry{[2]Rower{r.Rowers[1], r.Rowers[0]}, [2]int{r.Wins[1], r.Wins[0]}, r.Draws}
}

func (r Rivalry) isOf(first, second Rower) bool {
	return r.Rowers[0].Is(first) && r.Rowers[1].Is(second)
}

// Rivalry returns the record of two rowers, in the order given.
func (p *Progress) Rivalry(first, second Rower) Rivalry {
	for _, rivalry := range p.HeadToHead {
		if rivalry.isOf(first, second) {
			return rivalry
		} else if rivalry.isOf(second, first) {
			return rivalry.swapped()
		}
	}
	return Rivalry{Rowers: [2]Rower{first, second}}
}

// AddMeeting notes a round, and returns the record since. The lead is above zero if
// the first rower did better, below zero if the second did, and zero in a draw.
func (p *Progress) AddMeeting(first, second Rower, lead int) Rivalry {
	rivalry := p.Rivalry(first, second)
	switch {
	case lead > 0:
		rivalry.Wins[0]++
	case lead < 0:
		rivalry.Wins[1]++
	default:
		rivalry.Draws++
	}
	others := slices.DeleteFunc(p.HeadToHead, func(r Rivalry) bool {
		return r.isOf(first, second) || r.isOf(second, first)
	})
	p.HeadToHead = append([]Rivalry{rivalry}, others[:min(len(others), keptRivalries-1)]...)
	return rivalry
}
