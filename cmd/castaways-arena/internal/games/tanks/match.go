package tanks

import (
	"fmt"
	"slices"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/game"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/tanks/rules"
)

// maxDoing is how many characters are kept of what a tank says it is doing.
const maxDoing = 80

// match gathers each seat's command, and plays them all at the end of the turn.
type match struct {
	field    *battlefield
	world    *rules.World
	playing  []game.Seat // those who have not forfeited
	commands []rules.Command
}

func (m *match) ToMove() []game.Seat {
	if m.world.Over() {
		return nil
	}
	return slices.Clone(m.playing)
}

func (m *match) View(seat game.Seat) rules.Sensors { return m.world.Sensors(int(seat)) }

func (m *match) Play(seat game.Seat, c rules.Command) error {
	if err := c.Validate(m.field.variant()); err != nil {
		return err
	}
	c.Doing = shorten(c.Doing)
	m.commands[seat] = c
	return nil
}

// Forfeit leaves the tank on the field with its gear off, so that a last player
// still has something to win against.
func (m *match) Forfeit(seat game.Seat, reason string) {
	m.playing = slices.DeleteFunc(m.playing, func(s game.Seat) bool { return s == seat })
	m.commands[seat] = rules.Command{Radar: new(false), Shields: new(false), Doing: shorten(reason)}
}

func shorten(doing string) string {
	if len(doing) <= maxDoing {
		return doing
	}
	return fmt.Sprintf("%.*s", maxDoing, doing) // which counts characters, not bytes
}

func (m *match) EndTurn() { m.world.Step(m.commands) }

func (m *match) Outcomes() []game.Outcome {
	outcomes := make([]game.Outcome, m.field.seats)
	for seat := range outcomes {
		tally := m.world.Tally(seat)
		outcomes[seat] = game.Outcome{
			Score: tally.Score(), Rank: -tally.Score(), Account: tally.String(),
			Finished: slices.Contains(m.playing, game.Seat(seat)),
		}
		if m.world.Sensors(seat).Clock > rules.TurnLimit {
			outcomes[seat].Note = "at the turn limit"
		}
	}
	return outcomes
}
