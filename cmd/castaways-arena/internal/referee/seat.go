package referee

import (
	"bytes"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"strings"
	"time"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/game"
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

	pauses []*seat // the match's seats so far, if the others are stopped while it thinks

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
	Moves        uint32 // a checksum of them all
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
	for _, opponent := range s.pauses {
		if opponent != nil && opponent != s && opponent.process != nil {
			defer opponent.process.Pause()()
		}
	}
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

// Points is what a match is worth in a championship.
type Points int

// The points of every game.
const (
	Unfinished Points = iota
	Loss
	Tie
	Win
)

// Result is how one player did in one match.
type Result struct {
	Name    string          `json:"name"`
	Verdict verdict.Verdict `json:"verdict"`
	Score   int             `json:"score"`
	Points  Points          `json:"points"`
	Reason  string          `json:"reason,omitempty"` // for any verdict but ok
	Note    string          `json:"note,omitempty"`   // from the game
	Account string          `json:"-"`                // where the score came from
	Conduct `json:"-"`
}

// Course returns a checksum that is the same for matches that went the same way, move for move. It is never 0.
func Course(results []Result) uint32 {
	var course []byte
	for _, r := range results {
		course = fmt.Appendln(course, r.Moves, r.Verdict, r.Score, r.Points)
	}
	return max(crc32.ChecksumIEEE(course), 1)
}

// judge turns the game's outcomes into results. Whatever the game says, a
// player at fault has not finished.
func judge(seats []*seat, outcomes []game.Outcome, idleFinishes bool) []Result {
	results := make([]Result, len(seats))
	for i, s := range seats {
		own := outcomes[i]
		results[i] = Result{Name: s.Name, Verdict: verdict.OK, Score: own.Score, Note: own.Note, Account: own.Account}
		if s.fault != nil {
			results[i].Verdict, results[i].Reason, results[i].Note = s.fault.Verdict, s.fault.Reason, ""
			outcomes[i].Finished = false
		} else if own.Idle != "" && !idleFinishes {
			results[i].Note, outcomes[i].Finished = strings.TrimPrefix(own.Note+"; "+own.Idle, "; "), false
		}
	}
	for i := range results {
		results[i].Points = points(outcomes, i)
	}
	return results
}

func points(outcomes []game.Outcome, seat int) Points {
	own := outcomes[seat]
	if !own.Finished {
		return Unfinished
	}
	earned := Win
	for i, opponent := range outcomes {
		switch {
		case i == seat || !opponent.Finished:
		case opponent.Rank < own.Rank:
			return Loss
		case opponent.Rank == own.Rank:
			earned = Tie
		}
	}
	return earned
}
