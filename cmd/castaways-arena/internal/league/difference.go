package league

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/castaways/castaways/cmd/internal/cli"
)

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
	compare("--sandbox", p.Sandbox, other.Sandbox)
	return found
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
