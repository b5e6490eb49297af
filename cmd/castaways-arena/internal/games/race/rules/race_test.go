package rules_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/race/rules"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/race/track"
)

// squareTrack has road where the larger of |x| and |y| is from 5 to 7, and a limit of 40.
func squareTrack(tb testing.TB) *track.Track {
	tb.Helper()
	motions, err := track.Load("../../../../../../testdata/formats/race-track-v1.txt")
	require.NoError(tb, err)
	return motions.Track
}

type (
	cars = [rules.Seats]rules.Car
	vecs = []track.Vec
)

func v(x, y int) track.Vec { return track.Vec{X: x, Y: y} }

// car builds a racing car from the fields that the rules are about.
func car(position, velocity track.Vec, quadrants, damage, moves int) rules.Car {
	return rules.Car{
		Status: rules.Racing, Position: position, Velocity: velocity,
		Quadrants: quadrants, Damage: damage, Moves: moves,
	}
}

func finished(position, velocity track.Vec, damage, moves int) rules.Car {
	c := car(position, velocity, track.Quadrants, damage, moves)
	c.Status = rules.Finished
	return c
}

func retired(how rules.Status, quadrants, moves int) rules.Car {
	return rules.Car{Status: how, Quadrants: quadrants, Damage: rules.SevereDamage, Moves: moves}
}

// Who is to play after a scene, or who has won.
const (
	firstPlays  = "seat 1 plays"
	secondPlays = "seat 2 plays"
	firstWins   = "seat 1 wins"
	secondWins  = "seat 2 wins"
	tie         = "tie"
	nobodyWins  = "nobody wins"
)

func standing(race rules.Race) string {
	seat, running := race.Turn()
	switch {
	case running:
		return [...]string{firstPlays, secondPlays}[seat]
	case race.Cars[0].Beats(race.Cars[1]):
		return firstWins
	case race.Cars[1].Beats(race.Cars[0]):
		return secondWins
	case race.Cars[0].Status == rules.Finished:
		return tie
	default:
		return nobodyWins
	}
}

