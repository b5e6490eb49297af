package referee

import (
	"bytes"
	"encoding/json"
	"fmt"
	"time"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/notes"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/player"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/process"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/verdict"
)

// seat is one player in one match.
type seat struct {
	player.Player
	Conduct
	seed          uint64
	limits        Limits
	slowFirstMove bool // the start limit holds for it too

	process *process.Process // nil for a built-in bot, and once it has stopped
	message bytes.Buffer     // the last one sent
	fault   *verdict.Fault
	err     error // the arena's own

	debug   notes.Debug // of this turn
	lastLog string      // the end of Log that takeLog has yet to return
}

// Conduct is how an outside player behaved, for whoever must debug it.
type Conduct struct {
	Turns        int
	StartTime    time.Duration
	SlowestMove  time.Duration // of those under the move limit
	LastMessage  string        // to which it failed to answer well
	Log          string        // the end of its standard error
	DebugProblem string        // the first thing wrong with a "debug" of its
}

// ask sends the message of the current turn, and reports whether the answer is sound.
func (s *seat) ask(message any) (_ answer, ok bool) {
	limit, slowest := s.limits.Move, &s.SlowestMove
	if s.Turns == 0 || s.Turns == 1 && s.slowFirstMove {
		limit, slowest = s.limits.Start, &s.StartTime
	}
	question := s.encode(message)
	asked := time.Now()
	line, fault := s.process.Ask(question, limit)
	*slowest = max(*slowest, time.Since(asked))

	var reply answer
	if fault == nil {
		reply, fault = decodeAnswer(line, s.Turns)
	}
	s.fail(fault)
	return reply, fault == nil
}

// keepDebug keeps an answer's debug. Released players may send any value there, so a bad one is no fault.
func (s *seat) keepDebug(debug json.RawMessage) {
	var problem error
	if s.debug, problem = notes.ParseDebug(debug); problem != nil && s.DebugProblem == "" {
		s.DebugProblem = fmt.Sprintf("on turn %d, %v", s.Turns, problem)
	}
}

// takeLog returns what the player has written to standard error since the last call.
func (s *seat) takeLog() string {
	if s.process != nil {
		return s.process.TakeLog()
	}
	log := s.lastLog
	s.lastLog = ""
	return log
}

func (s *seat) encode(message any) []byte {
	s.message.Reset()
	if err := json.NewEncoder(&s.message).Encode(message); err != nil {
		s.err = fmt.Errorf("cannot write a message for %s: %w", s.Name, err)
	}
	return s.message.Bytes()
}

// fail ends the player's part in the match, unless fault is nil.
func (s *seat) fail(fault *verdict.Fault) {
	if fault == nil {
		return
	}
	when := "at the start"
	if s.Turns > 0 {
		when = fmt.Sprintf("on turn %d", s.Turns)
	}
	s.fault = fault.Verdict.Because("%s: %s", when, fault.Reason)
	s.LastMessage = s.message.String()
	s.stop()
}

// dismiss tells a player that is still running how it did.
func (s *seat) dismiss(result Result) {
	if s.process != nil {
		s.process.Dismiss(s.encode(endMessage{"end", result.Verdict, result.Score, result.Points}))
	}
	s.stop()
}

func (s *seat) stop() {
	if s.process != nil {
		s.Log = s.process.Stop()
		s.lastLog = s.process.TakeLog()
		s.process = nil
	}
}
