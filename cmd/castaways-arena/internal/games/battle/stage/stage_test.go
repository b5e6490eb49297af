package stage

import (
	"strings"
	"testing"
	"unicode"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/battle/rules"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/battle/search"
	"github.com/castaways/castaways/cmd/internal/terminal"
	"github.com/castaways/castaways/render/grid"
)

func newStage(t *testing.T, letters string, enemyHP rules.HP) *stage {
	t.Helper()
	enemies := len(letters) - len("PBN")
	order, err := rules.ParseOrder(letters, enemies)
	require.NoError(t, err)
	s := &stage{fight: newFight(Setup{Enemies: enemies, EnemyHP: enemyHP, Foe: Cunning, Order: order})}
	s.catchUp()
	return s
}

// keys presses each key, and waits for what follows to be acted out.
func (s *stage) keys(keys ...terminal.Key) {
	for _, key := range keys {
		s.press(terminal.Event{Kind: terminal.KeyPressed, Key: key})
		for s.acting() {
			s.advance()
		}
	}
}

func (s *stage) picture(width, height int, can terminal.Abilities) string {
	g := grid.New(width, height)
	s.draw(g, can)
	return g.String()
}

func (s *stage) text() string { return s.picture(120, 30, terminal.Abilities{}) }

func TestFollowingTheHintsKeepsTheirPromise(t *testing.T) {
	for _, order := range rules.Orders(1) {
		s := newStage(t, order.String(), rules.EnemyHP)
		prospect := s.fight.strategy.Prospect(s.fight.Start)
		for range 9 { // choices, at most, before the ritual is complete
			s.keys("h", terminal.Enter)
		}
		end := s.fight.Now()
		want := map[search.Promise]rules.Outcome{
			search.FlawlessWin: rules.Flawless, search.CostlyWin: rules.Costly, search.NoWin: rules.Defeat,
		}[prospect.Promise]
		assert.Equal(t, want, end.Outcome(), order.String())
		assert.Contains(t, s.text(), headline(want))
		if want != rules.Flawless {
			assert.Contains(t, s.text(), "You made no mistake")
		}
	}
}

func TestTheOpeningAndTheHintSayWhatIsPossible(t *testing.T) {
	for _, test := range []struct {
		order           string
		enemyHP         rules.HP
		challenge, hint string
	}{
		{"EBNP", 90, "can be won with no death", "Hint: Sing. It wins within 7 turns, with no death."},
		{"EBPN", 90, "costs a life", "Not all can be saved"},
		{"EPNB", 90, "No plan is sure", "No win can be forced"},
		{"EFPNB", 20, "Everyone can be kept alive", "keeps everyone alive"},
	} {
		s := newStage(t, test.order, test.enemyHP)
		assert.Contains(t, s.fight.challenge(), test.challenge)
		s.keys("h")
		assert.Contains(t, s.hint, test.hint)
	}
}

func TestADefeatNamesTheMoveThatLostIt(t *testing.T) {
	s := newStage(t, "EBNP", rules.EnemyHP)
	s.keys("2", "2", "1") // the priest attacks, and leaves the necromancer bleeding
	assert.Contains(t, s.text(), "Necromancer dies.")
	s.keys("h", terminal.Enter, "h", terminal.Enter, "h", terminal.Enter)
	assert.Equal(t, "It slipped away on turn 4. The Priest's best move was Heal.", s.fight.postMortem())
}

func TestUndoGoesBackToTheLastChoice(t *testing.T) {
	s := newStage(t, "EBNP", rules.EnemyHP)
	opening := s.text()
	s.keys("2", "2")
	before := s.text()
	s.keys("1", "u") // the enemy moves in between
	assert.Equal(t, before, s.text())
	s.keys("u", "u", "u", "u")
	assert.Equal(t, opening, s.text())
}

func TestRetryRollsTheSameDiceAndNewOthers(t *testing.T) {
	s := &stage{fight: newFight(Setup{Enemies: 1, EnemyHP: rules.EnemyHP, Foe: Random})}
	s.keys("x")
	opening, rolls := s.text(), s.fight.rolls
	s.keys("1", "1", "1", "r")
	assert.Equal(t, opening, s.text())
	s.keys("n")
	assert.Contains(t, s.text(), "seed 1")
	assert.NotEqual(t, rolls, s.fight.rolls)
}

func TestAKeyDuringATurnOnlySkipsIt(t *testing.T) {
	s := newStage(t, "BNPE", rules.EnemyHP)
	for range 2 {
		s.press(terminal.Event{Kind: terminal.KeyPressed, Key: "2"})
	}
	assert.Len(t, s.fight.Turns, 1)
	assert.Contains(t, s.text(), "Necromancer, your move")
}

func TestTheMenuWarnsOfAFatalLance(t *testing.T) {
	s := newStage(t, "NPBE", rules.EnemyHP)
	assert.Contains(t, s.text(), "20, costs 10")
	s.keys(terminal.Up, terminal.Enter, "1", terminal.Down, terminal.Space)
	assert.Contains(t, s.text(), "60, and dies!")
}

func TestAnyKeysInAnyWindowLeaveAReadableScreen(t *testing.T) {
	keys := []terminal.Key{"1", "2", "3", "4", "6", "0", "h", "u", "é", terminal.Up, terminal.Down, terminal.Enter}
	rapid.Check(t, func(t *rapid.T) {
		s := &stage{fight: newFight(Setup{
			Enemies: rapid.IntRange(1, rules.MaxEnemies).Draw(t, "enemies"),
			EnemyHP: rules.HP(rapid.IntRange(10, 40).Draw(t, "enemy HP")),
			Foe:     Random, Seed: rapid.Uint64Max(1000).Draw(t, "seed"),
		})}
		width, height := rapid.IntRange(terminal.MinWidth, 140).Draw(t, "width"), rapid.IntRange(terminal.MinHeight, 40).Draw(t, "height")
		can := terminal.Abilities{Unicode: rapid.Bool().Draw(t, "unicode"), Colors: rapid.SampledFrom([]int{0, 8, 256}).Draw(t, "colours")}
		for _, key := range rapid.SliceOfN(rapid.SampledFrom(keys), 5, 30).Draw(t, "keys") {
			s.press(terminal.Event{Kind: terminal.KeyPressed, Key: key})
			for frames := rapid.IntRange(0, 3*framesPerTurn).Draw(t, "frames"); frames > 0 && s.acting(); frames-- {
				s.advance()
			}
			screen := s.picture(width, height, can)
			require.Contains(t, screen, "Q quit")
			require.True(t, can.Unicode || !strings.ContainsFunc(screen, func(r rune) bool { return r > unicode.MaxASCII }))
			if now := s.fight.Now(); !s.acting() {
				for _, move := range now.Moves() {
					require.Contains(t, screen, label(move))
				}
			}
		}
	})
}

func TestANewBattleRollsTheDiceEvenIfTheOrderWasGiven(t *testing.T) {
	s := newStage(t, "EPNB", rules.EnemyHP)
	s.keys("n")
	require.NotEmpty(t, s.fight.rolls)
	assert.Equal(t, s.fight.rolls.Order(), s.fight.Start.Order)
}