func TestEachRule(t *testing.T) {
	rest, waiting := v(0, 0), rules.Car{Status: rules.Waiting}
	idle := car(v(-6, 0), rest, 2, 0, 9) // out of everyone's way
	for _, scene := range []struct {
		rule   string
		before cars
		moves  vecs
		after  cars
		then   string
	}{
		{"the first seat is placed first",
			cars{waiting, waiting}, vecs{v(6, 0)},
			cars{car(v(6, 0), rest, 0, 0, 0), waiting}, secondPlays},
		{"the second seat is placed second and moves first",
			cars{waiting, waiting}, vecs{v(6, 0), v(5, 0), v(0, 1)},
			cars{car(v(6, 0), rest, 0, 0, 0), car(v(5, 1), v(0, 1), 0, 0, 1)}, firstPlays},
		{"an acceleration adds to the velocity, and that to the position",
			cars{idle, car(v(6, 1), v(0, 2), 0, 0, 9)}, vecs{v(-1, 1)},
			cars{idle, car(v(5, 4), v(-1, 3), 0, 0, 10)}, firstPlays},
		{"a car may stand still",
			cars{idle, car(v(6, 1), rest, 0, 0, 9)}, vecs{rest},
			cars{idle, car(v(6, 1), rest, 0, 0, 10)}, firstPlays},
		{"only the ends of a move need be on the road",
			cars{idle, car(v(5, 2), v(-3, 3), 0, 0, 9)}, vecs{rest},
			cars{idle, car(v(2, 5), v(-3, 3), 0, 0, 10)}, firstPlays},
		{"reaching an axis anticlockwise gains a quadrant",
			cars{idle, car(v(1, 6), rest, 0, 0, 9)}, vecs{v(-1, 0)},
			cars{idle, car(v(0, 6), v(-1, 0), 1, 0, 10)}, firstPlays},
		{"leaving one clockwise loses a quadrant",
			cars{idle, car(v(6, 0), rest, 0, 0, 9)}, vecs{v(0, -1)},
			cars{idle, car(v(6, -1), v(0, -1), -1, 0, 10)}, firstPlays},
		{"backing over the line and returning is no lap",
			cars{idle, car(v(6, -1), rest, -1, 0, 9)}, vecs{v(0, 1)},
			cars{idle, car(v(6, 0), v(0, 1), 0, 0, 10)}, firstPlays},
		{"light damage: back to the last cell, at rest, the turn spent",
			cars{idle, car(v(7, 1), v(0, 2), 0, 0, 9)}, vecs{v(1, 0)},
			cars{idle, car(v(7, 1), rest, 0, 1, 10)}, firstPlays},
		{"a diagonal neighbour of the road is light damage too",
			cars{idle, car(v(7, 7), rest, 0, 0, 9)}, vecs{v(1, 1)},
			cars{idle, car(v(7, 7), rest, 0, 1, 10)}, firstPlays},
		{"light damage gains no quadrant",
			cars{idle, car(v(1, 7), v(-2, 0), 0, 0, 9)}, vecs{v(0, 1)},
			cars{idle, car(v(1, 7), rest, 0, 1, 10)}, firstPlays},
		{"a second light damage is severe",
			cars{idle, car(v(7, 1), rest, 0, 1, 9)}, vecs{v(1, 0)},
			cars{idle, retired(rules.Crashed, 0, 10)}, firstPlays},
		{"two cells off the road is severe",
			cars{idle, car(v(7, 1), v(1, 0), 0, 0, 9)}, vecs{v(1, 0)},
			cars{idle, retired(rules.Crashed, 0, 10)}, firstPlays},
		{"in a collision only the mover retires",
			cars{idle, car(v(-6, 1), rest, 1, 0, 9)}, vecs{v(0, -1)},
			cars{idle, retired(rules.Collided, 1, 10)}, firstPlays},
		{"a car may pass over the other",
			cars{idle, car(v(-6, 1), v(0, -2), 1, 0, 9)}, vecs{rest},
			cars{idle, car(v(-6, -1), v(0, -2), 2, 0, 10)}, firstPlays},
		{"a retired car leaves its cell, and the other drives on alone",
			cars{car(v(7, 0), rest, 0, 0, 9), car(v(7, 1), rest, 0, 1, 9)}, vecs{v(1, 0), v(0, 1), rest},
			cars{car(v(7, 2), v(0, 1), 0, 0, 11), retired(rules.Crashed, 0, 10)}, firstPlays},
		{"a car alone wins by finishing",
			cars{retired(rules.Forfeited, 0, 0), car(v(6, -2), v(0, 1), 3, 0, 20)}, vecs{rest, rest},
			cars{retired(rules.Forfeited, 0, 0), finished(v(6, 0), v(0, 1), 0, 22)}, secondWins},
		{"when both retire, nobody wins",
			cars{car(v(7, 1), rest, 0, 1, 9), car(v(7, 2), rest, 0, 1, 9)}, vecs{v(1, 0), v(1, 0)},
			cars{retired(rules.Crashed, 0, 10), retired(rules.Crashed, 0, 10)}, nobodyWins},
		{"when the first to move finishes, the other has one more move",
			cars{idle, car(v(6, -1), rest, 3, 0, 9)}, vecs{v(0, 1), rest},
			cars{car(v(-6, 0), rest, 2, 0, 10), finished(v(6, 0), v(0, 1), 0, 10)}, secondWins},
		{"when the second to move finishes, the race ends at once",
			cars{car(v(5, -1), rest, 3, 1, 9), car(v(6, -1), v(0, 3), 3, 0, 10)}, vecs{v(0, 1)},
			cars{finished(v(5, 0), v(0, 1), 1, 10), car(v(6, -1), v(0, 3), 3, 0, 10)}, firstWins},
		{"a finishing move that ends off the road is damage, and no finish",
			cars{idle, car(v(7, -1), v(0, 2), 3, 0, 9)}, vecs{v(1, 0)},
			cars{idle, car(v(7, -1), rest, 3, 1, 10)}, firstPlays},
		{"a finished car still holds its cell",
			cars{car(v(5, -1), rest, 3, 0, 9), car(v(6, -1), rest, 3, 0, 9)}, vecs{v(0, 1), v(1, 1)},
			cars{retired(rules.Collided, 3, 10), finished(v(6, 0), v(0, 1), 0, 10)}, secondWins},
		{"if both finish, less damage wins, however far the other gets",
			cars{car(v(5, -1), rest, 3, 0, 9), car(v(6, -1), v(0, 3), 3, 1, 9)}, vecs{rest, v(0, 1)},
			cars{finished(v(5, 0), v(0, 1), 0, 10), finished(v(6, 2), v(0, 3), 1, 10)}, firstWins},
		{"with equal damage, the farther past the line wins",
			cars{car(v(7, -1), v(0, 2), 3, 1, 9), car(v(5, -1), v(0, 3), 3, 1, 9)}, vecs{rest, rest},
			cars{finished(v(7, 1), v(0, 2), 1, 10), finished(v(5, 2), v(0, 3), 1, 10)}, secondWins},
		{"equally far, measured square to the line, is a tie",
			cars{car(v(7, -1), v(0, 2), 3, 0, 9), car(v(5, -1), v(0, 2), 3, 0, 9)}, vecs{rest, rest},
			cars{finished(v(7, 1), v(0, 2), 0, 10), finished(v(5, 1), v(0, 2), 0, 10)}, tie},
		{"the limit is on each car's moves, and then nobody wins",
			cars{car(v(6, 1), rest, 0, 0, 39), car(v(6, -1), rest, 3, 0, 39)}, vecs{rest, rest},
			cars{car(v(6, 1), rest, 0, 0, 40), car(v(6, -1), rest, 3, 0, 40)}, nobodyWins},
		{"a finish on the last move counts",
			cars{car(v(6, -1), rest, 3, 0, 39), car(v(6, 3), rest, 0, 0, 40)}, vecs{v(0, 1)},
			cars{finished(v(6, 0), v(0, 1), 0, 40), car(v(6, 3), rest, 0, 0, 40)}, firstWins},
	} {
		t.Run(scene.rule, func(t *testing.T) {
			race := rules.Race{Track: squareTrack(t), Cars: scene.before}
			for _, move := range scene.moves {
				seat, running := race.Turn()
				require.True(t, running)
				require.NoError(t, race.Play(seat, move))
			}
			for seat := range race.Cars {
				race.Cars[seat].Start, race.Cars[seat].Acceleration = rest, rest
			}
			assert.Equal(t, scene.after, race.Cars)
			assert.Equal(t, scene.then, standing(race))
		})
	}
}

