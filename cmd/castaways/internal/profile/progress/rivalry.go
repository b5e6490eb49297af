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

	OffLadder [2]int `json:"off_ladder,omitzero"` // of the Wins, those that the ladder does not count
}

// Rounds returns how often the two have met.
func (r Rivalry) Rounds() int { return r.Wins[0] + r.Wins[1] + r.Draws }

// LadderWins returns the wins that the ladder counts.
func (r Rivalry) LadderWins() [2]int {
	return [2]int{r.Wins[0] - r.OffLadder[0], r.Wins[1] - r.OffLadder[1]}
}

func (r Rivalry) swapped() Rivalry {
	slices.Reverse(r.Players[:])
	slices.Reverse(r.Wins[:])
	slices.Reverse(r.OffLadder[:])
	return r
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
// Fair says whether the ladder counts the win.
func (p *Progress) AddMeeting(first, second Player, lead int, fair bool) Rivalry {
	rivalry := p.Rivalry(first, second)
	better := 0
	if lead < 0 {
		better = 1
	}
	if lead == 0 {
		rivalry.Draws++
	} else if rivalry.Wins[better]++; !fair {
		rivalry.OffLadder[better]++
	}
	others := slices.DeleteFunc(p.HeadToHead, func(r Rivalry) bool {
		return r.isOf(first, second) || r.isOf(second, first)
	})
	p.HeadToHead = append([]Rivalry{rivalry}, others[:min(len(others), keptRivalries-1)]...)
	return rivalry
}
