package league

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/player"
	"github.com/castaways/castaways/cmd/internal/cli"
)

// history is the plans of some journals. An update appends a plan and changes no
// older line, so a kill at any moment leaves either the old league or the new.
type history struct {
	plan   plan   // the newest
	update int    // its number
	source string // a journal that has it; "" if there is none
	shards int    // how many the league was last cut into

	// modules has what was first known of each player's, as the first release did not write them down.
	modules map[[2]string]string // by name and digest
}

// journalPlan is a header, and the journal that has it.
type journalPlan struct {
	header
	journal string
}

func readHistory(paths []string) (history, error) {
	var all []journalPlan
	for _, path := range paths {
		onHeader := func(h header) error {
			if len(all) > 0 && slices.Equal(h.Players, all[len(all)-1].Players) {
				h.Players = all[len(all)-1].Players // thousands of shards may have the same list
			}
			all = append(all, journalPlan{h, path})
			return nil
		}
		if _, err := readJournal(path, onHeader, nil); err != nil {
			return history{}, err
		}
	}
	if len(all) == 0 {
		return history{}, nil
	}
	slices.SortStableFunc(all, func(a, b journalPlan) int { return cmp.Compare(a.Update, b.Update) })

	h := history{update: all[len(all)-1].Update, modules: map[[2]string]string{}}
	for _, p := range all {
		for _, entrant := range p.Players {
			key := [2]string{entrant.Name, entrant.Digest}
			h.modules[key] = cmp.Or(h.modules[key], entrant.Modules)
		}
	}
	newest := all[slices.IndexFunc(all, func(p journalPlan) bool { return p.Update == h.update })]
	h.plan, h.source = h.withModules(newest.plan), newest.journal
	for _, p := range all {
		if difference := h.mismatch(p, all); difference != "" {
			return h, cli.Usagef("%s: not the same league as %s: %s", p.journal, h.source, difference)
		}
		if p.Update == h.update {
			h.shards = max(h.shards, p.Shard.N)
		}
	}
	return h, nil
}

// mismatch says why a plan is neither the newest nor one that led to it, or "" if it is.
func (h history) mismatch(p journalPlan, all []journalPlan) string {
	difference := h.plan.difference(h.withModules(p.plan))
	if difference == "" || p.Update == h.update || p.forbiddenChanges(h.plan) != "" {
		return difference
	}
	// It led to the newest if some folder has them both.
	for _, latest := range all {
		if latest.Update != h.update {
			continue
		}
		together := func(other journalPlan) bool { return filepath.Dir(other.journal) == filepath.Dir(latest.journal) }
		same := func(other journalPlan) bool { return together(other) && other.difference(p.plan) == "" }
		if together(p) || slices.ContainsFunc(all, same) {
			return ""
		}
	}
	return difference
}

func (h history) withModules(p plan) plan {
	p.Players = slices.Clone(p.Players)
	for i, entrant := range p.Players {
		p.Players[i].Modules = cmp.Or(entrant.Modules, h.modules[[2]string{entrant.Name, entrant.Digest}])
	}
	return p
}

// sameProgram reports whether the results of one would hold for the other.
func (s identity) sameProgram(other identity) bool {
	return s.Digest == other.Digest && (s.Modules == other.Modules || s.Modules == "" || other.Modules == "")
}

// placesOf returns where this plan has each player of an older one, or -1 for one that has changed or gone.
func (p plan) placesOf(older plan) []int {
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
		places[i] = slices.IndexFunc(p.Players, func(now identity) bool {
			_, free := unclaimed[now.Name]
			return free && before.sameProgram(now) && before.renamed(now)
		})
		if places[i] >= 0 {
			delete(unclaimed, p.Players[places[i]].Name)
		}
	}
	return places
}

func (s identity) renamed(now identity) bool {
	if s.Digest == "" || strings.HasPrefix(s.Name, "exec:") || strings.HasPrefix(now.Name, "exec:") {
		return false // the name is then part of the player
	}
	return s.ID != "" && s.ID == now.ID ||
		strings.HasSuffix("/"+s.Name, "/"+now.Name) || strings.HasSuffix("/"+now.Name, "/"+s.Name)
}

// addsModulesTo reports whether a plan has modules that the same plan, as first released, left out.
func (p plan) addsModulesTo(same plan) bool {
	for i, entrant := range p.Players {
		if entrant.Modules != "" && entrant.Modules != player.NoModules && same.Players[i].Modules == "" {
			return true
		}
	}
	return false
}
