package race

import (
	"github.com/castaways/castaways/cmd/castaways-arena/internal/game"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/race/picture"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/race/rules"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/race/track"
	"github.com/castaways/castaways/cmd/internal/film"
)

// match is a race as the referee sees it.
type match struct {
	rules.Race
	reason string // for a forfeit in the latest turn
}

func (m *match) ToMove() []game.Seat {
	if seat, ok := m.Turn(); ok {
		return []game.Seat{game.Seat(seat)}
	}
	return nil
}

func (m *match) View(seat game.Seat) rules.View { return m.Race.View(int(seat)) }

func (m *match) Play(seat game.Seat, move track.Vec) error {
	m.reason = ""
	return m.Race.Play(int(seat), move)
}

func (m *match) Forfeit(seat game.Seat, reason string) {
	m.reason = reason
	m.Race.Forfeit(int(seat))
}

// EndTurn has nothing left to do: a move takes effect as it is played.
func (m *match) EndTurn() {}

func (m *match) Outcomes() []game.Outcome {
	outcomes := make([]game.Outcome, rules.Seats)
	for seat := range rules.Seats {
		view := m.Race.View(seat)
		outcomes[seat] = game.Outcome{
			Score: view.You.Moves, Finished: view.You.Status == rules.Finished,
			Note: view.Summary(), Account: view.Account(),
		}
		if view.Opponent.Beats(view.You) {
			outcomes[seat].Rank = 1
		}
	}
	return outcomes
}

func (m *match) Record(path string, header film.Header) (game.Recorder, error) {
	return game.RecordFrames(path, header, m.Track.Layout, func() picture.Frame {
		return picture.Frame{Cars: m.Cars, Reason: m.reason}
	})
}
