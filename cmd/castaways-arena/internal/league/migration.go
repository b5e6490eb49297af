package league

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/player"
	"github.com/castaways/castaways/cmd/internal/cli"
)

// upgrade fills in what a header of version 1 or 2 says by itself.
func (h *header) upgrade() {
	h.Edition, h.BuildLimit = firstEdition, ""
	if h.Game == "rescue" && len(h.Options) == 0 {
		h.Options = map[string]string{"mode": "calm"}
	}
	// It does not say who came in a download, so any folder or zip may have.
	for i, s := range h.Players {
		isLone := s.Modules != "" || s.Beside != "" || s.isCommand()
		h.Players[i].Student = s.ID != "" || s.Digest != "" && !isLone && !s.Reference
	}
	// Nobody else has everyone's files, so their digests serve as a secret.
	if h.hasStudents() {
		digest := sha256.New()
		for _, s := range h.Players {
			fmt.Fprintln(digest, s.Digest)
		}
		h.Secret = fmt.Sprintf("%.16x", digest.Sum(nil))
	}
}

// migration lets the plans of older journals be compared with today's. They have no build limit, and
// were confined only on request, so they take those settings from the first run that resumes them.
type migration struct {
	players playerVersions
	resumed plan // by that run; the zero one if there has been none
}

// learn takes the plans from the oldest to the newest. It reports whether this one says something new of the older.
func (m *migration) learn(p plan) (completes bool) {
	if completes = m.resumed.BuildLimit == "" && p.BuildLimit != ""; completes {
		m.resumed = p
	}
	return m.players.learn(p) || completes
}

func (m *migration) apply(p plan) plan {
	if p.BuildLimit == "" {
		p.BuildLimit = m.resumed.BuildLimit
		if !p.Sandbox && m.resumed.Sandbox {
			p.Sandbox, p.MemoryMB = true, m.resumed.MemoryMB
		}
	}
	return m.players.apply(p)
}

// checkMigration refuses to write down settings under which a player that ran in the older league no longer
// starts. Its forfeits would be no fault of its author's, and would stay in the journal.
func (r *run) checkMigration(ctx context.Context, past *tally) error {
	faults, err := r.startFaults(ctx)
	if err != nil {
		return err
	}
	advice := "Mend it and add --update"
	if r.plan.Sandbox && !past.plans[0].Sandbox {
		advice = "The league began without the sandbox: add --no-sandbox if you trust its players, " +
			"or mend this one and add --update"
	}
	for before, now := range r.plan.placesOf(past.plan) {
		if now >= 0 && faults[now] != nil && past.hasRun[before] {
			return cli.Usagef("%s ran under the release that began this league, but does not start now: %v\n"+
				"Nothing was played. %s", r.plan.Players[now].Name, faults[now], advice)
		}
	}
	return nil
}

// playerVersions lets the players of older journals be compared with today's. Those journals
// have no digest of the files beside a player, but one of the modules that it seemed to
// import, or not even that. Neither can be worked out again. So the last version of a player
// that they know is taken to be the first that was seen with its files.
type playerVersions map[[2]string]versions // by name and digest

// versions is what all the plans of a league say of one player's other files.
type versions struct{ firstModules, lastModules, firstBeside string }

// learn takes the plans from the oldest to the newest. It reports whether this one
// is the first to give the files of a player that an older journal has.
func (m playerVersions) learn(p plan) (completes bool) {
	for _, entrant := range p.Players {
		key := [2]string{entrant.Name, entrant.Digest}
		v, known := m[key]
		completes = completes || known && v.firstBeside == "" && entrant.Beside != ""
		m[key] = versions{
			firstModules: cmp.Or(v.firstModules, entrant.Modules),
			lastModules:  cmp.Or(entrant.Modules, v.lastModules),
			firstBeside:  cmp.Or(v.firstBeside, entrant.Beside),
		}
	}
	return completes
}

// apply returns a plan whose players are told apart by Beside alone.
func (m playerVersions) apply(p plan) plan {
	p.Players = slices.Clone(p.Players)
	for i, entrant := range p.Players {
		if entrant.Beside == "" {
			p.Players[i].Beside = m[[2]string{entrant.Name, entrant.Digest}].beside(entrant.Modules)
		}
		p.Players[i].Modules = ""
	}
	return p
}

// beside returns what stands for an older digest of modules, which may be "".
func (v versions) beside(modules string) string {
	modules = cmp.Or(modules, v.firstModules)
	hadModules := modules != "" && modules != player.NothingBeside
	lostModules := hadModules && v.firstBeside == player.NothingBeside
	if modules != v.lastModules || lostModules {
		return modules
	}
	return cmp.Or(v.firstBeside, modules)
}
