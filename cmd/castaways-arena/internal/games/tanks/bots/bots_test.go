package bots_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/board"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/tanks/bots"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/tanks/rules"
)

// calm is a new tank in mid-field, facing north, with its opponent far away.
func calm() rules.Sensors {
	return rules.Sensors{
		Pos: board.Pos{X: 7, Y: 7}, Clock: 1, Health: 1000, Energy: 1000, Missiles: 15, Random: 0.5,
		Sound: rules.Silent, Smell: rules.Smell{Color: "blue", Distance: 12},
	}
}

func sees(s *rules.Sensors, object rules.Object, distance int, position rules.Side) {
	echo := rules.Echo{Object: object, Distance: distance, Position: position}
	if object == rules.Tank {
		echo.Color, s.Smell.Distance = s.Smell.Color, s.Distance(s.Cell(echo))
	}
	s.Radar = append(s.Radar, echo)
}

func TestHardsBehaviours(t *testing.T) {
	for _, c := range []struct {
		when    func(*rules.Sensors)
		want    rules.Command
		shields bool
	}{{
		when: func(*rules.Sensors) {},
		want: rules.Command{Doing: "wander", Move: rules.Forward},
	}, {
		when: func(s *rules.Sensors) { s.Sound, s.Smell.Distance = rules.Left, 5 },
		want: rules.Command{Doing: "chase: following a sound", Rotate: rules.Left},
	}, {
		when: func(s *rules.Sensors) { s.Smell.Distance = 5 },
		want: rules.Command{Doing: "chase: following the smell", Move: rules.Forward},
	}, {
		when: func(s *rules.Sensors) { s.Smell.Distance = 2 },
		want: rules.Command{Doing: "chase: lying in wait"},
	}, {
		when: func(s *rules.Sensors) { sees(s, rules.Tank, 4, rules.Center) },
		want: rules.Command{Doing: "attack: firing", Fire: true},
	}, {
		when: func(s *rules.Sensors) { sees(s, rules.Tank, 3, rules.Right) },
		want: rules.Command{Doing: "attack: sliding into line", Move: rules.Right, Fire: true},
	}, {
		when: func(s *rules.Sensors) { sees(s, rules.Tank, 0, rules.Left) },
		want: rules.Command{Doing: "attack: taking aim", Rotate: rules.Left, Fire: true}, shields: true,
	}, {
		when: func(s *rules.Sensors) { s.Incoming.Forward, s.Blocked.Left = true, true },
		want: rules.Command{Doing: "retreat: dodging a missile", Move: rules.Right}, shields: true,
	}, {
		when: func(s *rules.Sensors) {
			s.Missiles, s.Blocked.Left, s.Blocked.Right = 0, true, true
			sees(s, rules.Tank, 2, rules.Center)
		},
		want: rules.Command{Doing: "retreat: out of missiles", Move: rules.Backward},
	}, {
		when: func(s *rules.Sensors) { s.Energy = 100; sees(s, rules.EnergyCharger, 0, rules.Left) },
		want: rules.Command{Doing: "recharge: going for energy", Move: rules.Left},
	}, {
		when: func(s *rules.Sensors) { s.Health = 200; sees(s, rules.HealthCharger, 0, rules.Right) },
		want: rules.Command{Doing: "recharge: going for health", Move: rules.Right},
	}, {
		when: func(s *rules.Sensors) { s.Health, s.HealthRecharger = 600, true },
		want: rules.Command{Doing: "recharge: charging"},
	}, {
		when: func(s *rules.Sensors) { s.Missiles = 1; sees(s, rules.Pack, 3, rules.Center) },
		want: rules.Command{Doing: "recharge: fetching missiles", Move: rules.Forward},
	}} {
		t.Run(c.want.Doing, func(t *testing.T) {
			s := calm()
			c.when(&s)
			got := new(bots.Hard).Move(s)
			assert.Equal(t, c.want, rules.Command{Doing: got.Doing, Move: got.Move, Rotate: got.Rotate, Fire: got.Fire})
			assert.Equal(t, c.shields, *got.Shields)
		})
	}
}

func TestHardRemembersAChargerThatItNoLongerSees(t *testing.T) {
	hard, s := new(bots.Hard), calm()
	sees(&s, rules.EnergyCharger, 2, rules.Center)
	hard.Move(s)

	s = calm()
	s.Clock, s.Energy, s.Direction = 200, 100, board.South
	assert.Equal(t, rules.Backward, hard.Move(s).Move)
}

func TestEasyAvoidsWallsAndShootsWhatIsAhead(t *testing.T) {
	s := calm()
	assert.Equal(t, rules.Forward, bots.Easy{}.Move(s).Move)
	s.Blocked = rules.Sides{Forward: true, Right: true}
	assert.Equal(t, rules.Left, bots.Easy{}.Move(s).Rotate)
	sees(&s, rules.Tank, 1, rules.Center)
	assert.True(t, bots.Easy{}.Move(s).Fire)
}
