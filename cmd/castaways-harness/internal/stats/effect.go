package stats

import (
	"slices"
	"strings"

	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/sim"
)

// boatKeys are the starts of the keys that act only on boats and scores.
var boatKeys = []string{
	"boat.", "rescue.", "hazards.", "gale.sprint_", "gale.ram_immunity", "gale.full_load_points",
	"gale.finale_factor", "gale.raft_rate", "gale.raft_points", "gale.captain_points", "gale.lantern_range",
	"survival.lives", "survival.max_lives", "survival.points_per_life", "survival.anchor_drag", "crew.quota_rate",
}

// checkEffect refuses to sweep a key that cannot change a sea without boats.
func checkEffect(key string, sea sim.Setup) error {
	starts := func(start string) bool { return strings.HasPrefix(key, start) }
	readIn := func(mode sim.Mode) bool {
		isLength := strings.HasSuffix(key, ".duration")
		isKey := func(c sim.Constant) bool { return c.Key == key }
		return key == mode.DurationKey() || !isLength && slices.ContainsFunc(sea.Rules.ConstantsOf(mode), isKey)
	}
	switch {
	case key == "boat.radius": // it moves the reefs, which leave room for boats at their starts
		return nil
	case slices.ContainsFunc(boatKeys, starts):
		return cli.Usagef("--sweep %s would change nothing, as this sea has no boats; "+
			"'castaways-harness balance --set' tries such a key", key)
	case readIn(sea.Mode), sea.Chart != nil && starts("gale."): // a chart has happenings in any mode
		return nil
	}
	modes := sim.Modes()
	return cli.Usagef("--sweep %s would change nothing in %s; add --mode %s",
		key, sea.Mode, modes[slices.IndexFunc(modes, readIn)])
}
