package rules

// The field and its population.
const (
	Size     = 14 // cells along each side, numbered from 1, inside a wall
	MinTanks = 2
	MaxTanks = 7
	maxPacks = 3 // missile packs on the field at the start, and at most

	packChance = 0.05 // of a new pack in each turn that one is missing
)

// What a tank holds when new, and what changes it.
const (
	MaxHealth     = 1000
	MaxEnergy     = 1000
	startMissiles = 15

	HitDamage    = 400 // health lost to a missile with shields down
	crashDamage  = 100 // health lost to a wall, and to each other tank in a collision
	HitDrain     = 250 // energy lost to a missile with shields up
	shieldDrain  = 20  // energy a turn with shields up
	energyCharge = 250 // energy a turn on the energy charger
	packMissiles = 7   // missiles in a pack
)

// How far the sensors reach, in cells.
const (
	MaxRadarPower = Size // radar costs one energy a turn for each cell of its setting
	earshot       = 7    // along the shortest path
)

// Scores, in points.
const (
	WinningScore = 50
	hitReward    = 2
	hitPenalty   = 1
	killReward   = 3
	deathPenalty = 2
)

// Time limits, in turns.
const (
	TurnLimit      = 3000 // so that a match between timid tanks ends too
	stalemateTurns = 100  // without a shot, after which every tank respawns
)

// Variant holds the points on which the game's description and the TankSoar program disagree.
type Variant struct {
	healthCharge  int // health a turn on the health charger
	minRadarPower int

	everyHitScores     bool // a hit scores on shields too, and on top of a kill
	onlyLastBlowsKill  bool // a blow that its victim survives earns no share of a kill in the same turn
	chargersAreFragile bool // any collision is fatal on a charger, and not only being rammed there
	chargesBySeat      bool // a move that only a later seat stops still reaches its charger
	shieldsLinger      bool // at 0 energy they stay up until they are next paid for
	radarForgets       bool // its distance is 0 while it is off
	radarSeesMissiles  bool // those in flight, as well as packs
	randomSoundTies    bool // else the first of equal paths, clockwise from north
	respawnsAreHeard   bool // a tank that moved or rotated is heard where it respawns
	killDelaysRespawn  bool // the respawn of all that ends a stalemate waits for a turn without a death
}

// Standard returns the rules as the game's description states them.
func Standard() Variant {
	return Variant{healthCharge: 150, minRadarPower: 1, radarSeesMissiles: true, randomSoundTies: true}
}

// Soar returns the rules as the TankSoar program plays them, with these exceptions.
// The random draws are our own. The radar's setting starts at 1, not 0, and one out
// of range forfeits where the program clamps it. Older missiles fly in the order
// fired, and a match ends at TurnLimit.
func Soar() Variant {
	return Variant{
		healthCharge:   250,
		everyHitScores: true, onlyLastBlowsKill: true, chargersAreFragile: true, chargesBySeat: true,
		shieldsLinger: true, radarForgets: true, respawnsAreHeard: true, killDelaysRespawn: true,
	}
}
