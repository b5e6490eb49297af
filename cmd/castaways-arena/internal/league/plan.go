// Package league runs a championship, in which every pair of players meets on
// every map and seed from both seats, and works out its standings.
//
// A plan numbers the matches. Run plays those that no journal has yet, in any
// order and on any number of machines. Standings come from journals alone.
package league

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/player"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/referee"
	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/jobs"
)

// Limits on the size of a league.
const (
	MaxPlayers = 1000
	MaxMatches = 10_000_000
)

// An edition is the rules by which matches are played and scored. A release that
// changes any result needs a new one, so that its matches are not mixed with others.
const (
	firstEdition  = 1 // staying to the end is finishing
	newestEdition = 2
)

// plan is all that decides a league's results. Journals add up only if their
// plans are the same, or one is an update of the other.
type plan struct {
	Game       string            `json:"game"`
	Edition    int               `json:"edition"`
	Players    []identity        `json:"players"` // by name, whatever order they were given in
	Maps       []identity        `json:"maps"`
	Options    map[string]string `json:"options"`
	FirstSeed  uint64            `json:"first_seed"`
	Seeds      int               `json:"seeds"`
	StartLimit string            `json:"start_limit"`
	MoveLimit  string            `json:"move_limit"`
	BuildLimit string            `json:"build_limit"` // "" in older journals: see migration
	SourceKB   int               `json:"source_limit_kb"`
	MemoryMB   int               `json:"memory_limit_mb"`
	Sandbox    bool              `json:"sandbox"`
}

// identity tells a player or a map from any other: by its name and, unless it is built in, its digest.
type identity struct {
	Name   string `json:"name"`
	Digest string `json:"sha256,omitempty"`

	Beside    string `json:"beside,omitempty"`  // the digest of the files that a lone file or a command gets as well
	Modules   string `json:"modules,omitempty"` // only in older journals: see migration
	ID        string `json:"id,omitempty"`
	Student   bool   `json:"student,omitempty"`
	Members   string `json:"members,omitempty"` // the ids of a group's, between spaces
	Reference bool   `json:"reference,omitempty"`
}

// isCommand reports whether the name is the shell command that plays.
func (s identity) isCommand() bool { return strings.HasPrefix(s.Name, player.ExecPrefix) }

func newPlan(contest *referee.Contest, firstSeed uint64, seeds int) (plan, error) {
	limits := contest.Limits
	p := plan{
		Game: contest.Game.Name, Options: optionsWithDigests(contest), FirstSeed: firstSeed, Seeds: seeds,
		StartLimit: limits.Start.String(), MoveLimit: limits.Move.String(), BuildLimit: limits.Build.String(),
		Edition:  newestEdition,
		SourceKB: limits.SourceKB, MemoryMB: limits.MemoryMB, Sandbox: contest.Sandbox,
	}
	for i, entrant := range contest.Players {
		program := contest.Programs()[i]
		p.Players = append(p.Players, identity{
			Name: entrant.Name, Digest: program.Digest, Beside: program.Beside,
			ID: strings.ToValidUTF8(entrant.ID, "?"), Reference: entrant.Reference,
			Student: entrant.Student || entrant.ID != "", Members: strings.Join(entrant.Members, " "),
		})
	}
	slices.SortFunc(p.Players, func(a, b identity) int { return strings.Compare(a.Name, b.Name) })
	for _, name := range contest.Maps {
		if slices.Contains(contest.Game.Maps, name) {
			p.Maps = append(p.Maps, identity{Name: name})
		} else {
			p.Maps = append(p.Maps, identifyFile(name))
		}
	}
	return p, p.validate()
}

// identifyFile leaves out the folder, which may differ from one machine to the next.
func identifyFile(path string) identity {
	return identity{Name: strings.ToValidUTF8(filepath.Base(path), "?"), Digest: player.Digest(path)}
}

// optionsWithDigests stands a file's name and digest in for its path, as for a map.
func optionsWithDigests(contest *referee.Contest) map[string]string {
	options := maps.Clone(contest.Options)
	for _, option := range contest.Game.Options {
		if value, given := options[option.Name]; given && option.File && !slices.Contains(option.Choices, value) {
			file := identifyFile(value)
			options[option.Name] = fmt.Sprintf("%s (sha256 %.16s)", file.Name, file.Digest)
		}
	}
	return options
}

