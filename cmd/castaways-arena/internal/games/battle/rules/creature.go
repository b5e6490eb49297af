package rules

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
