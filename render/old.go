package render

import (
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

// Thing is the old name of Icon.
type Thing = Icon

// The old names of the icons.
const (
	Swimmer       = SwimmerIcon
	Boat          = BoatIcon
	FullBoat      = FullBoatIcon
	DamagedBoat   = DamagedBoatIcon
	Reef          = ReefIcon
	Asimov        = AsimovIcon
	Captain       = CaptainIcon
	Raft          = RaftIcon
	Iceberg       = IcebergIcon
	Current       = CurrentIcon
	Fog           = FogIcon
	Ram           = RamIcon
	SprintingBoat = SprintingBoatIcon
	AnchoredBoat  = AnchoredBoatIcon
)

// DrawThing is the old name of DrawIcon.
func DrawThing(g *grid.Grid, icon Icon, player sim.Player, options Options) {
	DrawIcon(g, icon, player, options)
}

// Phrases lists every English phrase that a picture may hold, for a [Translator].
func Phrases() []string {
	return []string{
		"UNLOAD HERE", "SLOW DOWN", "FULL", "AGROUND", "CRASH", "RAMMED", "SUNK",
		"OUT", "ANCHORED", "DROP ANCHOR", "RAISE ANCHOR", "FULL LOAD", "CAPTAIN SAVED", "EXTRA LIFE",
		"ICEBERGS", "keep clear", "CURRENT", "it carries everyone", "RAFT", "stop beside it",
		"CAPTAIN", "bring him to the Asimov", "FOG", "remember the swimmers", "THE ASIMOV SAILS", "follow her",
		"FINALE", "points count", "in", "saved", "quota", "total", "swimmer", "reef", "iceberg", "boat, 3 aboard",
	}
}
