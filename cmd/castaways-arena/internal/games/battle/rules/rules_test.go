package rules

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func (m Move) words() string {
	if m.Action.HasTarget() {
		return m.Action.String() + " " + m.Target.Letter()
	}
	return m.Action.String()
}

func menu(s State) []string {
	var names []string
	for _, move := range s.Moves() {
		names = append(names, move.words())
	}
	return names
}

// summary writes everyone's health, with * for paralysis and > before whoever is to move.
func summary(s State) string {
	var words []string
	for _, c := range s.Order.Creatures() {
		word := fmt.Sprint(c.Letter(), s.HP[c])
		if s.Paralysed[c] {
			word += "*"
		}
		if c == s.Actor && !s.Over() {
			word = ">" + word
		}
		words = append(words, word)
	}
	if s.Song {
		words = append(words, "song")
	}
	if s.Over() {
		words = append(words, s.Outcome().String())
	}
	return strings.Join(words, " ")
}

// fight plays moves such as "sing, attack E", each of which must be legal.
func fight(t *testing.T, letters string, enemyHP HP, moves string) (s State, last Turn) {
	t.Helper()
	order, err := ParseOrder(letters, len(letters)-heroCount)
	require.NoError(t, err)
	s = Start(order, enemyHP)
	for name := range strings.FieldsFuncSeq(moves, func(r rune) bool { return r == ',' }) {
		name = strings.TrimSpace(name)
		require.Contains(t, menu(s), name, summary(s))
		for _, move := range s.Moves() {
			if move.words() == name {
				last = s.Play(move)
			}
		}
	}
	return s, last
}

func TestWhatMovesDo(t *testing.T) {
	const idleRound = "heal, sing, attack E" // of PBN: it costs the enemy 30
	for _, test := range []struct {
		rule, order string
		enemyHP     HP
		moves, want string
	}{
		{"heroes start with 20 and the enemy with 90", "PBNE", EnemyHP, "", ">P20 B20 N20 E90"},
		{"a hero's attack takes 10", "PBNE", 90, "attack E, attack E, attack E", "P20 B20 N20 >E60"},
		{"an enemy's attack takes 10", "EFPBN", 90, "begin_ritual, attack B", "E90 F90 >P20 B10 N20"},
		{"the order goes round again", "PBNE", 90, idleRound + ", begin_ritual", ">P20 B20 N20 E60"},
		{"health stops at zero", "PBNE", 15, "attack E, attack E", "P20 B20 N20 E0 flawless"},

		{"the lance takes 20 and costs 10", "NPBE", 90, "lance E", "N10 >P20 B20 E70"},
		{"the lance can kill its user", "NPBE", 90, "lance E, attack E, attack E, begin_ritual, lance E",
			"N0 >P20 B20 E30"},
		{"the lance costs 10 even when it wins", "NPBE", 60, "lance E, attack E, attack E, begin_ritual, lance E",
			"N0 P20 B20 E0 costly"},

		{"healing restores 10 to all, the priest too", "NEFPB", 90, "lance E, begin_ritual, attack P, heal",
			"N20 E70 F90 P20 >B20"},
		{"healing stops at 20", "PBNE", 90, "heal", "P20 >B20 N20 E90"},
		{"healing is not for enemies", "BPNE", 90, "attack E, heal", "B20 P20 >N20 E80"},
		{"the dead are not healed", "EBFPN", 90, "begin_ritual, sing, attack N, heal", ">E90 B20 F90 P20 N0"},

		{"the song triples an attack and stops", "BPNE", 90, "sing, attack E, attack E", "B20 P20 N20 >E50"},
		{"the song triples the lance but not its cost", "BNPE", 90, "sing, lance E", "B20 N10 >P20 E30"},
		{"the song inspires enemies too", "EBFPN", 90, "begin_ritual, sing, attack P", "E90 B20 F90 P0 >N20"},
		{"the song waits for an attack", "BPENF", 90, "sing, heal, begin_ritual", "B20 P20 E90 >N20 F90 song"},
		{"the song outlasts the bard's paralysis", "EBFPN", 90, "begin_ritual, sing, paralyse B",
			"E90 B20* F90 >P20 N20 song"},
		{"songs do not add up", "EFBPN", 90,
			"begin_ritual, paralyse N, sing, heal, stand_still, paralyse N, paralyse N, sing, attack E",
			"E60 F90 B20 P20 >N20*"},

		{"paralysis does not wear off", "EFPBN", 90, "begin_ritual, paralyse P, stand_still", "E90 F90 P20* >B20 N20"},
		{"healing does not cure paralysis", "EFPBN", 90, "begin_ritual, paralyse B, heal", "E90 F90 P20 >B20* N20"},
		{"another hero can end paralysis", "EFPBN", 90, "begin_ritual, paralyse B, free B", "E90 F90 P20 >B20 N20"},
		{"the dead are not paralysed", "EFPNB", 90, "begin_ritual, paralyse P, stand_still, attack E, sing, attack P",
			"E80 >F90 P0 N20 B20"},
		{"the dead take no turn", "PEBNF", 10, "attack E", "P20 E0 >B20 N20 F10"},

		{
			"the ritual kills every hero on its caster's third turn after the first", "EPBN", 200,
			strings.Join([]string{"begin_ritual", idleRound, "attack P", idleRound, "attack P", idleRound,
				"complete_ritual"}, ","),
			"E110 P0 B0 N0 defeat",
		},
	} {
		t.Run(test.rule, func(t *testing.T) {
			s, _ := fight(t, test.order, test.enemyHP, test.moves)
			assert.Equal(t, test.want, summary(s))
		})
	}
}