func (p plan) validate() error {
	switch n := len(p.Players); {
	case n < 2 || n > MaxPlayers:
		return fmt.Errorf("a league takes 2 to %d players, not %d", MaxPlayers, n)
	case !slices.ContainsFunc(p.Players, func(s identity) bool { return !s.Reference }):
		return errors.New("a league needs a player that is not a reference")
	case len(p.Maps) == 0 || p.Seeds < 1:
		return fmt.Errorf("a league needs a map and a seed, but has %d and %d", len(p.Maps), p.Seeds)
	case p.Seeds > MaxMatches/(n*(n-1))/len(p.Maps):
		return fmt.Errorf("%d players on %d maps with %d seeds make more than the limit of %d matches",
			n, len(p.Maps), p.Seeds, MaxMatches)
	case p.FirstSeed > cli.MaxSeed-uint64(p.Seeds-1):
		return fmt.Errorf("%d seeds from %d go past the largest, %d", p.Seeds, p.FirstSeed, uint64(cli.MaxSeed))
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

func (p plan) pairs() int   { return len(p.Players) * (len(p.Players) - 1) / 2 }
func (p plan) matches() int { return 2 * p.pairs() * len(p.Maps) * p.Seeds }

// fixture is one match of the plan.
type fixture struct {
	players [2]int // by seat
	mapAt   int
	seed    uint64
}

// fixture returns a match by its number, from 1. An odd match and the next are
// the same but for the seats. The seed changes slowest, so a league cut short
// is still nearly fair.
func (p plan) fixture(match int) fixture {
	meeting := (match - 1) / 2
	pair, round := meeting%p.pairs(), meeting/p.pairs()

	first := 0
	for later := len(p.Players) - 1; pair >= later; later-- {
		first, pair = first+1, pair-later
	}
	f := fixture{
		players: [2]int{first, first + 1 + pair},
		mapAt:   round % len(p.Maps),
		seed:    p.FirstSeed + uint64(round/len(p.Maps)),
	}
	if match%2 == 0 {
		slices.Reverse(f.players[:])
	}
	return f
}

// number is the inverse of fixture.
func (p plan) number(f fixture) int {
	first, second := min(f.players[0], f.players[1]), max(f.players[0], f.players[1])
	pairsBefore := first * (2*len(p.Players) - first - 1) / 2 // those with an earlier player
	round := int(f.seed-p.FirstSeed)*len(p.Maps) + f.mapAt
	match := 2*(round*p.pairs()+pairsBefore+second-first-1) + 1
	if f.players[0] > f.players[1] {
		match++
	}
	return match
}

// shardOf returns which of n shards plays a match. Both seatings of a pair go
// to one shard, so a slow machine favours no seat.
func shardOf(match, n int) jobs.Shard { return jobs.Shard{K: (match-1)/2%n + 1, N: n} }

// difference says how another plan departs from this one, or "" if it does not.
func (p plan) difference(other plan) string {
	found := changes("player", p.Players, other.Players)
	if p.Seeds < other.Seeds {
		found = append(found, fmt.Sprintf("--seeds was %d and is %d", p.Seeds, other.Seeds))
	}
	return inBrief(append(found, p.settingChanges(other)...))
}

// forbiddenChanges is the part of the difference that no update admits.
func (p plan) forbiddenChanges(other plan) string { return inBrief(p.settingChanges(other)) }

func (p plan) settingChanges(other plan) (found []string) {
	compare := func(what string, was, is any) {
		if was != is {
			found = append(found, fmt.Sprintf("%s was %v and is %v", what, was, is))
		}
	}
	compare("the game", p.Game, other.Game)
	compare("the edition of the rules, which comes with the release,", p.Edition, other.Edition)
	found = append(found, changes("map", p.Maps, other.Maps)...)
	names := slices.AppendSeq(slices.Collect(maps.Keys(p.Options)), maps.Keys(other.Options))
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		compare("--"+name, cmp.Or(p.Options[name], "not given"), cmp.Or(other.Options[name], "not given"))
	}
	compare("--seed", p.FirstSeed, other.FirstSeed)
	if other.Seeds < p.Seeds {
		compare("--seeds", p.Seeds, other.Seeds)
	}
	compare("--start-limit", p.StartLimit, other.StartLimit)
	compare("--move-limit", p.MoveLimit, other.MoveLimit)
	compare("--source-limit", p.SourceKB, other.SourceKB)
	compare("--memory-limit", p.MemoryMB, other.MemoryMB)
	compare("--build-limit", p.BuildLimit, other.BuildLimit)
	if p.hasPrograms() && other.hasPrograms() {
		compare("the sandbox", onOrOff(p.Sandbox), onOrOff(other.Sandbox))
	}
	return found
}

// hasPrograms reports whether any player is not built in.
func (p plan) hasPrograms() bool {
	return slices.ContainsFunc(p.Players, func(s identity) bool {
		return s.Digest != "" || s.isCommand()
	})
}

func (p plan) hasStudents() bool {
	return slices.ContainsFunc(p.Players, func(s identity) bool { return s.Student })
}

func onOrOff(on bool) string {
	if on {
		return "on"
	}
	return "off"
}

func inBrief(found []string) string {
	const mostShown = 5
	return strings.Join(cli.FirstFew(found, mostShown), "; ")
}

func changes(kind string, was, is []identity) (found []string) {
	if slices.Equal(was, is) {
		return nil
	}
	note := func(s identity, change string) { found = append(found, fmt.Sprintf("%s %q %s", kind, s.Name, change)) }
	find := func(list []identity, s identity) int {
		return slices.IndexFunc(list, func(other identity) bool { return other.Name == s.Name })
	}
	for _, s := range is {
		switch at := find(was, s); {
		case at < 0:
			note(s, "is new")
		case was[at].Digest != s.Digest || was[at].ID != s.ID:
			note(s, "has changed")
		case !was[at].sameProgram(s):
			note(s, "has changed, in a file beside it")
		case was[at].Members != s.Members && was[at].Members != "":
			note(s, "has other members")
		case s.Reference && !was[at].Reference:
			note(s, "is now a reference")
		case !s.Reference && was[at].Reference:
			note(s, "is no longer a reference")
		}
	}
	for _, s := range was {
		if find(is, s) < 0 {
			note(s, "is gone")
		}
	}
	if found == nil && !slices.EqualFunc(was, is, func(a, b identity) bool { return a.Name == b.Name }) {
		return []string{fmt.Sprintf("the %ss are in another order", kind)}
	}
	return found
}
