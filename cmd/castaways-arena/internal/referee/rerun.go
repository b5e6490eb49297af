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
	"github.com/castaways/castaways/cmd/castaways-arena/internal/thought"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/verdict"
)

//go:embed breakpoint.py
var pythonBreakpoint []byte

// Rerun is one seat of a recorded match, to be put to a player again.
type Rerun struct {
	Seed      uint64
	Notes     []thought.Note
	Seat      game.Seat
	KeepGoing bool      // past the first difference
	Stderr    io.Writer // gets the player's, as it is written
}

// Comparison is how a player's answers compare with the recorded ones.
type Comparison struct {
	Turns       int         `json:"turns"`       // that it was given
	Differences int         `json:"differences"` // among them
	First       *Difference `json:"first_difference"`

	Fault        *verdict.Fault `json:"-"` // which ended it early
	DebugProblem string         `json:"-"`
}

// Difference is a turn that went another way.
type Difference struct {
	Turn     int          `json:"turn"`
	Recorded thought.Note `json:"recorded"`
	Now      thought.Note `json:"now"`
}

// Rerun gives the contest's only player a seat's recorded turns, with no time
// limit and no sandbox. The match goes as it went, whatever the player answers now.
func (c *Contest) Rerun(ctx context.Context, job Rerun) (Comparison, error) {
	program := c.programs[0][0]
	program.Command.Stderr = job.Stderr
	if os.Getenv("PYTHONBREAKPOINT") == "" { // or the user has chosen a debugger
		settings, err := installBreakpoint(c.dir)
		if err != nil {
			return Comparison{}, err
		}
		program.Command.Env = append(os.Environ(), settings...)
	}
	s := &seat{Player: c.Players[0], seed: job.Seat.Seed(job.Seed)} // and limits of zero, which are none
	defer s.stop()
	if err := c.start(ctx, s, job.Seat, program, c.loaded[0].briefing); err != nil {
		return Comparison{}, err
	}
	comparison, err := c.loaded[0].rerun(ctx, job, s)
	comparison.DebugProblem = s.DebugProblem
	return comparison, cmp.Or(context.Cause(ctx), err, s.err)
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

func (b typedBoard[V, M]) rerun(ctx context.Context, job Rerun, s *seat) (c Comparison, _ error) {
	match, err := b.NewMatch(job.Seed)
	if err != nil {
		return c, err
	}
	bot := b.bot(job.Seat, s)
	for notes := job.Notes; len(notes) > 0 && ctx.Err() == nil; {
		toMove := match.ToMove()
		if len(toMove) > len(notes) {
			break // the recording is cut short
		}
		recorded := notes[:len(toMove)]
		notes = notes[len(toMove):]
		sameSeat := func(note thought.Note, seat game.Seat) bool { return note.Seat == seat.Number() }
		if len(toMove) == 0 || !slices.EqualFunc(recorded, toMove, sameSeat) {
			return c, errors.New("its turns do not follow from its start: it was edited, or the game has changed")
		}
		if i := slices.Index(toMove, job.Seat); i >= 0 {
			move := bot.Move(match.View(job.Seat))
			c.add(recorded[i], s, canonical(move))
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

func playRecorded[V, M any](match game.Match[V, M], notes []thought.Note) error {
	for _, note := range notes {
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
func (c *Comparison) add(recorded thought.Note, s *seat, move json.RawMessage) {
	c.Turns++
	now := thought.Note{Step: recorded.Step, Seat: recorded.Seat, Turn: c.Turns, Move: move}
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
