package match

import (
	"fmt"

	"github.com/castaways/castaways/cmd/internal/sea/replays"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/round"
)

// ticksPerBatch is how far a recording is behind its round, on a disk that keeps up.
const ticksPerBatch = sim.TicksPerSecond / 2

// recording plays a round again from its commands, a moment later and on
// a goroutine of its own, into a file. So no player ever waits for the disk.
type recording struct {
	latest chan []sim.Command // all the commands so far, which only ever grow; closed after the last
	done   chan struct{}      // closed once the next two are set
	path   string
	err    error
}

// RecordIn has the round recorded as it is played, until Close.
func (r *Round) RecordIn(folder replays.Folder) {
	if folder.Path == "" {
		return
	}
	rec := &recording{latest: make(chan []sim.Command, 1), done: make(chan struct{})}
	r.recording = rec
	plan := r.Plan
	go func() {
		defer close(rec.done)
		defer func() {
			if problem := recover(); problem != nil { // which must not end a server's other rounds
				rec.err = fmt.Errorf("the recording broke down: %v", problem)
			}
		}()
		rec.path, rec.err = rec.write(folder, plan)
	}()
}

// Close waits for the replay that RecordIn asked for, and returns its path if there is one.
func (r *Round) Close() (path string, err error) {
	rec := r.recording
	if rec == nil {
		return "", nil
	}
	r.recording = nil
	rec.offer(r.commands)
	close(rec.latest)
	<-rec.done
	return rec.path, rec.err
}

// offer never waits: it replaces any commands that have not been taken yet.
func (rec *recording) offer(commands []sim.Command) {
	select {
	case <-rec.latest:
	default:
	}
	rec.latest <- commands
}

func (rec *recording) write(folder replays.Folder, plan Plan) (path string, err error) {
	commands := <-rec.latest
	if len(commands) == 0 { // it ended in the countdown
		return "", nil
	}
	again, err := playAgain(plan, &commands)
	if err != nil {
		return "", err
	}
	recorder, err := folder.Keep(again, Names(plan.Seats))
	if err != nil {
		return "", err
	}
	for recorded := 0; commands != nil; commands = <-rec.latest {
		for ; recorded < len(commands); recorded += len(plan.Seats) {
			again.Step()
		}
		recorder.Rest()
	}
	if err := recorder.Close(); err != nil {
		return "", err
	}
	return recorder.Path(), nil
}

// playAgain returns a round whose boats follow some commands: of every boat, tick after tick.
func playAgain(plan Plan, commands *[]sim.Command) (*round.Round, error) {
	again, err := round.New(plan.Setup)
	if err != nil {
		return nil, err
	}
	for boat := range plan.Seats {
		again.SetPilot(sim.Player(boat), round.PilotFunc(func(view *sim.View) sim.Command {
			return (*commands)[int(view.Tick)*len(plan.Seats)+boat]
		}))
	}
	return again, nil
}
