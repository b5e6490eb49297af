package bots_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/board"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/tanks/bots"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/tanks/world"
)

// calm is a new tank in mid-field, facing north, with its rival far away.
func calm() world.Sensors {
	return world.Sensors{
		Pos: board.Pos{X: 7, Y: 7}, Clock: 1, Health: 1000, Energy: 1000, Missiles: 15, Random: 0.5,
		Sound: world.Silent, Smell: world.Smell{Color: "blue", Distance: 12},
	}
}

func sees(s *world.Sensors, object world.Object, distance int, position world.Side) {
	echo := world.Echo{Object: object, Distance: distance, Position: position}
	if object == world.Tank {
		echo.Color, s.Smell.Distance = s.Smell.Color, s.Distance(s.Cell(echo))
	}
	s.Radar = append(s.Radar, echo)
}

func TestHardsBehaviours(t *testing.T) {
	for _, c := range []struct {
		when    func(*world.Sensors)
		want    world.Command
		shields bool
	}{{
		when: func(*world.Sensors) {},
		want: world.Command{Doing: "wander", Move: world.Forward},
	}, {
		when: func(s *world.Sensors) { s.Sound, s.Smell.Distance = world.Left, 5 },
		want: world.Command{Doing: "chase: following a sound", Rotate: world.Left},
	}, {
		when: func(s *world.Sensors) { s.Smell.Distance = 5 },
		want: world.Command{Doing: "chase: following the smell", Move: world.Forward},
	}, {
		when: func(s *world.Sensors) { s.Smell.Distance = 2 },
		want: world.Command{Doing: "chase: lying in wait"},
	}, {
		when: func(s *world.Sensors) { sees(s, world.Tank, 4, world.Center) },
		want: world.Command{Doing: "attack: firing", Fire: true},
	}, {
		when: func(s *world.Sensors) { sees(s, world.Tank, 3, world.Right) },
		want: world.Command{Doing: "attack: sliding into line", Move: world.Right, Fire: true},
	}, {
		when: func(s *world.Sensors) { sees(s, world.Tank, 0, world.Left) },
		want: world.Command{Doing: "attack: taking aim", Rotate: world.Left, Fire: true}, shields: true,
	}, {
		when: func(s *world.Sensors) { s.Incoming.Forward, s.Blocked.Left = true, true },
		want: world.Command{Doing: "retreat: dodging a missile", Move: world.Right}, shields: true,
	}, {
		when: func(s *world.Sensors) {
			s.Missiles, s.Blocked.Left, s.Blocked.Right = 0, true, true
			sees(s, world.Tank, 2, world.Center)
		},
		want: world.Command{Doing: "retreat: out of missiles", Move: world.Backward},
	}, {
		when: func(s *world.Sensors) { s.Energy = 100; sees(s, world.EnergyCharger, 0, world.Left) },
		want: world.Command{Doing: "recharge: going for energy", Move: world.Left},
	}, {
		when: func(s *world.Sensors) { s.Health = 200; sees(s, world.HealthCharger, 0, world.Right) },
		want: world.Command{Doing: "recharge: going for health", Move: world.Right},
	}, {
		when: func(s *world.Sensors) { s.Health, s.HealthRecharger = 600, true },
		want: world.Command{Doing: "recharge: charging"},
	}, {
		when: func(s *world.Sensors) { s.Missiles = 1; sees(s, world.Pack, 3, world.Center) },
		want: world.Command{Doing: "recharge: fetching missiles", Move: world.Forward},
	}} {
		t.Run(c.want.Doing, func(t *testing.T) {
			s := calm()
			c.when(&s)
			got := new(bots.Hard).Move(s)
			assert.Equal(t, c.want, world.Command{Doing: got.Doing, Move: got.Move, Rotate: got.Rotate, Fire: got.Fire})
			assert.Equal(t, c.shields, *got.Shields)
		})
	}
}

func TestHardRemembersAChargerThatItNoLongerSees(t *testing.T) {
	hard, s := new(bots.Hard), calm()
	sees(&s, world.EnergyCharger, 2, world.Center)
	hard.Move(s)

	s = calm()
	s.Clock, s.Energy, s.Direction = 200, 100, board.South
	assert.Equal(t, world.Backward, hard.Move(s).Move)
}

func TestEasyAvoidsWallsAndShootsWhatIsAhead(t *testing.T) {
	s := calm()
	assert.Equal(t, world.Forward, bots.Easy{}.Move(s).Move)
	s.Blocked = world.Sides{Forward: true, Right: true}
	assert.Equal(t, world.Left, bots.Easy{}.Move(s).Rotate)
	sees(&s, world.Tank, 1, world.Center)
	assert.True(t, bots.Easy{}.Move(s).Fire)
}
