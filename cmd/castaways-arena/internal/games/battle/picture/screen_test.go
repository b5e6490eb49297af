package picture

import (
	"strings"
	"testing"
	"time"
	"unicode"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/battle/rules"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/battle/search"
	"github.com/castaways/castaways/cmd/internal/testkit/screentest"
	"github.com/castaways/castaways/cmd/internal/tui"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
)

// player sits at a battle.
type player struct {
	*Screen
	user *screentest.User
}

func start(t *testing.T, setup Setup) player {
	t.Helper()
	s := New(setup)
	p := player{s, screentest.Start(t, s)}
	p.keys("x")
	return p
}

func startInOrder(t *testing.T, letters string, enemyHP rules.HP) player {
	t.Helper()
	enemies := len(letters) - len("PBN")
	order, err := rules.ParseOrder(letters, enemies)
	require.NoError(t, err)
	return start(t, Setup{Enemies: enemies, EnemyHP: enemyHP, Foe: Cunning, Order: order})
}

// keys presses each key, and skips the acting of what follows.
func (p player) keys(keys ...terminal.Key) {
	for _, key := range keys {
		if p.user.Press(key); p.acting() {
			p.user.Press("x")
		}
	}
}

func (p player) text() string { return p.user.Text() }

func TestTurnsAreActedOutByTheClockAndWaitBehindTheRules(t *testing.T) {
	s := startInOrder(t, "BNPE", rules.EnemyHP)
	s.user.Press("2")
	s.user.Type("?")
	s.user.Wait(time.Minute)
	s.user.Sees("Any key goes back.")
	s.user.Press("q")
	s.user.Wait(framesPerTurn*frameTime - time.Millisecond)
	assert.NotContains(t, s.text(), "your move")
	s.user.Wait(time.Millisecond)
	s.user.Sees("Necromancer, your move")
	s.user.Paste("1q")
	assert.Len(t, s.fight.Turns, 1)
	s.user.Press("q")
	assert.True(t, s.user.Ended())
}

func TestFollowingTheHintsKeepsTheirPromise(t *testing.T) {
	for _, order := range rules.Orders(1) {
		s := startInOrder(t, order.String(), rules.EnemyHP)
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
		s := startInOrder(t, test.order, test.enemyHP)
		assert.Contains(t, s.fight.challenge(), test.challenge)
		s.keys("h")
		assert.Contains(t, s.hint, test.hint)
	}
}

func TestADefeatNamesTheMoveThatLostIt(t *testing.T) {
	s := startInOrder(t, "EBNP", rules.EnemyHP)
	s.keys("2", "2", "1") // the priest attacks, and leaves the necromancer bleeding
	assert.Contains(t, s.text(), "Necromancer dies.")
	s.keys("h", terminal.Enter, "h", terminal.Enter, "h", terminal.Enter)
	assert.Equal(t, "It slipped away on turn 4. The Priest's best move was Heal.", s.fight.review())
}

func TestUndoGoesBackToTheLastChoice(t *testing.T) {
	s := startInOrder(t, "EBNP", rules.EnemyHP)
	opening := s.text()
	s.keys("2", "2")
	before := s.text()
	s.keys("1", "u") // the enemy moves in between
	assert.Equal(t, before, s.text())
	s.keys("u", "u", "u", "u")
	assert.Equal(t, opening, s.text())
}

func TestRetryRollsTheSameDiceAndNewOthers(t *testing.T) {
	s := start(t, Setup{Enemies: 1, EnemyHP: rules.EnemyHP, Foe: Random})
	opening, rolls := s.text(), s.fight.rolls
	s.keys("1", "1", "1", "r")
	assert.Equal(t, opening, s.text())
	s.keys("n")
	assert.Contains(t, s.text(), "seed 1")
	assert.NotEqual(t, rolls, s.fight.rolls)
}

func TestAKeyDuringATurnOnlySkipsIt(t *testing.T) {
	s := startInOrder(t, "BNPE", rules.EnemyHP)
	s.user.Press("2", "2")
	assert.Len(t, s.fight.Turns, 1)
	assert.Contains(t, s.text(), "Necromancer, your move")
}

func TestTheMenuWarnsOfAFatalLance(t *testing.T) {
	s := startInOrder(t, "NPBE", rules.EnemyHP)
	assert.Contains(t, s.text(), "20, costs 10")
	s.keys(terminal.Up, terminal.Enter, "1", terminal.Down, terminal.Space)
	assert.Contains(t, s.text(), "60, and dies!")
}

func TestAnyKeysInAnyWindowLeaveAReadableScreen(t *testing.T) {
	keys := []terminal.Key{"1", "2", "3", "4", "6", "0", "h", "u", "é", terminal.Up, terminal.Down, terminal.Enter}
	rapid.Check(t, func(rt *rapid.T) {
		s := New(Setup{
			Enemies: rapid.IntRange(1, rules.MaxEnemies).Draw(rt, "enemies"),
			EnemyHP: rules.HP(rapid.IntRange(10, 40).Draw(rt, "enemy HP")),
			Foe:     Random, Seed: rapid.Uint64Max(1000).Draw(rt, "seed"),
		})
		window, clock := screentest.NewDriver(), screentest.NewClock()
		window.Can = tui.Abilities{
			Unicode: rapid.Bool().Draw(rt, "unicode"), Colors: rapid.SampledFrom([]int{0, 8, 256}).Draw(rt, "colours"),
		}
		user := screentest.StartOn(t, window, clock, s)
		width := rapid.IntRange(terminal.MinWidth, 140).Draw(rt, "width")
		user.Resize(width, rapid.IntRange(terminal.MinHeight, 40).Draw(rt, "height"))
		for _, key := range rapid.SliceOfN(rapid.SampledFrom(keys), 5, 30).Draw(rt, "keys") {
			for range rapid.IntRange(0, 3*framesPerTurn).Draw(rt, "frames") {
				s.advance()
			}
			user.Press(key)
			text := user.Text()
			require.Contains(rt, text, "Q quit")
			beyondASCII := strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII })
			require.True(rt, window.Can.Unicode || !beyondASCII)
			if now := s.fight.Now(); !s.acting() {
				for _, move := range now.Moves() {
					require.Contains(rt, text, label(move))
				}
			}
		}
	})
}

func TestANewBattleRollsTheDiceEvenIfTheOrderWasGiven(t *testing.T) {
	s := startInOrder(t, "EPNB", rules.EnemyHP)
	s.keys("n")
	require.NotEmpty(t, s.fight.rolls)
	assert.Equal(t, s.fight.rolls.Order(), s.fight.Start.Order)
}

func TestTheArrowsGoRoundTheMenuAndEnterPlays(t *testing.T) {
	for _, c := range []struct {
		keys []terminal.Key
		want rules.Action
	}{
		{[]terminal.Key{terminal.Enter}, rules.Attack},
		{[]terminal.Key{terminal.Down, terminal.Enter}, rules.Sing},
		{[]terminal.Key{terminal.Up, terminal.Space}, rules.Sing},
		{[]terminal.Key{terminal.End, terminal.Down, terminal.Enter}, rules.Attack},
	} {
		s := startInOrder(t, "BNPE", rules.EnemyHP)
		s.keys(c.keys...)
		require.Len(t, s.fight.Turns, 1, c.keys)
		assert.Equal(t, c.want, s.fight.Turns[0].Action, c.keys)
	}
}
