package drones

import (
	"encoding/json"
	"fmt"
	"io"
	"net"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/host"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/wire"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/rating"
	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/render/grid"
)

// result is how a match ended.
type result struct {
	Match    int        `json:"match"`
	Seed     uint64     `json:"seed"`
	Finished bool       `json:"finished"` // false if the server was stopped during it
	Players  []standing `json:"players"`  // best first
	Replay   string     `json:"recording,omitempty"`
}

type standing struct {
	Rank   int    `json:"rank"` // equal scores share one
	Name   string `json:"name"`
	Score  int    `json:"score"`
	Energy int    `json:"energy"`
	State  string `json:"state"`
}

// scorekeeper follows the frames, records each match and prints its result.
// A replay that fails costs only a warning.
type scorekeeper struct {
	out, log  io.Writer
	format    cli.Format
	recordDir string   // empty to record nothing
	bots      []string // the names of the server's own drones

	playing   bool
	last      host.Frame
	recorder  *recorder // nil until the match has a drone
	recordErr error     // which has ended this match's replay
}

func (k *scorekeeper) follow(frame host.Frame) error {
	if frame.Phase != wire.Game && !k.playing {
		return nil
	}
	k.playing, k.last = true, frame
	if k.recordDir != "" && len(frame.Players) > 0 && k.recordErr == nil {
		k.noteRecordErr(k.record(frame))
	}
	if frame.Phase == wire.Gameover {
		return k.closeMatch()
	}
	return nil
}

func (k *scorekeeper) record(frame host.Frame) (err error) {
	if k.recorder == nil {
		if k.recorder, err = newRecorder(k.recordDir, frame, k.bots); err != nil {
			return err
		}
	}
	return k.recorder.add(frame)
}

func (k *scorekeeper) noteRecordErr(err error) {
	if err != nil && k.recordErr == nil {
		k.recordErr = err
		fmt.Fprintf(k.log, "warning: the replay of match %d failed: %v\n", k.last.Match, err)
	}
}

// closeMatch prints the match under way, if there is one, as it stands.
func (k *scorekeeper) closeMatch() error {
	if !k.playing {
		return nil
	}
	r := resultOf(k.last)
	if k.recorder != nil {
		k.noteRecordErr(k.recorder.Close())
		if k.recordErr == nil {
			r.Replay = k.recorder.path
		}
	}
	k.playing, k.recorder, k.recordErr = false, nil, nil
	if k.format == cli.JSON {
		return json.NewEncoder(k.out).Encode(r)
	}
	_, err := io.WriteString(k.out, r.String())
	return err
}

func resultOf(frame host.Frame) result {
	r := result{Match: frame.Match, Seed: frame.Seed, Finished: frame.Phase == wire.Gameover, Players: []standing{}}
	order := frame.Ranking()
	ranks := rating.Ranks(order, func(index int) int { return frame.Players[index].Score })
	for place, index := range order {
		player := frame.Players[index]
		r.Players = append(r.Players, standing{ranks[place], player.Name, player.Score, player.Energy, player.Fate()})
	}
	return r
}

func (r result) String() string {
	text := fmt.Sprintf("\nMatch %d, seed %d", r.Match, r.Seed)
	if !r.Finished {
		text += ", stopped early"
	}
	if len(r.Players) == 0 {
		return text + ": nobody played\n"
	}
	rows := grid.NewTable(">Rank", "Name", ">  Score", ">Energy", "State")
	for _, p := range r.Players {
		rows.Add(p.Rank, p.Name, p.Score, p.Energy, p.State)
	}
	text += "\n" + rows.String()
	if r.Replay != "" {
		text += "Recorded in " + r.Replay + "\n"
	}
	return text
}

func printAddress(out io.Writer, format cli.Format, address net.Addr) error {
	if format == cli.JSON {
		return json.NewEncoder(out).Encode(map[string]string{"listening": address.String()})
	}
	_, err := fmt.Fprintf(out, "Listening on %s\n", address)
	return err
}

// newsLog returns a spectator that writes down each new phase and all the news.
func newsLog(log io.Writer) func(host.Frame) {
	var phase wire.Phase
	return func(frame host.Frame) {
		for _, line := range frame.News {
			fmt.Fprintf(log, "  %s\n", line)
		}
		if frame.Phase != phase {
			phase = frame.Phase
			fmt.Fprintf(log, "%s for %v (match %d, seed %d)\n", phase, frame.Left, frame.Match, frame.Seed)
		}
	}
}
