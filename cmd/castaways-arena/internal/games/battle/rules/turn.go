package rules

import "slices"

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
	for _, target := range Heroes() {
		if s.Alive(target) {
			moves = append(moves, Move{Attack, target}, Move{Paralyse, target})
		}
	}
	return moves
}

// Turn is the record of what happened in one turn.
type Turn struct {
	Move
	Before, After State
}

// Play makes a move, which must be one of s.Moves, and returns its record.
func (s *State) Play(move Move) Turn {
	turn := Turn{move, *s, s.After(move)}
	*s = turn.After
	return turn
}

// Actor returns whose turn it was.
func (t Turn) Actor() Creature { return t.Before.Actor }

// Damage returns the force of the turn's attack, or 0 if there was none.
func (t Turn) Damage() HP { return t.Before.Damage(t.Action) }

// Deaths returns those who died in the turn.
func (t Turn) Deaths() []Creature {
	return slices.DeleteFunc(fighters(t.Before.Order.Enemies()), func(c Creature) bool {
		return t.Before.Alive(c) == t.After.Alive(c)
	})
}

// Damage returns what the action would deal to its target now.
func (s *State) Damage(action Action) HP {
	var damage HP
	switch action {
	case Attack:
		damage = AttackHP
	case Lance:
		damage = LanceHP
	}
	if s.Song {
		damage *= SongFactor
	}
	return damage
}

// After returns the state that follows a move, which must be one of s.Moves.
func (s *State) After(move Move) State {
	next := *s
	if next.Ritual.CastBy(next.Actor) {
		next.Ritual.TurnsLeft--
	}
	next.act(move)
	if !next.Ritual.UnderWay() {
		next.Ritual.Caster = 0 // so that states which play alike are equal
	}
	next.passTurn()
	return next
}

func (s *State) act(move Move) {
	switch move.Action {
	case Attack:
		s.strike(move)
	case Lance:
		s.strike(move)
		s.hurt(s.Actor, LanceCostHP)
	case Heal:
		for _, hero := range Heroes() {
			if s.Alive(hero) {
				s.HP[hero] = min(s.HP[hero]+HealHP, HeroHP)
			}
		}
	case Sing:
		s.Song = true
	case Free:
		s.Paralysed[move.Target] = false
	case Paralyse:
		s.Paralysed[move.Target] = true
	case BeginRitual:
		s.Ritual = Ritual{Begun: true, Caster: s.Actor, TurnsLeft: RitualTurns}
	case CompleteRitual:
		for _, hero := range Heroes() {
			s.hurt(hero, HeroHP)
		}
	}
}

func (s *State) strike(move Move) {
	s.hurt(move.Target, s.Damage(move.Action))
	s.Song = false
}

// hurt takes health from c. Death ends c's paralysis or ritual, but not the song.
func (s *State) hurt(c Creature, damage HP) {
	s.HP[c] -= min(damage, s.HP[c])
	if s.Alive(c) {
		return
	}
	s.Paralysed[c] = false
	if s.Ritual.CastBy(c) {
		s.Ritual.TurnsLeft = 0
	}
}

// passTurn gives the turn to the next living creature, unless the battle is over.
func (s *State) passTurn() {
	if s.Over() {
		return
	}
	s.Actor = s.Order.Next(s.Actor)
	for !s.Alive(s.Actor) {
		s.Actor = s.Order.Next(s.Actor)
	}
}
