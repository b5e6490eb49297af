package bots

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/race/rules"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/race/track"
)

type bot interface{ Move(rules.View) track.Vec }

// drive plays a race out, and fails on an illegal move. A nil bot forfeits.
func drive(t require.TestingT, race rules.Race, bots ...bot) rules.Race {
	for seat, ok := race.Turn(); ok; seat, ok = race.Turn() {
		if bots[seat] == nil {
			race.Forfeit(seat)
			continue
		}
		require.NoError(t, race.Play(seat, bots[seat].Move(race.View(seat))))
	}
	return race
}

func TestAloneHardDrivesTheShortestLap(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		motions := potholed(t)
		guide := NewGuide(motions)
		if !guide.ShortestLap().Possible() {
			t.Skip("the holes cut the road")
		}
		car := drive(t, rules.New(motions.Track), nil, NewHard(guide, rapid.Uint64().Draw(t, "seed"))).Cars[1]
		require.Equal(t, rules.Finished, car.Status)
		driven := Finish{uint16(car.Moves), uint8(car.Damage), uint8(car.Position.Depth())}
		assert.Equal(t, guide.ShortestLap(), driven)
	})
}

func TestOnOurTracks(t *testing.T) {
	t.Parallel()
	const seeds = 20
	for _, name := range track.Names() {
		motions := load(t, name)
		guide, slow := NewGuide(motions), NewSlowGuide(motions)
		for seed := range uint64(seeds) {
			alone := drive(t, rules.New(motions.Track), NewEasy(slow, seed), nil).Cars[0]
			assert.Equal(t, rules.Finished, alone.Status, "%s, seed %d: easy finishes", name, seed)

			bots := []bot{NewHard(guide, seed), NewEasy(slow, seed)}
			seat := int(seed % 2)
			race := drive(t, rules.New(motions.Track), bots[seat], bots[1-seat])
			assert.True(t, race.Cars[seat].Beats(race.Cars[1-seat]), "%s, seed %d: hard beats easy", name, seed)

			race = drive(t, rules.New(motions.Track), NewHard(guide, seed), NewHard(guide, seed+1))
			for _, car := range race.Cars {
				assert.True(t, car.OnTrack(), "%s, seed %d: hard survives its like", name, seed)
			}
		}
	}
}

// parked stays where it is.
type parked struct{}

func (parked) Move(rules.View) track.Vec { return track.Vec{} }

func TestHardGetsPastACarParkedAnywhere(t *testing.T) {
	t.Parallel()
	motions := load(t, "needle")
	guide := NewGuide(motions)
	for _, cell := range motions.Road {
		race := rules.New(motions.Track)
		race.Cars[0] = rules.Placed(cell)
		race = drive(t, race, parked{}, NewHard(guide, 0))
		assert.Equal(t, rules.Finished, race.Cars[1].Status, "with a car on %v", cell)
	}
}

func TestWithNoWayRoundTheDriversStayOnTheRoad(t *testing.T) {
	t.Parallel()
	layout := ring(8, 10, func(cell track.Vec) bool { return cell.X > 7 })
	layout.Limit = 50
	motions, err := track.Explore(layout)
	require.NoError(t, err)
	guide := NewGuide(motions)
	require.False(t, guide.ShortestLap().Possible())
	race := drive(t, rules.New(motions.Track), NewHard(guide, 1), NewEasy(NewSlowGuide(motions), 1))
	for _, car := range race.Cars {
		assert.Equal(t, rules.Racing, car.Status)
		assert.Equal(t, layout.Limit, car.Moves)
	}
}
