package rules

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
