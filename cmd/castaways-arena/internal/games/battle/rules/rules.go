// Package rules is the winnable battle itself: a priest, a bard and a
// necromancer against one or two enemies, one of whom starts a deadly ritual.
//
// A State is a small comparable value, and State.After is the only way from
// one to the next. docs/battle/rules.qnt states the same rules in Quint, and
// the tests of package crosscheck keep the two in step.
package rules

// HP is an amount of health, in health points.
type HP uint8

// The numbers of the battle.
const (
	HeroHP      HP = 20 // what a hero starts with, and can be healed to
	EnemyHP     HP = 90 // what an enemy starts with, unless told otherwise
	AttackHP    HP = 10 // taken by a plain attack, from either side
	LanceHP     HP = 20 // taken by the blood lance
	LanceCostHP HP = 10 // paid by the necromancer for the lance
	HealHP      HP = 10 // given back to every living hero

	SongFactor  = 3  // multiplies the first attack after the song starts
	RitualTurns = 3  // turns of its caster that a ritual takes, after the one that starts it
	DieSides    = 20 // of the die that is rolled for initiative
)

// The battles that can be set up.
const (
	MaxEnemies    = 2
	MinEnemyHP HP = 10
	MaxEnemyHP HP = 200
)

// Creature is one of those who fight.
type Creature uint8

// The heroes, then the enemies. EnemyF comes only to a battle with two.
const (
	Priest Creature = iota
	Bard
	Necromancer
	EnemyE
	EnemyF
)

const (
	heroCount    = 3
	maxCreatures = heroCount + MaxEnemies
	letters      = "PBNEF"
)

// Heroes returns the three heroes.
func Heroes() [heroCount]Creature { return [...]Creature{Priest, Bard, Necromancer} }

// Enemies returns both enemies. One who is not in a battle is never alive in it.
func Enemies() [MaxEnemies]Creature { return [...]Creature{EnemyE, EnemyF} }

// IsHero reports which side c is on.
func (c Creature) IsHero() bool { return c < heroCount }

// Letter returns what stands for c in an order such as EPNB.
func (c Creature) Letter() string { return letters[c : c+1] }

func (c Creature) String() string {
	return [...]string{"Priest", "Bard", "Necromancer", "Enemy E", "Enemy F"}[c]
}