func TestWhatMovesAreAllowed(t *testing.T) {
	for _, test := range []struct{ rule, order, moves, want string }{
		{"the priest attacks or heals", "PBNE", "", "attack E, heal"},
		{"the bard attacks or sings", "BPNE", "", "attack E, sing"},
		{"the necromancer attacks or lances either enemy", "NPBEF", "", "attack E, attack F, lance E, lance F"},
		{"only the paralysed can be freed", "EFBPN", "begin_ritual, paralyse N", "attack E, attack F, sing, free N"},
		{"the paralysed can do nothing", "EFBPN", "begin_ritual, paralyse B", "stand_still"},
		{"the first enemy to move begins the ritual", "FEPBN", "", "begin_ritual"},
		{"the other attacks or paralyses a hero", "FEPBN", "begin_ritual",
			"attack P, paralyse P, attack B, paralyse B, attack N, paralyse N"},
		{"dead heroes are left alone", "EBFNP", "begin_ritual, sing, attack P, attack E",
			"attack B, paralyse B, attack N, paralyse N"},
		{"dead enemies are left alone", "BNPEF", "sing, lance E", "attack F, heal"},
		{"if the first enemy dies before it moves, the second begins the ritual", "BNEFP", "sing, lance E",
			"begin_ritual"},
		{"nothing is allowed once a side is dead", "BNPE", "sing, lance E", ""},
	} {
		t.Run(test.rule, func(t *testing.T) {
			s, _ := fight(t, test.order, 60, test.moves)
			assert.Equal(t, test.want, strings.Join(menu(s), ", "))
		})
	}
}

func TestOnlyItsCastersTurnsAdvanceTheRitual(t *testing.T) {
	s, _ := fight(t, "FEPBN", 90, "begin_ritual, attack P, heal, attack E, attack E")
	assert.Equal(t, Ritual{Begun: true, Caster: EnemyF, TurnsLeft: 3}, s.Ritual)
	s.Play(Move{Paralyse, Bard})
	assert.Equal(t, Ritual{Begun: true, Caster: EnemyF, TurnsLeft: 2}, s.Ritual)
}

func TestTheRitualDiesWithItsCasterAlone(t *testing.T) {
	s, _ := fight(t, "EBNFP", 60, "begin_ritual, sing, lance E")
	assert.Equal(t, Ritual{Begun: true}, s.Ritual)
	assert.NotContains(t, menu(s), "begin_ritual")

	s, _ = fight(t, "EBNFP", 60, "begin_ritual, sing, lance F")
	assert.True(t, s.Ritual.CastBy(EnemyE))
}

func TestNobodyWinsIfTheLastHeroDiesOfTheLastLance(t *testing.T) {
	s, _ := fight(t, "NPBE", 20, "")
	s.HP[Priest], s.HP[Bard], s.HP[Necromancer] = 0, 0, 10
	s.Play(Move{Lance, EnemyE})
	assert.Equal(t, "N0 P0 B0 E0 ruin", summary(s))
}

func TestTheRecordOfATurn(t *testing.T) {
	s, turn := fight(t, "NPBE", 90, "lance E, attack E, sing, begin_ritual, lance E")
	assert.Equal(t, Necromancer, turn.Actor())
	assert.Equal(t, Move{Lance, EnemyE}, turn.Move)
	assert.Equal(t, HP(60), turn.Damage())
	assert.Equal(t, []Creature{Necromancer, EnemyE}, turn.Deaths())
	assert.Equal(t, ">N10 P20 B20 E60 song", summary(turn.Before))
	assert.Equal(t, s, turn.After)
}

func TestAnyBattleKeepsToTheRules(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		order := rapid.SampledFrom(Orders(rapid.IntRange(1, MaxEnemies).Draw(t, "enemies"))).Draw(t, "order")
		start := Start(order, HP(rapid.IntRange(int(MinEnemyHP), int(MaxEnemyHP)).Draw(t, "enemy HP")))
		for s, turns := start, 0; !s.Over() && turns < 100; turns++ {
			require.True(t, s.Alive(s.Actor))
			turn := s.Play(rapid.SampledFrom(s.Moves()).Draw(t, "move"))
			for _, c := range order.Creatures() {
				assert.LessOrEqual(t, s.HP[c], start.HP[c])
				assert.False(t, s.Alive(c) && !turn.Before.Alive(c), "the dead stay dead")
				assert.True(t, !s.Paralysed[c] || c.IsHero() && s.Alive(c), "only living heroes are paralysed")
			}
			if turn.Damage() > 0 {
				assert.NotEqual(t, turn.Actor().IsHero(), turn.Target.IsHero(), "nobody attacks an ally")
			}
		}
	})
}
