package match_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/castaways/internal/match"
	"github.com/castaways/castaways/cmd/internal/sea/chart"
	"github.com/castaways/castaways/sim"
)

func TestInARaceOnlyOnesOwnScoreCountsTowardTheStars(t *testing.T) {
	for friendly, want := range map[string][2]int{"true": {470, 900}, "false": {90, 600}} {
		c, err := chart.Parse("c.toml", "stars = {one = [600, 700, 800], two = [900, 950, 990]}\nfriendly = "+friendly)
		require.NoError(t, err)
		plan := match.Plan{Setup: c.Setup(2), Chart: c, Seats: []match.Seat{{}, {Rival: "hard"}}}
		view := &sim.View{Friendly: c.Friendly, Boats: []sim.Boat{{Score: 90}, {Score: 380}}}
		assert.Equal(t, want, [2]int{plan.StarScore(view), plan.StarGoals()[0]})
	}
}
