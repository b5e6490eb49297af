// Package bots holds the built-in tanks. Like any player they learn of the
// world only through their sensors, which are also their only source of chance.
package bots

import "github.com/castaways/castaways/cmd/castaways-arena/internal/games/tanks/rules"

const (
	easyRadarPower = 6   // cells
	easyTurnChance = 0.1 // a turn, with the way ahead open
)

// Easy is a tank to practise against. It roams, turns toward noise and shoots
// at what is straight ahead, but remembers nothing and never defends itself.
type Easy struct{}

// Move returns the tank's command for a turn.
func (Easy) Move(s rules.Sensors) rules.Command {
	c := rules.Command{Radar: new(true), RadarPower: new(easyRadarPower), Doing: "wander"}
	_, inSights := tankOnRadar(&s, rules.Center)
	switch {
	case inSights && s.Missiles > 0:
		c.Fire, c.Doing = true, "attack"
	case s.Sound == rules.Left || s.Sound == rules.Right:
		c.Rotate, c.Doing = s.Sound, "chase"
	case !s.Blocked.Forward && s.Random >= easyTurnChance:
		c.Move = rules.Forward
	case s.Blocked.Right || !s.Blocked.Left && s.Clock%2 == 0:
		c.Rotate = rules.Left
	default:
		c.Rotate = rules.Right
	}
	return c
}

// tankOnRadar finds the nearest tank in one of the radar's three columns.
func tankOnRadar(s *rules.Sensors, position rules.Side) (distance int, found bool) {
	for _, echo := range s.Radar {
		if echo.Object == rules.Tank && echo.Position == position {
			return echo.Distance, true
		}
	}
	return 0, false
}
