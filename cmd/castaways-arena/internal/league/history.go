package league

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/castaways/castaways/cmd/internal/cli"
)

// history is the plans of some journals. An update appends a plan and changes no
// older line, so a kill at any moment leaves either the old league or the new.
type history struct {
	plan   plan   // the newest
	update int    // its number
	source string // a journal that has it; "" if there is none
	shards int    // how many the league was last cut into

	plans []journalPlan // all of them, from the oldest

	migration migration
	migrating bool // the plan to be played completes the migration, and so must be written down
}

// journalPlan is a header, and the journal that has it.
type journalPlan struct {
	header
	journal string
}

// readHistory is also given the plan to be played, or else the zero one.
func readHistory(paths []string, next plan) (history, error) {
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

	h := history{update: all[len(all)-1].Update, plans: all, migration: migration{players: playerVersions{}}}
	for _, p := range all {
		h.migration.learn(p.plan)
	}
	h.migrating = h.migration.learn(next)
	newest := all[slices.IndexFunc(all, func(p journalPlan) bool { return p.Update == h.update })]
	h.plan, h.source = h.migration.apply(newest.plan), newest.journal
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
	migrated := h.migration.apply(p.plan)
	difference := h.plan.difference(migrated)
	if difference == "" || p.Update == h.update || migrated.forbiddenChanges(h.plan) != "" {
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

// sameProgram reports whether the results of one would hold for the other.
func (s identity) sameProgram(other identity) bool {
	return s.Digest == other.Digest && s.Beside == other.Beside && s.Modules == other.Modules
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
	if s.Digest == "" || s.isCommand() || now.isCommand() {
		return false // the name is then part of the player
	}
	return s.ID != "" && s.ID == now.ID ||
		strings.HasSuffix("/"+s.Name, "/"+now.Name) || strings.HasSuffix("/"+now.Name, "/"+s.Name)
}
