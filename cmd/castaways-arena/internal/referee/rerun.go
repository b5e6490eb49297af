package referee

import (
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/game"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/notes"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/verdict"
)

//go:embed breakpoint.py
var pythonBreakpoint []byte

// Rerun is one seat of a recorded match, to be put to a player again.
type Rerun struct {
	Seed      uint64
	Notes     []notes.Note
	Seat      game.Seat
	KeepGoing bool      // past the first difference
	Stderr    io.Writer // gets the player's, as it is written
}

// RerunResult is how a player's answers compare with the recorded ones.
type RerunResult struct {
	Turns       int         `json:"turns"`       // that it was given
	Differences int         `json:"differences"` // among them
	First       *Difference `json:"first_difference"`

	Fault        *verdict.Fault `json:"-"` // which ended it early
	DebugProblem string         `json:"-"`
}

// Difference is a turn that went another way.
type Difference struct {
	Turn     int        `json:"turn"`
	Recorded notes.Note `json:"recorded"`
	Now      notes.Note `json:"now"`
}

// Rerun gives the contest's only player a seat's recorded turns, with no time
// limit and no sandbox. The match goes as it went, whatever the player answers now.
func (c *Contest) Rerun(ctx context.Context, job Rerun) (RerunResult, error) {
	program := c.programs[0][0]
	program.Command.Stderr = job.Stderr
	if os.Getenv("PYTHONBREAKPOINT") == "" { // a debugger that the user has chosen is left alone
		settings, err := installBreakpoint(c.dir)
		if err != nil {
			return RerunResult{}, err
		}
		program.Command.Env = append(os.Environ(), settings...)
	}
	s := &seat{Player: c.Players[0], seed: job.Seat.Seed(job.Seed)} // its limits are zero, which means none
	defer s.stop()
	if err := c.start(ctx, s, job.Seat, program, c.loaded[0].briefing); err != nil {
		return RerunResult{}, err
	}
	result, err := c.loaded[0].rerun(ctx, job, s)
	result.DebugProblem = s.DebugProblem
	return result, cmp.Or(context.Cause(ctx), err, s.err)
}

// installBreakpoint returns the environment variables that give Python a breakpoint() that works.
func installBreakpoint(dir string) ([]string, error) {
	folders := dir
	if own := os.Getenv("PYTHONPATH"); own != "" {
		folders = own + string(os.PathListSeparator) + dir
	}
	err := os.WriteFile(filepath.Join(dir, "castaways_breakpoint.py"), pythonBreakpoint, 0o600)
	return []string{"PYTHONBREAKPOINT=castaways_breakpoint.stop", "PYTHONPATH=" + folders}, err
}

func (m typedMap[V, M]) rerun(ctx context.Context, job Rerun, s *seat) (c RerunResult, _ error) {
	match, err := m.NewMatch(job.Seed)
	if err != nil {
		return c, err
	}
	bot := m.bot(job.Seat, s)
	for rest := job.Notes; len(rest) > 0 && ctx.Err() == nil; {
		toMove := match.ToMove()
		if len(toMove) > len(rest) {
			break // the replay is cut short
		}
		recorded := rest[:len(toMove)]
		rest = rest[len(toMove):]
		sameSeat := func(note notes.Note, seat game.Seat) bool { return note.Seat == seat.Number() }
		if len(toMove) == 0 || !slices.EqualFunc(recorded, toMove, sameSeat) {
			return c, errors.New("its turns do not follow from its start: it was edited, or the game has changed")
		}
		if i := slices.Index(toMove, job.Seat); i >= 0 {
			move := bot.Move(match.View(job.Seat))
			c.add(recorded[i], s, m.canonical(move))
			if s.fault != nil || (c.First != nil && !job.KeepGoing) {
				break
			}
		}
		if err := playRecorded(match, recorded); err != nil {
			return c, err
		}
	}
	return c, nil
}

func playRecorded[V, M any](match game.Match[V, M], turn []notes.Note) error {
	for _, note := range turn {
		seat := game.Seat(note.Seat - 1)
		if note.Verdict != "" {
			match.Forfeit(seat, note.Reason)
			continue
		}
		var move M
		err := json.Unmarshal(note.Move, &move)
		if err == nil {
			err = match.Play(seat, move)
		}
		if err != nil {
			return fmt.Errorf("seat %d's move on turn %d is damaged: %w", note.Seat, note.Turn, err)
		}
	}
	match.EndTurn()
	return nil
}

// add compares one answer. A fault always counts as a difference, since it is what the author is looking for.
func (c *RerunResult) add(recorded notes.Note, s *seat, move json.RawMessage) {
	c.Turns++
	now := notes.Note{Step: recorded.Step, Seat: recorded.Seat, Turn: c.Turns, Move: move}
	now.Say(s.debug, s.lastLog)
	if s.fault != nil {
		now.Move, now.Verdict, now.Reason = nil, s.fault.Verdict, s.fault.Reason
		c.Fault = s.fault
	} else if bytes.Equal(move, recorded.Move) {
		return
	}
	c.Differences++
	if c.First == nil {
		c.First = &Difference{c.Turns, recorded, now}
	}
}
