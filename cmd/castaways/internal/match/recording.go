package match

import (
	"fmt"
	"sync"

	"github.com/castaways/castaways/cmd/internal/sea/replays"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/round"
)

// ticksPerBatch is how far a recording is behind its round, on a disk that keeps up.
const ticksPerBatch = sim.TicksPerSecond / 2

// recording plays a round again from its commands, a moment later and on
// a goroutine of its own, into a file. So no player ever waits for the disk.
type recording struct {
	mutex    sync.Mutex
	commands []sim.Command // not yet recorded: of every boat, tick after tick

	due  chan struct{} // has a token when a batch is waiting, and is closed after the last
	done chan struct{} // closed once the next two are set
	path string
	err  error
}

// RecordIn has the round recorded as it is played, until Close. Call it before the countdown ends.
func (r *Round) RecordIn(folder replays.Folder) {
	if folder.Path == "" {
		return
	}
	rec := &recording{due: make(chan struct{}, 1), done: make(chan struct{})}
	r.recording = rec
	r.played.Watch(round.ObserverFunc(func(step round.Step) {
		if r.recording != nil {
			rec.note(step)
		}
	}))
	setup, names := r.played.Setup(), Names(r.Plan.Seats)
	go func() {
		defer close(rec.done)
		defer func() {
			if problem := recover(); problem != nil { // which must not end a server's other rounds
				rec.err = fmt.Errorf("the recording broke down: %v", problem)
			}
		}()
		rec.path, rec.err = rec.write(folder, setup, names)
	}()
}

// Close waits for the replay that RecordIn asked for, and returns its path if there is one.
func (r *Round) Close() (path string, err error) {
	rec := r.recording
	if rec == nil {
		return "", nil
	}
	r.recording = nil
	close(rec.due)
	<-rec.done
	return rec.path, rec.err
}

func (rec *recording) note(step round.Step) {
	rec.mutex.Lock()
	defer rec.mutex.Unlock()
	rec.commands = append(rec.commands, step.Commands...)
	if step.View.Tick%ticksPerBatch == 1 {
		select {
		case rec.due <- struct{}{}:
		default:
		}
	}
}

// nextBatch waits for some commands. It returns none once the round is closed and all have been taken.
func (rec *recording) nextBatch() (batch []sim.Command) {
	for open := true; open && len(batch) == 0; {
		_, open = <-rec.due
		rec.mutex.Lock()
		batch, rec.commands = rec.commands, nil
		rec.mutex.Unlock()
	}
	return batch
}

func (rec *recording) write(folder replays.Folder, setup sim.Setup, names []string) (path string, err error) {
	batch := rec.nextBatch()
	if len(batch) == 0 {
		return "", nil
	}
	again, err := round.New(setup)
	if err != nil {
		return "", err
	}
	for boat := range names {
		again.SetPilot(sim.Player(boat), round.PilotFunc(func(*sim.View) sim.Command { return batch[boat] }))
	}
	recorder, err := folder.Keep(again, names)
	if err != nil {
		return "", err
	}
	for ; len(batch) > 0; batch = rec.nextBatch() {
		for ; len(batch) > 0; batch = batch[len(names):] {
			again.Step()
		}
		recorder.Rest()
	}
	if err := recorder.Close(); err != nil {
		return "", err
	}
	return recorder.Path(), nil
}
