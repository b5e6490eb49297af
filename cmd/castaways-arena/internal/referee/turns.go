package referee

import (
	"context"
	"encoding/json"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/game"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/notes"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/verdict"
)

// typedMap is the part of refereeing that knows a game's types.
type typedMap[V, M any] struct {
	game.Map[V, M]
	game game.Refereed[V, M]
}

// play runs one match to its end.
func (m typedMap[V, M]) play(ctx context.Context, f Fixture, seats []*seat) ([]game.Outcome, error) {
	match, err := m.NewMatch(f.Seed)
	if err != nil {
		return nil, err
	}
	recorder := m.record(match, f, seats)
	defer recorder.discard()

	bots := make([]game.Bot[V, M], len(seats))
	for i, s := range seats {
		bots[i] = m.bot(game.Seat(i), s)
	}

	moves := make([]M, len(seats))
	for step := 0; ; step++ {
		if err := context.Cause(ctx); err != nil {
			return nil, err
		}
		recorder.snap()
		toMove := match.ToMove()
		if len(toMove) == 0 {
			recorder.close()
			return match.Outcomes(), nil
		}
		// Players think one after another even when they move together, so
		// that none can take the processor from a rival who is on the clock.
		for _, place := range toMove {
			moves[place] = bots[place].Move(match.View(place))
		}
		for _, place := range toMove {
			playOrForfeit(match, place, seats[place], moves[place])
			if recorder.active() {
				recorder.note(step, place, seats[place], m.canonical(moves[place]))
			}
		}
		match.EndTurn()
		if f.OnTurn != nil {
			f.OnTurn()
		}
	}
}

func (m typedMap[V, M]) bot(place game.Seat, s *seat) game.Bot[V, M] {
	if s.Bot != "" {
		return m.NewBot(s.Bot, place, s.seed)
	}
	return programBot[V, M]{s}
}

// canonical writes a move as the notes keep it.
func (m typedMap[V, M]) canonical(move M) json.RawMessage {
	text, _ := json.Marshal(m.game.Canonical(move)) // every move is plain data
	return text
}

func playOrForfeit[V, M any](match game.Match[V, M], place game.Seat, s *seat, move M) {
	if s.fault == nil {
		if err := match.Play(place, move); err != nil {
			s.fail(verdict.Invalid.Because("illegal move: %v", err))
		}
	}
	if s.fault != nil {
		match.Forfeit(place, s.fault.Reason)
	}
}

// programBot makes an outside program look like a built-in bot. If it fails to
// give a move, its seat holds the fault.
type programBot[V, M any] struct{ *seat }

func (p programBot[V, M]) Move(view V) (move M) {
	if p.fault != nil {
		return move
	}
	p.Turns++
	p.debug = notes.Debug{}
	if reply, ok := p.ask(turnMessage[V]{"turn", p.Turns, view}); ok {
		p.keepDebug(reply.Debug)
		p.fail(decodeMove(reply.Move, &move))
	}
	return move
}