func TestAnIllegalMoveChangesNothing(t *testing.T) {
	const huge = 1<<63 - 1
	for complaint, moves := range map[string]vecs{
		"such as [5,0], and [6,1] is not one": {v(6, 1)},
		"already stands on [6,0]":             {v(6, 0), v(6, 0)},
		"[0,2] is not an acceleration":        {v(6, 0), v(5, 0), v(0, 2)},
		"[6,0] is not an acceleration":        {v(6, 0), v(5, 0), v(0, 1), v(6, 0)},
		"must be -1, 0 or 1":                  {v(6, 0), v(5, 0), v(-huge-1, 0)},
	} {
		race := rules.New(squareTrack(t))
		var before rules.Race
		var err error
		for _, move := range moves {
			require.NoError(t, err)
			seat, _ := race.Turn()
			before = race
			err = race.Play(seat, move)
		}
		assert.ErrorContains(t, err, complaint)
		assert.Equal(t, before, race)
	}
}

func TestAnyRaceEndsWithItsCarsApartAndOnTheRoad(t *testing.T) {
	ground := squareTrack(t)
	steps := track.Steps()
	rapid.Check(t, func(t *rapid.T) {
		race := rules.New(ground)
		turns := 0
		for seat, running := race.Turn(); running; seat, running = race.Turn() {
			turns++
			require.LessOrEqual(t, turns, rules.Seats*(ground.Limit+1))
			moves := steps[:]
			if race.Cars[seat].Status == rules.Waiting {
				moves = ground.Line
			}
			opponent := race.Cars[1-seat]
			if race.Play(seat, rapid.SampledFrom(moves).Draw(t, "move")) != nil {
				race.Forfeit(seat)
			}
			require.Equal(t, opponent, race.Cars[1-seat], "a move never touches the other car")
			checkCar(t, race, seat)
		}
	})
}

func checkCar(t *rapid.T, race rules.Race, seat int) {
	c := race.Cars[seat]
	if !c.OnTrack() {
		assert.Equal(t, track.Vec{}, c.Position)
		assert.Equal(t, rules.SevereDamage, c.Damage)
		return
	}
	assert.Equal(t, track.Road, race.Track.Surface(c.Position))
	assert.NotEqual(t, race.Cars[1-seat].Position, c.Position)
	assert.EqualValues(t, (c.Quadrants%4+4)%4, c.Position.Quadrant())
}
