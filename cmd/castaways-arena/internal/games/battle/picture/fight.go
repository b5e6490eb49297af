// Package picture lets a person lead the heroes in a terminal.
package picture

import (
	"fmt"
	"slices"

	"golang.org/x/exp/rand"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/battle/rules"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/battle/search"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/battle/story"
)

// Foe is how the enemies choose their moves.
type Foe string

// A cunning foe plays perfectly, and chooses at random among equals.
const (
	Cunning Foe = "cunning"
	Random  Foe = "random"
)

// Setup describes a battle to be played.
type Setup struct {
	Enemies int
	EnemyHP rules.HP
	Foe     Foe
	Seed    uint64
	Order   rules.Order // if not zero, it takes the place of the dice
}

// Fight is a battle in which the heroes' choices come from outside. Every other
// turn is played at once, so a Fight is always over or waiting for a choice.
type Fight struct {
	Setup
	Start rules.State
	Turns []rules.Turn

	rolls    rules.Initiative // nil if the order was given
	dice     *rand.Rand
	strategy *search.Strategy
}

func newFight(setup Setup) *Fight {
	f := &Fight{Setup: setup, dice: rand.New(rand.NewSource(setup.Seed))}
	order := setup.Order
	if order == (rules.Order{}) {
		f.rolls = rules.RollInitiative(setup.Enemies, f.dice.Intn)
		order = f.rolls.Order()
	}
	f.Start = rules.Start(order, setup.EnemyHP)
	f.strategy = search.Synthesise(f.Start)
	f.playOn()
	return f
}

// Now returns the state after the last turn.
func (f *Fight) Now() rules.State { return f.after(len(f.Turns)) }

func (f *Fight) after(turns int) rules.State {
	if turns == 0 {
		return f.Start
	}
	return f.Turns[turns-1].After
}

func (f *Fight) choose(move rules.Move) {
	now := f.Now()
	f.Turns = append(f.Turns, now.Play(move))
	f.playOn()
}

// playOn plays the turns of enemies and of paralysed heroes.
func (f *Fight) playOn() {
	for now := f.Now(); !now.Over() && !isChoice(now); {
		moves := now.Moves()
		if f.Foe == Cunning {
			moves = f.strategy.Best(now)
		}
		f.Turns = append(f.Turns, now.Play(moves[f.dice.Intn(len(moves))]))
	}
}

func isChoice(s rules.State) bool { return s.Actor.IsHero() && s.CanAct(s.Actor) }

// lastChoice returns the index of the last turn that the player chose, or -1.
func lastChoice(turns []rules.Turn) int {
	for i, turn := range slices.Backward(turns) {
		if isChoice(turn.Before) {
			return i
		}
	}
	return -1
}

// undo takes back the last choice, if there has been one.
func (f *Fight) undo() {
	if i := lastChoice(f.Turns); i >= 0 {
		f.Turns = f.Turns[:i]
	}
}

// challenge says what perfect play can make of the battle.
func (f *Fight) challenge() string {
	switch f.strategy.Prospect(f.Start).Promise {
	case search.FlawlessWin:
		return "This battle can be won with no death. Find the way."
	case search.Stalemate:
		return "Everyone can be kept alive, but a win needs a sacrifice or the enemy's mistake."
	case search.CostlyWin:
		return "This battle can be won, but perfect enemy play costs a life."
	default:
		return "No plan is sure to win this battle. Press N for another."
	}
}

// hint returns the best move, and what it promises.
func (f *Fight) hint() (rules.Move, string) {
	now := f.Now()
	move, p := f.strategy.Move(now), f.strategy.Prospect(now)
	within := story.Count(p.Turns, "turn", "turns")
	var promise string
	switch p.Promise {
	case search.FlawlessWin:
		promise = "It wins within " + within + ", with no death."
	case search.Stalemate:
		promise = "It keeps everyone alive, but cannot force a win."
	case search.CostlyWin:
		promise = "Not all can be saved, but it wins within " + within + "."
	default:
		promise = "No win can be forced; this holds out longest."
	}
	return move, fmt.Sprintf("Hint: %s. %s", label(move), promise)
}

// review names the first choice that gave away what had been certain.
func (f *Fight) review() string {
	if now := f.Now(); now.Outcome() == rules.Flawless {
		return "Everyone goes home, after " + story.Count(len(f.Turns), "turn", "turns") + "."
	}
	i := slices.IndexFunc(f.Turns, func(t rules.Turn) bool {
		return f.strategy.Prospect(t.After).Promise < f.strategy.Prospect(t.Before).Promise
	})
	if i < 0 {
		return "You made no mistake: nothing better could be forced."
	}
	s := f.Turns[i].Before
	best := label(f.strategy.Move(s))
	return fmt.Sprintf("It slipped away on turn %d. The %v's best move was %s.", i+1, s.Actor, best)
}

// label names a hero's move in the menu.
func label(move rules.Move) string {
	verb := [...]string{
		rules.Attack: "Attack", rules.Lance: "Lance", rules.Heal: "Heal", rules.Sing: "Sing", rules.Free: "Free",
	}[move.Action]
	if move.Action.HasTarget() {
		return verb + " " + move.Target.String()
	}
	return verb
}

// effect says in a few words what a hero's move would do.
func effect(s rules.State, move rules.Move) string {
	switch move.Action {
	case rules.Attack:
		return fmt.Sprintf("deals %d", s.Damage(move.Action))
	case rules.Lance:
		if next := s.After(move); !next.Alive(s.Actor) {
			return fmt.Sprintf("%d, and dies!", s.Damage(move.Action))
		}
		return fmt.Sprintf("%d, costs %d", s.Damage(move.Action), rules.LanceCostHP)
	case rules.Heal:
		return fmt.Sprintf("+%d to all", rules.HealHP)
	case rules.Sing:
		return fmt.Sprintf("next blow x%d", rules.SongFactor)
	default:
		return ""
	}
}

// headline announces the end of a battle.
func headline(outcome rules.Outcome) string {
	return [...]string{
		rules.Flawless: "FLAWLESS VICTORY",
		rules.Costly:   "VICTORY, AT A PRICE",
		rules.Defeat:   "DEFEAT",
		rules.Ruin:     "NOBODY IS LEFT",
	}[outcome]
}

// ruleSheet is the page behind the ? key. It fits the smallest window.
func ruleSheet() string {
	return fmt.Sprintf(`Kill the enemy, and lose no hero.

Ritual       The first enemy to move begins it. %d of
             its turns later, every hero dies.
Attack       Anyone can deal %d.
Paralyse     An enemy stops a hero from acting, until
             another spends a turn to Free them.
Heal         The Priest gives every living hero %d,
             up to %d.
Sing         The Bard makes the next blow x%d, whoever
             strikes it: an enemy, too.
Lance        The Necromancer deals %d and loses %d,
             even if it is fatal.

Any key goes back.`,
		rules.RitualTurns, rules.AttackHP, rules.HealHP, rules.HeroHP,
		rules.SongFactor, rules.LanceHP, rules.LanceCostHP)
}
