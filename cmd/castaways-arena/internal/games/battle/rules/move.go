package rules

// Action is a way to spend a turn.
type Action uint8

// The first six are chosen; the last three are forced.
const (
	Attack         Action = iota // anyone, on a living foe
	Lance                        // the necromancer, on a living enemy
	Heal                         // the priest
	Sing                         // the bard
	Free                         // any hero, on a paralysed one
	Paralyse                     // an enemy, on a living hero
	StandStill                   // a paralysed hero
	BeginRitual                  // the first enemy to move
	CompleteRitual               // its caster, when the time has come
)

func (a Action) String() string {
	return [...]string{
		"attack", "lance", "heal", "sing", "free", "paralyse", "stand_still", "begin_ritual", "complete_ritual",
	}[a]
}

// HasTarget reports whether the action is aimed at one creature.
func (a Action) HasTarget() bool { return a == Attack || a == Lance || a == Free || a == Paralyse }

// Move is an action and, if it has one, its target.
type Move struct {
	Action Action
	Target Creature
}

// Moves returns all that the actor may do, which is nothing only when the
// battle is over.
func (s *State) Moves() []Move { return s.AppendMoves(nil) }

// AppendMoves is Moves for a caller with a buffer.
func (s *State) AppendMoves(moves []Move) []Move {
	switch {
	case s.Over():
		return moves
	case s.Actor.IsHero():
		return s.appendHeroMoves(moves)
	default:
		return s.appendEnemyMoves(moves)
	}
}

func (s *State) appendHeroMoves(moves []Move) []Move {
	if s.Paralysed[s.Actor] {
		return append(moves, Move{Action: StandStill})
	}
	moves = s.appendStrikes(moves, Attack)
	switch s.Actor {
	case Priest:
		moves = append(moves, Move{Action: Heal})
	case Bard:
		moves = append(moves, Move{Action: Sing})
	case Necromancer:
		moves = s.appendStrikes(moves, Lance)
	}
	for _, hero := range Heroes() {
		if s.Paralysed[hero] {
			moves = append(moves, Move{Free, hero})
		}
	}
	return moves
}

func (s *State) appendStrikes(moves []Move, strike Action) []Move {
	for _, enemy := range Enemies() {
		if s.Alive(enemy) {
			moves = append(moves, Move{strike, enemy})
		}
	}
	return moves
}

func (s *State) appendEnemyMoves(moves []Move) []Move {
	if !s.Ritual.Begun {
		return append(moves, Move{Action: BeginRitual})
	}
	if s.Ritual.CastBy(s.Actor) && s.Ritual.TurnsLeft == 1 {
		return append(moves, Move{Action: CompleteRitual})
	}
	for _, hero := range Heroes() {
		if s.Alive(hero) {
			moves = append(moves, Move{Attack, hero}, Move{Paralyse, hero})
		}
	}
	return moves
}
