package league

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/castaways/castaways/cmd/internal/console"
)

// history is the plans of some journals. An update appends a plan and changes no
// older line, so a kill at any moment leaves either the old league or the new.
type history struct {
	plan   Plan   // the newest
	update int    // its number
	source string // a journal that has it; "" if there is none
	shards int    // how many the league was last cut into

	// modules has what was first known of each player's, as the first release did not write them down.
	modules map[[2]string]string // by name and digest
}

// planIn is a header, and the journal that has it.
type planIn struct {
	header
	journal string
}

func readHistory(paths []string) (history, error) {
	var all []planIn
	for _, path := range paths {
		onHeader := func(h header) error {
			if len(all) > 0 && slices.Equal(h.Players, all[len(all)-1].Players) {
				h.Players = all[len(all)-1].Players // thousands of shards may have the same list
			}
			all = append(all, planIn{h, path})
			return nil
		}
		if _, err := readJournal(path, onHeader, nil); err != nil {
			return history{}, err
		}
	}
	if len(all) == 0 {
		return history{}, nil
	}
	slices.SortStableFunc(all, func(a, b planIn) int { return cmp.Compare(a.Update, b.Update) })

	h := history{update: all[len(all)-1].Update, modules: map[[2]string]string{}}
	for _, p := range all {
		for _, entrant := range p.Players {
			key := [2]string{entrant.Name, entrant.Digest}
			h.modules[key] = cmp.Or(h.modules[key], entrant.Modules)
		}
	}
	newest := all[slices.IndexFunc(all, func(p planIn) bool { return p.Update == h.update })]
	h.plan, h.source = h.withModules(newest.Plan), newest.journal
	for _, p := range all {
		if difference := h.mismatch(p, all); difference != "" {
			return h, console.Usagef("%s: not the same league as %s: %s", p.journal, h.source, difference)
		}
		if p.Update == h.update {
			h.shards = max(h.shards, p.Shard.N)
		}
	}
	return h, nil
}

// mismatch says why a plan is neither the newest nor one that led to it, or "" if it is.
func (h history) mismatch(p planIn, all []planIn) string {
	difference := h.plan.difference(h.withModules(p.Plan))
	if difference == "" || p.Update == h.update || p.forbidden(h.plan) != "" {
		return difference
	}
	// It led to the newest if some folder has them both.
	for _, latest := range all {
		if latest.Update != h.update {
			continue
		}
		together := func(other planIn) bool { return filepath.Dir(other.journal) == filepath.Dir(latest.journal) }
		same := func(other planIn) bool { return together(other) && other.difference(p.Plan) == "" }
		if together(p) || slices.ContainsFunc(all, same) {
			return ""
		}
	}
	return difference
}

func (h history) withModules(p Plan) Plan {
	p.Players = slices.Clone(p.Players)
	for i, entrant := range p.Players {
		p.Players[i].Modules = cmp.Or(entrant.Modules, h.modules[[2]string{entrant.Name, entrant.Digest}])
	}
	return p
}

// sameProgram reports whether the results of one would hold for the other.
func (s Signed) sameProgram(other Signed) bool {
	return s.Digest == other.Digest && (s.Modules == other.Modules || s.Modules == "" || other.Modules == "")
}

// placesOf returns where this plan has each player of an older one, or -1 for one that has changed or gone.
func (p Plan) placesOf(older Plan) []int {
	unclaimed := map[string]int{}
	for place, entrant := range p.Players {
		unclaimed[entrant.Name] = place
	}
	places := slices.Repeat([]int{-1}, len(older.Players))
	for i, before := range older.Players {
		if place, ok := unclaimed[before.Name]; ok && before.sameProgram(p.Players[place]) {
			places[i] = place
			delete(unclaimed, before.Name)
		}
	}
	// A newcomer can change the others' names: player.py becomes ana/player.py.
	for i, before := range older.Players {
		if places[i] >= 0 {
			continue
		}
		places[i] = slices.IndexFunc(p.Players, func(now Signed) bool {
			_, free := unclaimed[now.Name]
			return free && before.sameProgram(now) && before.renamed(now)
		})
		if places[i] >= 0 {
			delete(unclaimed, p.Players[places[i]].Name)
		}
	}
	return places
}

func (s Signed) renamed(now Signed) bool {
	if s.Digest == "" || strings.HasPrefix(s.Name, "exec:") || strings.HasPrefix(now.Name, "exec:") {
		return false // the name is then part of the player
	}
	return s.ID != "" && s.ID == now.ID ||
		strings.HasSuffix("/"+s.Name, "/"+now.Name) || strings.HasSuffix("/"+now.Name, "/"+s.Name)
}

// difference says how another plan departs from this one, or "" if it does not.
func (p Plan) difference(other Plan) string {
	found := changes("player", p.Players, other.Players)
	if p.Seeds < other.Seeds {
		found = append(found, fmt.Sprintf("--seeds was %d and is %d", p.Seeds, other.Seeds))
	}
	return inBrief(append(found, p.settingChanges(other)...))
}

// forbidden is the part of the difference that no update admits.
func (p Plan) forbidden(other Plan) string { return inBrief(p.settingChanges(other)) }

func (p Plan) settingChanges(other Plan) (found []string) {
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
	compare("--seeds", p.Seeds, min(p.Seeds, other.Seeds))
	compare("--start-limit", p.StartLimit, other.StartLimit)
	compare("--move-limit", p.MoveLimit, other.MoveLimit)
	compare("--source-limit", p.SourceKB, other.SourceKB)
	compare("--memory-limit", p.MemoryMB, other.MemoryMB)
	compare("--sandbox", p.Sandbox, other.Sandbox)
	return found
}

func inBrief(found []string) string {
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
	note := func(s Signed, change string) { found = append(found, fmt.Sprintf("%s %q %s", kind, s.Name, change)) }
	find := func(list []Signed, s Signed) int {
		return slices.IndexFunc(list, func(other Signed) bool { return other.Name == s.Name })
	}
	for _, s := range is {
		switch at := find(was, s); {
		case at < 0:
			note(s, "is new")
		case was[at].Digest != s.Digest || was[at].ID != s.ID:
			note(s, "has changed")
		case !was[at].sameProgram(s):
			note(s, "has changed, in a module that it loads")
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
	if found == nil && !slices.EqualFunc(was, is, func(a, b Signed) bool { return a.Name == b.Name }) {
		return []string{fmt.Sprintf("the %ss are in another order", kind)}
	}
	return found
}
