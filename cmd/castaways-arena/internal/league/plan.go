// Package league runs a championship, in which every pair of players meets on
// every map and seed from both seats, and works out its standings.
//
// A Plan numbers the matches. Run plays those that no journal has yet, in any
// order and on any number of machines. Standings come from journals alone.
package league

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/player"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/referee"
	"github.com/castaways/castaways/cmd/internal/console"
)

// Limits on the size of a league.
const (
	MaxPlayers = 1000
	MaxMatches = 10_000_000
)

// Plan is all that decides a league's results. Journals add up only if their
// plans are the same.
type Plan struct {
	Game       string            `json:"game"`
	Players    []Signed          `json:"players"` // by name, whatever order they were given in
	Maps       []Signed          `json:"maps"`
	Options    map[string]string `json:"options"`
	FirstSeed  uint64            `json:"first_seed"`
	Seeds      int               `json:"seeds"`
	StartLimit string            `json:"start_limit"`
	MoveLimit  string            `json:"move_limit"`
	SourceKB   int               `json:"source_limit_kb"`
	MemoryMB   int               `json:"memory_limit_mb"`
	Sandbox    bool              `json:"sandbox"`
}

// Signed is a player or a map, with the digest of its file unless it is built in.
type Signed struct {
	Name   string `json:"name"`
	Digest string `json:"sha256,omitempty"`
}

func newPlan(contest *referee.Contest, firstSeed uint64, seeds int) (Plan, error) {
	limits := contest.Limits
	p := Plan{
		Game: contest.Game.Name, Options: contest.Options, FirstSeed: firstSeed, Seeds: seeds,
		StartLimit: limits.Start.String(), MoveLimit: limits.Move.String(),
		SourceKB: limits.SourceKB, MemoryMB: limits.MemoryMB, Sandbox: contest.Sandbox,
	}
	for i, entrant := range contest.Players {
		p.Players = append(p.Players, Signed{entrant.Name, contest.Programs()[i].Digest})
	}
	slices.SortFunc(p.Players, func(a, b Signed) int { return strings.Compare(a.Name, b.Name) })
	for _, name := range contest.Maps {
		signed := Signed{Name: name}
		if !slices.Contains(contest.Game.Maps, name) {
			signed = Signed{strings.ToValidUTF8(filepath.Base(name), "?"), player.Digest(name)}
		}
		p.Maps = append(p.Maps, signed)
	}
	return p, p.validate()
}

func (p Plan) validate() error {
	switch n := len(p.Players); {
	case n < 2 || n > MaxPlayers:
		return fmt.Errorf("a league takes 2 to %d players, not %d", MaxPlayers, n)
	case len(p.Maps) == 0 || p.Seeds < 1:
		return fmt.Errorf("a league needs a map and a seed, but has %d and %d", len(p.Maps), p.Seeds)
	case p.Seeds > MaxMatches/(n*(n-1))/len(p.Maps):
		return fmt.Errorf("%d players on %d maps with %d seeds make more than the limit of %d matches", n, len(p.Maps), p.Seeds, MaxMatches)
	case p.FirstSeed > console.MaxSeed-uint64(p.Seeds-1):
		return fmt.Errorf("%d seeds from %d go past the largest, %d", p.Seeds, p.FirstSeed, uint64(console.MaxSeed))
	}
	for i, entrant := range p.Players[1:] {
		if entrant == p.Players[i] {
			return fmt.Errorf("player %q is named twice", entrant.Name)
		}
	}
	for i, m := range p.Maps {
		if slices.Contains(p.Maps[:i], m) {
			return fmt.Errorf("map %q is named twice", m.Name)
		}
	}
	return nil
}

func (p Plan) pairs() int   { return len(p.Players) * (len(p.Players) - 1) / 2 }
func (p Plan) matches() int { return 2 * p.pairs() * len(p.Maps) * p.Seeds }

// fixture is one match of the plan.
type fixture struct {
	players [2]int // by seat
	mapAt   int
	seed    uint64
}

// fixture returns a match by its number, from 1. An odd match and the next are
// the same but for the seats. The seed changes slowest, so a league cut short
// is still nearly fair.
func (p Plan) fixture(match int) fixture {
	meeting := (match - 1) / 2
	pair, round := meeting%p.pairs(), meeting/p.pairs()

	first := 0
	for later := len(p.Players) - 1; pair >= later; later-- {
		first, pair = first+1, pair-later
	}
	f := fixture{[2]int{first, first + 1 + pair}, round % len(p.Maps), p.FirstSeed + uint64(round/len(p.Maps))}
	if match%2 == 0 {
		slices.Reverse(f.players[:])
	}
	return f
}

// difference says how another plan departs from this one, or "" if it does not.
func (p Plan) difference(other Plan) string {
	var found []string
	compare := func(what string, was, is any) {
		if was != is {
			found = append(found, fmt.Sprintf("%s was %v and is %v", what, was, is))
		}
	}
	compare("the game", p.Game, other.Game)
	found = append(found, changes("player", p.Players, other.Players)...)
	found = append(found, changes("map", p.Maps, other.Maps)...)
	for _, name := range slices.Sorted(maps.Keys(p.Options)) {
		compare("--"+name, p.Options[name], other.Options[name])
	}
	compare("--seed", p.FirstSeed, other.FirstSeed)
	compare("--seeds", p.Seeds, other.Seeds)
	compare("--start-limit", p.StartLimit, other.StartLimit)
	compare("--move-limit", p.MoveLimit, other.MoveLimit)
	compare("--source-limit", p.SourceKB, other.SourceKB)
	compare("--memory-limit", p.MemoryMB, other.MemoryMB)
	compare("--sandbox", p.Sandbox, other.Sandbox)

	const mostShown = 5
	if len(found) > mostShown {
		found = append(found[:mostShown], fmt.Sprintf("and %d more", len(found)-mostShown))
	}
	return strings.Join(found, "; ")
}

func changes(kind string, was, is []Signed) (found []string) {
	if slices.Equal(was, is) {
		return nil
	}
	has := func(list []Signed, name string) bool {
		return slices.ContainsFunc(list, func(s Signed) bool { return s.Name == name })
	}
	for _, s := range is {
		if !has(was, s.Name) {
			found = append(found, fmt.Sprintf("%s %q is new", kind, s.Name))
		} else if !slices.Contains(was, s) {
			found = append(found, fmt.Sprintf("%s %q has changed", kind, s.Name))
		}
	}
	for _, s := range was {
		if !has(is, s.Name) {
			found = append(found, fmt.Sprintf("%s %q is gone", kind, s.Name))
		}
	}
	if found == nil {
		return []string{fmt.Sprintf("the %ss are in another order", kind)}
	}
	return found
}
