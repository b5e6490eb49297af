package board_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/board"
)

func TestReachGoesRoundWallsFromTheNearestStart(t *testing.T) {
	ground := []string{
		".#..#.",
		"....#.",
	}
	open := func(p board.Pos) bool { return 0 <= p.X && p.X < 6 && 0 <= p.Y && p.Y < 2 && ground[p.Y][p.X] == '.' }

	// A letter is a start, and a digit the steps from it.
	found := [2][6]string{}
	longest := 0
	for path := range board.Reach(open, board.Pos{X: 0}, board.Pos{X: 1}, board.Pos{X: 2}) {
		found[path.End.Y][path.End.X] = string([]rune{'a' + rune(path.Start), '0' + rune(path.Steps)})
		assert.GreaterOrEqual(t, path.Steps, longest)
		longest = path.Steps
	}
	assert.Equal(t, [2][6]string{{"a0", "", "c0", "c1"}, {"a1", "a2", "c1", "c2"}}, found)
}
