package server_test

import (
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/server"
)

func TestJunkCostsNothingAndDrawsAFewComplaints(t *testing.T) {
	t.Parallel()
	c := serve(t, endlessGame(t, ">."))()
	c.send("jump\n")
	assert.Equal(t, "notification;unknown command 'jump': use w s a d t e o q g p u name color say quit", c.await(""))

	var everyByte []byte
	for b := range 256 {
		everyByte = append(everyByte, byte(b))
	}
	c.send(strings.Repeat(string(everyByte), 50) + "\n\n\ncolor;red\nname\n")
	for range 9 {
		assert.Regexp(t, `^notification;unknown command '[ -~]*': use [a-z ]*$`, c.await(""))
	}
	c.send("q\n")
	assert.Equal(t, "s;0;0;east;game;0;100", c.await(""))
}

func TestTheLongestLineIsServed(t *testing.T) {
	t.Parallel()
	c := serve(t, endlessGame(t, ">"))()
	assert.Equal(t, "p;0;0", c.ask("p"+strings.Repeat(" ", server.MaxLineBytes-2)))
}

func TestAClientPastALimitIsDroppedAndHarmsNobody(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ repeated, why string }{
		"an endless line":    {"x", "a line is longer than 4096 bytes"},
		"a flood of actions": {"a\n", "over 1024 requests are waiting"},
		"a flood of queries": {"u\n", "over 1024 requests are waiting"},
		"a flood of chat":    {"say;hi\n", "over 1024 requests are waiting"},
		"a flood of nothing": {"\n", "over 1024 requests are waiting"},
	} {
		t.Run(name, func(t *testing.T) {
			connect := serve(t, endlessGame(t, ">.^"))
			bystander, offender := connect(), connect()
			bystander.ask("g")
			offender.ask("name;Mal\ng")

			flood := strings.Repeat(c.repeated, 2*server.MaxLineBytes)
			_, _ = io.WriteString(offender, flood) // it may be cut off already
			assert.Contains(t, offender.await("notification;disconnected"), c.why)
			bystander.await("goodbye;Mal")
			assert.Equal(t, "s;1;0;east;game;-1;100", bystander.ask("w\nq"))
		})
	}
}

func TestAFullServerSaysSoUntilSomeoneLeaves(t *testing.T) {
	t.Parallel()
	connect := serve(t, endlessGame(t, ">"))
	first := connect()
	for range server.MaxConnections - 1 {
		connect()
	}
	assert.Equal(t, "notification;disconnected: the server is full, with 256 connections", connect().await(""))
	assert.Equal(t, "p;0;0", first.ask("p"))

	first.Close()
	for admitted := false; !admitted; {
		c := connect()
		_, _ = io.WriteString(c, "p\n") // it may be turned away already
		line, _ := c.lines.ReadString('\n')
		admitted = line == "p;0;0\n"
		require.NoError(t, c.Close())
	}
}
