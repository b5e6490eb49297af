package referee

import (
	"context"
	"encoding/json"
	"errors"
	"hash/crc32"
	"slices"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/game"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/notes"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/player"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/process"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/verdict"
)

// Fixture is a match to be played.
type Fixture struct {
	Map     int   // index in Settings.Maps
	Players []int // indexes in Settings.Players, by seat
	Seed    uint64
	Record  string // where to, if anywhere
	OnTurn  func() // if set, is called after each turn

	// IdleFinishes keeps the scoring of older leagues, in which it was enough to stay to the end.
	IdleFinishes bool

	// OnRecordError, if set, hears why the replay is missing or cut short. The match goes on.
	OnRecordError func(error)

	undisturbed []game.Seat // while one of these thinks, no opponent runs
}

// BothSeatings returns the Players of a pair of matches, by the seat that the first of the two has.
func BothSeatings(own, opponent int) [2][]int { return [2][]int{{own, opponent}, {opponent, own}} }

// Play referees a match, with fresh processes, and returns each seat's result.
// An error is never a player's doing, and leaves no result.
func (c *Contest) Play(ctx context.Context, f Fixture) ([]Result, error) {
	seats := make([]*seat, len(f.Players))
	for i := range seats {
		s, err := c.startSeat(ctx, f, game.Seat(i), seats)
		if err != nil {
			return nil, err
		}
		defer s.stop()
		seats[i] = s
	}

	outcomes, err := c.loaded[f.Map].play(ctx, f, seats)
	if err != nil {
		return nil, err
	}
	results := judge(seats, outcomes, f.IdleFinishes)
	for i, s := range seats {
		s.dismiss(results[i])
		results[i].Conduct = s.Conduct
		err = errors.Join(err, s.err)
	}
	// An interruption kills players, which is not their fault.
	if err = errors.Join(err, context.Cause(ctx)); err != nil {
		return nil, err
	}
	return results, nil
}

// TryStart finds out whether a player starts at all. If not, it returns why, and
// the player forfeits every match without being waited for again. Players may
// be tried at the same time, but not during matches.
func (c *Contest) TryStart(ctx context.Context, player int) (*verdict.Fault, error) {
	const attempts = 2 // one slow start, from a cold disk, should not cost a whole league
	var fault *verdict.Fault
	for range attempts {
		s, err := c.startSeat(ctx, Fixture{Players: []int{player}}, 0, nil)
		if err != nil {
			return nil, err
		}
		s.stop()
		if s.fault == nil {
			return nil, context.Cause(ctx)
		}
		fault = &verdict.Fault{Verdict: s.fault.Verdict, Reason: s.fault.Reason, Log: s.Log}
	}
	for _, programs := range c.programs {
		programs[player].Fault = fault
	}
	return fault, context.Cause(ctx)
}

// startSeat starts and greets the player of one seat.
func (c *Contest) startSeat(ctx context.Context, f Fixture, place game.Seat, all []*seat) (*seat, error) {
	s := &seat{Player: c.Players[f.Players[place]], seed: place.Seed(f.Seed), limits: c.Limits}
	if slices.Contains(f.undisturbed, place) {
		s.pauses = all
	}
	return s, c.start(ctx, s, place, c.programs[f.Map][f.Players[place]], c.loaded[f.Map].briefing)
}

func (c *Contest) start(ctx context.Context, s *seat, place game.Seat, program player.Program, briefing any) error {
	if program.Fault != nil {
		s.fault, s.Log, s.lastLog = program.Fault, program.Fault.Log, program.Fault.Log
		return nil
	}
	if s.Bot != "" {
		return nil
	}
	s.slowFirstMove = c.Game.SlowFirstMove
	var err error
	if s.process, err = process.Start(ctx, program.Command); errors.As(err, &s.fault) {
		return nil
	} else if err != nil {
		return err
	}
	s.ask(startMessage{
		Type: "start", Protocol: protocolVersion, Game: c.Game.Name,
		Seat: place.Number(), Seats: c.Seats, Seed: s.seed,
		Limits:   timeLimits{c.Limits.Start.Milliseconds(), c.Limits.Move.Milliseconds()},
		Briefing: briefing,
	})
	return nil
}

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
		// that none can take the processor from an opponent whose time is running.
		for _, place := range toMove {
			moves[place] = bots[place].Move(match.View(place))
		}
		for _, place := range toMove {
			playOrForfeit(match, place, seats[place], moves[place])
			move := m.canonical(moves[place])
			seats[place].Moves = crc32.Update(seats[place].Moves, crc32.IEEETable, move)
			if recorder.active() {
				recorder.note(step, place, seats[place], move)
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
