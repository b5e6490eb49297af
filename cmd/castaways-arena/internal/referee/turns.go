package referee

import (
	"context"
	"encoding/json"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/game"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/thought"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/verdict"
)

// typedBoard is the part of refereeing that knows a game's types.
type typedBoard[V, M any] struct {
	game.Board[V, M]
	gameName string
}

// play runs one match to its end.
func (b typedBoard[V, M]) play(ctx context.Context, f Fixture, seats []*seat) ([]game.Outcome, error) {
	match, err := b.NewMatch(f.Seed)
	if err != nil {
		return nil, err
	}
	recorder := b.record(match, f, seats)
	defer recorder.discard()

	bots := make([]game.Bot[V, M], len(seats))
	for i, s := range seats {
		bots[i] = b.bot(game.Seat(i), s)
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
				recorder.note(step, place, seats[place], canonical(moves[place]))
			}
		}
		match.EndTurn()
		if f.OnTurn != nil {
			f.OnTurn()
		}
	}
}

func (b typedBoard[V, M]) bot(place game.Seat, s *seat) game.Bot[V, M] {
	if s.Bot != "" {
		return b.NewBot(s.Bot, place, s.seed)
	}
	return programBot[V, M]{s}
}

// canonical writes a move in the one way that all with its effect share.
func canonical[M any](move M) json.RawMessage {
	if several, ok := any(move).(game.Canonical[M]); ok {
		move = several.Canonical()
	}
	text, _ := json.Marshal(move) // every move is plain data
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
	p.debug = thought.Debug{}
	if reply, ok := p.ask(turnMessage[V]{"turn", p.Turns, view}); ok {
		p.keepDebug(reply.Debug)
		p.fail(decodeMove(reply.Move, &move))
	}
	return move
}
