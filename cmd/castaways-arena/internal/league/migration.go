package league

import (
	"cmp"
	"slices"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/player"
)

// migration lets the players of older journals be compared with today's. Those journals
// have no digest of the files beside a player, but one of the modules that it seemed to
// import, or not even that. Neither can be worked out again. So the last version of a player
// that they know is taken to be the first that was seen with its files.
type migration map[[2]string]versions // by name and digest

// versions is what all the plans of a league say of one player's other files.
type versions struct{ firstModules, lastModules, firstBeside string }

// learn takes the plans from the oldest to the newest. It reports whether this one
// is the first to give the files of a player that an older journal has.
func (m migration) learn(p plan) (completes bool) {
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
func (m migration) apply(p plan) plan {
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
