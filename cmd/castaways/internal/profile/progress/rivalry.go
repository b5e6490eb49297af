package progress

import (
	"slices"
	"strings"

	"github.com/castaways/castaways/sim/bots"
)

// keptRivalries is how many pairs are remembered. The pair that met longest ago goes first.
const keptRivalries = 500

// Player is one side of a Rivalry, in a form that no language changes. One field is set.
type Player struct {
	Name   string     `json:"name,omitempty"`   // a person
	Number int        `json:"player,omitempty"` // a person without a name: 1 to 4
	Rival  bots.Level `json:"rival,omitempty"`
}

// Is reports whether two players are the same. Letter case makes no new person.
func (r Player) Is(other Player) bool {
	return strings.EqualFold(r.Name, other.Name) && r.Number == other.Number && r.Rival == other.Rival
}

// Rivalry is how two players have fared against each other.
type Rivalry struct {
	Players [2]Player `json:"rowers"`
	Wins    [2]int    `json:"wins"`
	Draws   int       `json:"draws"`
}

// Rounds returns how often the two have met.
func (r Rivalry) Rounds() int { return r.Wins[0] + r.Wins[1] + r.Draws }

func (r Rivalry) swapped() Rivalry {
	return Rivalry{[2]Player{r.Players[1], r.Players[0]}, [2]int{r.Wins[1], r.Wins[0]}, r.Draws}
}

func (r Rivalry) isOf(first, second Player) bool {
	return r.Players[0].Is(first) && r.Players[1].Is(second)
}

// Rivalry returns the record of two players, in the order given.
func (p *Progress) Rivalry(first, second Player) Rivalry {
	for _, rivalry := range p.HeadToHead {
		if rivalry.isOf(first, second) {
			return rivalry
		} else if rivalry.isOf(second, first) {
			return rivalry.swapped()
		}
	}
	return Rivalry{Players: [2]Player{first, second}}
}

// AddMeeting notes a round, and returns the record since. The lead is above zero if
// the first player did better, below zero if the second did, and zero in a draw.
func (p *Progress) AddMeeting(first, second Player, lead int) Rivalry {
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
