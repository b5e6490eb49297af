package rules

// State is everything that matters to the rest of a battle.
type State struct {
	Order     Order
	Actor     Creature // whose turn it is
	HP        [maxCreatures]HP
	Paralysed [maxCreatures]bool
	Song      bool // the next attack, by either side, is inspired
	Ritual    Ritual
}

// Ritual is the enemies' one ritual. The zero Ritual has not begun.
type Ritual struct {
	Begun     bool
	Caster    Creature // meaningful while TurnsLeft > 0
	TurnsLeft uint8    // of the caster, who completes it on the last; 0 when none is under way
}

// UnderWay reports whether the ritual has begun, and is neither complete nor broken.
func (r Ritual) UnderWay() bool { return r.TurnsLeft > 0 }

// CastBy reports whether the ritual is under way with c as its caster.
func (r Ritual) CastBy(c Creature) bool { return r.UnderWay() && r.Caster == c }

// Start returns a battle before its first turn.
func Start(order Order, enemyHP HP) State {
	s := State{Order: order, Actor: order.places[0]}
	for _, c := range order.Creatures() {
		s.HP[c] = enemyHP
		if c.IsHero() {
			s.HP[c] = HeroHP
		}
	}
	return s
}

// Alive reports whether c is in the battle and has health left.
func (s *State) Alive(c Creature) bool { return s.HP[c] > 0 }

// CanAct reports whether c is alive and not paralysed.
func (s *State) CanAct(c Creature) bool { return s.Alive(c) && !s.Paralysed[c] }

// HeroesDead returns how many heroes have died.
func (s *State) HeroesDead() int { return dead(s.HP[:heroCount]) }

func (s *State) enemiesDead() int { return dead(s.HP[heroCount:s.Order.size]) }

func dead(health []HP) int {
	count := 0
	for _, hp := range health {
		if hp == 0 {
			count++
		}
	}
	return count
}

// Outcome is how a battle stands.
type Outcome uint8

// A battle is over as soon as one side is dead.
const (
	Undecided Outcome = iota
	Flawless          // the enemies are dead, and no hero is
	Costly            // the enemies are dead, and so are one or two heroes
	Defeat            // the heroes are dead, and an enemy is not
	Ruin              // the last hero died of the lance that killed the last enemy
)

// Outcome returns how the battle stands.
func (s *State) Outcome() Outcome {
	fallen, enemiesLive := s.HeroesDead(), s.Alive(EnemyE) || s.Alive(EnemyF)
	switch {
	case enemiesLive && fallen < heroCount:
		return Undecided
	case enemiesLive:
		return Defeat
	case fallen == 0:
		return Flawless
	case fallen < heroCount:
		return Costly
	default:
		return Ruin
	}
}

// Over reports whether one side is dead.
func (s *State) Over() bool { return s.Outcome() != Undecided }

// Won reports whether a hero has outlived the enemies.
func (o Outcome) Won() bool { return o == Flawless || o == Costly }

func (o Outcome) String() string {
	return [...]string{"undecided", "flawless", "costly", "defeat", "ruin"}[o]
}

// MarshalText writes the outcome as its word.
func (o Outcome) MarshalText() ([]byte, error) { return []byte(o.String()), nil }

// Invariant is a claim about every state of a battle.
type Invariant struct {
	Name  string
	Holds func(*State) bool
}

// Invariants returns the three claims that the specifications make.
func Invariants() []Invariant {
	return []Invariant{
		{"the enemy does not die", func(s *State) bool { return s.enemiesDead() == 0 }},
		{"no hero dies", func(s *State) bool { return s.HeroesDead() == 0 }},
		{"some hero survives", func(s *State) bool { return s.HeroesDead() < heroCount }},
	}
}
