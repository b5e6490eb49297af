package rules

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEveryOrderIsListedOnce(t *testing.T) {
	for enemies, count := range map[int]int{1: 24, 2: 120} {
		distinct := map[string]bool{}
		for _, order := range Orders(enemies) {
			distinct[order.String()] = true
		}
		assert.Len(t, Orders(enemies), count)
		assert.Len(t, distinct, count)
	}
}

func TestTheHighestRollMovesFirst(t *testing.T) {
	assert.Equal(t, "NEPB", Initiative{7, 1, 20, 12}.Order().String())
	assert.Equal(t, "BFPNE", Initiative{5, 9, 5, 5, 9}.Order().String(), "ties go in the sequence PBNEF")
}

func TestADieShowsOneToTwenty(t *testing.T) {
	assert.Equal(t, Initiative{1, 1, 1, 1}, RollInitiative(1, func(int) int { return 0 }))
	assert.Equal(t, Initiative{20, 20, 20, 20, 20}, RollInitiative(2, func(n int) int { return n - 1 }))
}

func TestAnOrderIsReadAsPeopleTypeIt(t *testing.T) {
	order, err := ParseOrder(" epNb ", 1)
	require.NoError(t, err)
	assert.Equal(t, []Creature{EnemyE, Priest, Necromancer, Bard}, order.Creatures())
	assert.True(t, slices.Contains(Orders(1), order))

	for _, text := range []string{"", "EPN", "EPNN", "EPNBF", "E P N B"} {
		_, err := ParseOrder(text, 1)
		assert.ErrorContains(t, err, "each of the letters PBNE once", text)
	}
}
