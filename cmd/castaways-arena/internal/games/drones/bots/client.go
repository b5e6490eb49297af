package bots

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"time"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/host"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/rules"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/wire"
)

const (
	patience   = 5 * time.Second // for a connection, and for each tick's replies
	retryPause = time.Second
	maxLine    = 64 << 10 // bytes
)

var errHungUp = errors.New("the server hung up")

// Client flies an Agent on a server.
type Client struct {
	Address, Name string
	Log           io.Writer // gets a line for each action
	Notices       io.Writer // gets a line for each connection made or lost
}

// Run plays until ctx ends, and connects again whenever it has to.
func (c Client) Run(ctx context.Context) {
	dialer := net.Dialer{Timeout: patience}
	var lastFailure string
	for {
		socket, err := dialer.DialContext(ctx, "tcp", c.Address)
		if err == nil {
			fmt.Fprintf(c.Notices, "connected to %s as %s\n", c.Address, c.Name)
			lastFailure = ""
			err = c.play(ctx, socket)
		}
		if ctx.Err() == nil && err.Error() != lastFailure {
			lastFailure = err.Error()
			fmt.Fprintf(c.Notices, "%v; trying again every %v\n", err, retryPause)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(retryPause):
		}
	}
}

// play uses a connection until it fails. Each one is a new drone, so it gets a new Agent.
func (c Client) play(ctx context.Context, socket net.Conn) error {
	defer socket.Close()
	stop := context.AfterFunc(ctx, func() { socket.Close() })
	defer stop()
	lines := bufio.NewScanner(socket)
	lines.Buffer(nil, maxLine)
	if _, err := fmt.Fprintf(socket, "%s;%s\n", wire.SetName, c.Name); err != nil {
		return err
	}

	var agent Agent
	var decision Decision
	ticks := time.Tick(host.Tick)
	for {
		if err := exchange(&agent, decision, socket, lines); err != nil {
			return err
		}
		previous := decision
		decision = agent.Decide()
		if decision.Action != "" || decision != previous {
			c.log(agent.reading, decision)
		}
		<-ticks
	}
}

// exchange sends one tick's requests and hears all their replies, so the agent never acts on stale news.
func exchange(agent *Agent, decision Decision, socket net.Conn, lines *bufio.Scanner) error {
	if err := socket.SetDeadline(time.Now().Add(patience)); err != nil {
		return err
	}
	if _, err := io.WriteString(socket, decision.Requests()); err != nil {
		return err
	}
	for lines.Scan() {
		if last, err := agent.Hear(lines.Text()); last || err != nil {
			return err
		}
	}
	return cmp.Or(lines.Err(), errHungUp)
}

func (c Client) log(reading wire.Reading, decision Decision) {
	s, seconds := reading.Status, reading.Clock.Seconds
	fmt.Fprintf(c.Log, "%2d:%02d  %5s %-5s  score %6d  energy %3d  %-8s  %s\n",
		seconds/60, seconds%60, place(s.Pos), s.Facing, s.Score, s.Energy, verbs[decision.Action], decision.Reason)
}

// verbs name the actions in the log.
var verbs = map[rules.Action]string{
	"": "wait", rules.Forward: "forward", rules.Backward: "backward", rules.TurnLeft: "left",
	rules.TurnRight: "right", rules.Take: "take", rules.Shoot: "shoot",
}
