package referee

import (
	"context"
	"encoding/json"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/game"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/thought"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/verdict"
)

// rules is the part of refereeing that knows a game's types.
type rules[V, M any] struct {
	name  string
	board game.Board[V, M]
}

// play runs one match to its end.
func (r rules[V, M]) play(ctx context.Context, f Fixture, seats []*seat) ([]game.Outcome, error) {
	match, err := r.board.NewMatch(f.Seed)
	if err != nil {
		return nil, err
	}
	recorder := r.record(match, f, seats)
	defer recorder.discard()

	players := make([]game.Bot[V, M], len(seats))
	for i, s := range seats {
		players[i] = r.player(game.Seat(i), s)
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
		for _, s := range toMove {
			moves[s] = players[s].Move(match.View(s))
		}
		for _, s := range toMove {
			settle(match, s, seats[s], moves[s])
			if recorder.active() {
				recorder.note(step, s, seats[s], canonical(moves[s]))
			}
		}
		match.EndTurn()
		if f.OnTurn != nil {
			f.OnTurn()
		}
	}
}

func (r rules[V, M]) player(place game.Seat, s *seat) game.Bot[V, M] {
	if s.Bot != "" {
		return r.board.NewBot(s.Bot, place, s.seed)
	}
	return outsider[V, M]{s}
}

// canonical writes a move in the one way that all with its effect share.
func canonical[M any](move M) json.RawMessage {
	if several, ok := any(move).(game.Canonical[M]); ok {
		move = several.Canonical()
	}
	text, _ := json.Marshal(move) // every move is plain data
	return text
}

// settle plays a seat's move, or has it forfeit.
func settle[V, M any](match game.Match[V, M], place game.Seat, s *seat, move M) {
	if s.fault == nil {
		if err := match.Play(place, move); err != nil {
			s.fail(verdict.Invalid.Because("illegal move: %v", err))
		}
	}
	if s.fault != nil {
		match.Forfeit(place, s.fault.Reason)
	}
}

// outsider makes an outside program look like a built-in bot. If it fails to
// give a move, its seat holds the fault.
type outsider[V, M any] struct{ *seat }

func (o outsider[V, M]) Move(view V) (move M) {
	if o.fault != nil {
		return move
	}
	o.Turns++
	o.debug = thought.Debug{}
	if reply, ok := o.ask(turnMessage[V]{"turn", o.Turns, view}); ok {
		o.hear(reply.Debug)
		o.fail(decodeMove(reply.Move, &move))
	}
	return move
}
