package picture

import (
	"fmt"
	"slices"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/battle/rules"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/battle/search"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/battle/story"
)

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

// postMortem names the first choice that gave away what had been certain.
func (f *Fight) postMortem() string {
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
