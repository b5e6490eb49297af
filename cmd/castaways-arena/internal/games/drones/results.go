package drones

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"strings"
	"text/tabwriter"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/host"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/wire"
	"github.com/castaways/castaways/cmd/internal/cli"
)

// result is how a match ended.
type result struct {
	Match     int        `json:"match"`
	Seed      uint64     `json:"seed"`
	Finished  bool       `json:"finished"` // false if the server was stopped during it
	Players   []standing `json:"players"`  // best first
	Recording string     `json:"recording,omitempty"`
}

type standing struct {
	Rank   int    `json:"rank"` // equal scores share one
	Name   string `json:"name"`
	Score  int    `json:"score"`
	Energy int    `json:"energy"`
	State  string `json:"state"`
}

// clerk follows the frames, records each match and prints its result.
type clerk struct {
	out       io.Writer
	format    cli.Format
	recordDir string // empty to record nothing

	playing  bool
	last     host.Frame
	recorder *recorder // nil until the match has a drone
}

func (c *clerk) note(frame host.Frame) error {
	if frame.Phase != wire.Game && !c.playing {
		return nil
	}
	c.playing, c.last = true, frame
	err := c.record(frame)
	if frame.Phase == wire.Gameover {
		return errors.Join(err, c.closeMatch())
	}
	return err
}

func (c *clerk) record(frame host.Frame) (err error) {
	if c.recordDir == "" || len(frame.Players) == 0 {
		return nil
	}
	if c.recorder == nil {
		if c.recorder, err = newRecorder(c.recordDir, frame); err != nil {
			return err
		}
	}
	return c.recorder.add(frame)
}

// closeMatch prints the match under way, if there is one, as it stands.
func (c *clerk) closeMatch() error {
	if !c.playing {
		return nil
	}
	r := resultOf(c.last)
	var err error
	if c.recorder != nil {
		r.Recording, err = c.recorder.path, c.recorder.Close()
	}
	c.playing, c.recorder = false, nil
	if c.format == cli.JSON {
		return errors.Join(err, json.NewEncoder(c.out).Encode(r))
	}
	return errors.Join(err, r.print(c.out))
}

func resultOf(frame host.Frame) result {
	r := result{Match: frame.Match, Seed: frame.Seed, Finished: frame.Phase == wire.Gameover, Players: []standing{}}
	for place, index := range frame.Ranking() {
		player, rank := frame.Players[index], place+1
		if place > 0 && r.Players[place-1].Score == player.Score {
			rank = r.Players[place-1].Rank
		}
		r.Players = append(r.Players, standing{rank, player.Name, player.Score, player.Energy, player.Fate()})
	}
	return r
}

func (r result) print(out io.Writer) error {
	var text strings.Builder
	fmt.Fprintf(&text, "\nMatch %d, seed %d", r.Match, r.Seed)
	if !r.Finished {
		text.WriteString(", stopped early")
	}
	if len(r.Players) == 0 {
		text.WriteString(": nobody played\n")
	} else {
		text.WriteString("\nRank\tName\t  Score\tEnergy\tState\n")
	}
	for _, p := range r.Players {
		fmt.Fprintf(&text, "%4d\t%s\t%7d\t%6d\t%s\n", p.Rank, p.Name, p.Score, p.Energy, p.State)
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	if r.Recording != "" {
		fmt.Fprintf(&text, "Recorded in %s\n", r.Recording)
	}
	_, err := io.WriteString(table, text.String())
	return errors.Join(err, table.Flush())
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
