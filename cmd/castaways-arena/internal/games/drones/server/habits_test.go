package server_test

import (
	"bufio"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Each test here has a habit of some real client, on a real socket.

func TestAClientThatSendsByteByByte(t *testing.T) {
	t.Parallel()
	c := serve(t, endlessGame(t, ">."))()
	for _, b := range "name;Java\r\nw\r\nu\r\n" {
		c.send(string(b))
		time.Sleep(time.Millisecond) // so that each byte has a packet of its own
	}
	assert.Contains(t, c.reply(), "u;Java#connected#-1#100#")
}

func TestAClientThatSendsManyTicksAtOnce(t *testing.T) {
	t.Parallel()
	c := serve(t, endlessGame(t, ">$.#"))()
	c.send("w\nq\no\nt\nq\no\nw\np\nw\no\nd\nq\no\ns\np")
	c.send("\n")
	for _, want := range []string{
		"s;1;0;east;game;-1;100", "o;blueLight", "s;1;0;east;game;994;100", "o;",
		"p;2;0", "o;blocked", "s;2;0;south;game;991;100", "o;", "p;2;0",
	} {
		assert.Equal(t, want, c.reply())
	}
}

// It loses whatever arrives while it is not scheduled, so a loaded machine may
// need several rounds. Without gaps between the lines, no round would do.
func TestAClientThatKeepsOnlyTheFirstLineOfARead(t *testing.T) {
	t.Parallel()
	c := serve(t, endlessGame(t, ">"))()
	const ticks = 10
	for observations := 0; observations < ticks*8/10; {
		observations = 0
		for range ticks {
			time.Sleep(10 * time.Millisecond) // the rest of its tick
			c.send("g\nq\no\n")
			for last := false; !last; {
				buffer := bufio.NewReader(c)
				line, err := buffer.ReadString('\n')
				require.NoError(t, err)
				dropped, _ := buffer.Peek(buffer.Buffered())
				if line == "o;\n" {
					observations++
				}
				last = strings.HasSuffix(line+string(dropped), "o;\n")
				time.Sleep(time.Millisecond) // it logs each line
			}
		}
	}
}

func TestAClientThatDecodesStrictlyAndSplitsBlindly(t *testing.T) {
	t.Parallel()
	connect := serve(t, endlessGame(t, ">"))
	strict, wild := connect(), connect()
	strict.ask("name;Ana\ng")
	wild.send("\ufeffname;Zé #1;\x01\x03\nname;Jo\xe3o\nsay;\x1b[2Jolá; ✓\x00\ncolor;1;2;3\ng\n")
	wild.reply()

	assert.Equal(t, "hello;Ze _1,", strict.await("hello"))
	assert.Equal(t, "changename;Ze _1,;Joao", strict.await(""))
	assert.Equal(t, "notification;Joao: [2Jola, ?", strict.await(""))
	assert.Equal(t, "Joao#connected#0#100#Color [A=255, R=1, G=2, B=3]", strings.Split(strict.ask("u"), ";")[2])
}

func TestClientsWithOneNameNoColourAndNoManners(t *testing.T) {
	t.Parallel()
	connect := serve(t, endlessGame(t, ">.<"))
	stayer, quitter, vanisher := connect(), connect(), connect()
	for _, c := range []*client{stayer, quitter, vanisher} {
		c.ask("name;Bot\ng")
	}
	stayer.send("e\n")
	assert.Equal(t, "h;Bot", stayer.await("h;"))
	assert.Equal(t, "d;Bot", quitter.await("d;"))

	quitter.send("quit\n")
	require.NoError(t, vanisher.Conn.(*net.TCPConn).SetLinger(0)) // a reset, as from a killed process
	vanisher.Close()
	stayer.await("goodbye;Bot")
	stayer.await("goodbye;Bot")
	const color = `#Color \[A=255, R=\d+, G=\d+, B=\d+\]`
	assert.Regexp(t, "^u;Bot#connected#-10#100"+color+";Bot#offline#0#90"+color+";Bot#offline#0#100"+color+"$",
		stayer.ask("u"))
}

func TestAClientThatClosesItsSideAndThenReads(t *testing.T) {
	t.Parallel()
	c := serve(t, endlessGame(t, ">."))()
	c.send("w\np\nq")
	require.NoError(t, c.Conn.(*net.TCPConn).CloseWrite())
	assert.Equal(t, "p;1;0", c.reply())
	assert.Equal(t, "s;1;0;east;game;-1;100", c.reply())
}
