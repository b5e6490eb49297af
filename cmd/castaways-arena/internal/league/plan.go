// Package league runs a championship, in which every pair of players meets on
// every map and seed from both seats, and works out its standings.
//
// A Plan numbers the matches. Run plays those that no journal has yet, in any
// order and on any number of machines. Standings come from journals alone.
package league

import (
	"errors"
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
// plans are the same, or one is an update of the other.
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

	Modules   string `json:"modules,omitempty"` // the digest of those that the file loads
	ID        string `json:"id,omitempty"`
	Reference bool   `json:"reference,omitempty"`
}

func (s Signed) isReference() bool { return s.Reference }

func newPlan(contest *referee.Contest, firstSeed uint64, seeds int) (Plan, error) {
	limits := contest.Limits
	p := Plan{
		Game: contest.Game.Name, Options: signedOptions(contest), FirstSeed: firstSeed, Seeds: seeds,
		StartLimit: limits.Start.String(), MoveLimit: limits.Move.String(),
		SourceKB: limits.SourceKB, MemoryMB: limits.MemoryMB, Sandbox: contest.Sandbox,
	}
	for i, entrant := range contest.Players {
		program := contest.Programs()[i]
		id := strings.ToValidUTF8(entrant.ID, "?")
		p.Players = append(p.Players, Signed{entrant.Name, program.Digest, program.Modules, id, entrant.Reference})
	}
	slices.SortFunc(p.Players, func(a, b Signed) int { return strings.Compare(a.Name, b.Name) })
	for _, name := range contest.Maps {
		signed := Signed{Name: name}
		if !slices.Contains(contest.Game.Maps, name) {
			signed = Signed{Name: strings.ToValidUTF8(filepath.Base(name), "?"), Digest: player.Digest(name)}
		}
		p.Maps = append(p.Maps, signed)
	}
	return p, p.validate()
}

// signedOptions stands a file's name and digest in for its path, as for a map.
func signedOptions(contest *referee.Contest) map[string]string {
	options := maps.Clone(contest.Options)
	for _, option := range contest.Game.Options {
		if value, given := options[option.Name]; given && option.File && !slices.Contains(option.Choices, value) {
			name := strings.ToValidUTF8(filepath.Base(value), "?")
			options[option.Name] = fmt.Sprintf("%s (sha256 %.16s)", name, player.Digest(value))
		}
	}
	return options
}

func (p Plan) validate() error {
	switch n := len(p.Players); {
	case n < 2 || n > MaxPlayers:
		return fmt.Errorf("a league takes 2 to %d players, not %d", MaxPlayers, n)
	case !slices.ContainsFunc(p.Players, func(s Signed) bool { return !s.Reference }):
		return errors.New("a league needs a player that is not a reference")
	case len(p.Maps) == 0 || p.Seeds < 1:
		return fmt.Errorf("a league needs a map and a seed, but has %d and %d", len(p.Maps), p.Seeds)
	case p.Seeds > MaxMatches/(n*(n-1))/len(p.Maps):
		return fmt.Errorf("%d players on %d maps with %d seeds make more than the limit of %d matches",
			n, len(p.Maps), p.Seeds, MaxMatches)
	case p.FirstSeed > console.MaxSeed-uint64(p.Seeds-1):
		return fmt.Errorf("%d seeds from %d go past the largest, %d", p.Seeds, p.FirstSeed, uint64(console.MaxSeed))
	}
	for i, entrant := range p.Players[1:] {
		if entrant.Name == p.Players[i].Name {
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

// number is the inverse of fixture.
func (p Plan) number(f fixture) int {
	first, second := min(f.players[0], f.players[1]), max(f.players[0], f.players[1])
	pairsBefore := first * (2*len(p.Players) - first - 1) / 2 // those with an earlier player
	round := int(f.seed-p.FirstSeed)*len(p.Maps) + f.mapAt
	match := 2*(round*p.pairs()+pairsBefore+second-first-1) + 1
	if f.players[0] > f.players[1] {
		match++
	}
	return match
}

// tellsOfModules reports whether a plan has modules that the same plan, as first released, left out.
func (p Plan) tellsOfModules(same Plan) bool {
	for i, entrant := range p.Players {
		if entrant.Modules != "" && entrant.Modules != player.NoModules && same.Players[i].Modules == "" {
			return true
		}
	}
	return false
}
