package server_test

import (
	"fmt"
	"net"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/host"
)

// These tests run on synctest's clock, where every delay is exact. Their
// sockets are pipes, in which a write waits until it is read.

type pipeListener struct {
	net.Listener // only its Addr would be used, and isn't
	sockets      chan net.Conn
}

func (l pipeListener) Close() error {
	close(l.sockets)
	return nil
}

func (l pipeListener) Accept() (net.Conn, error) {
	if socket, open := <-l.sockets; open {
		return socket, nil
	}
	return nil, net.ErrClosed
}

func serveOnPipes(t *testing.T, settings host.Settings) (connect func() *client) {
	t.Helper()
	listener := pipeListener{sockets: make(chan net.Conn)}
	serveOn(t, listener, settings)
	return func() *client {
		near, far := net.Pipe()
		listener.sockets <- far
		return newClient(t, near)
	}
}

func TestLinesAreWrittenWholeAndApartWithRepliesFirst(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		connect := serveOnPipes(t, endlessGame(t, ">"))
		c, start := connect(), time.Now()
		c.send("g\nsay;hi\nq\no\n")
		synctest.Wait()
		for i, want := range []string{"g;Game;0", "s;0;0;east;game;0;100", "o;", "notification;drone1: hi"} {
			buffer := make([]byte, 1024)
			n, err := c.Read(buffer)
			require.NoError(t, err)
			assert.Equal(t, want+"\n", string(buffer[:n]))
			assert.Equal(t, time.Duration(i)*3*time.Millisecond, time.Since(start))
		}
	})
}

func TestOnlyAClientThatForgetsItsLineFeedIsReminded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		connect := serveOnPipes(t, endlessGame(t, ">"))
		forgetful, careful := connect(), connect()
		time.Sleep(10 * time.Second)
		forgetful.send("name;Ana")
		assert.Equal(t, "notification;end each request with a line feed", forgetful.await(""))

		for range 2 {
			careful.send("p\n")
			assert.Equal(t, "p;0;0", careful.await(""))
			time.Sleep(10 * time.Second)
		}
	})
}

func TestActionsPastABurstWaitTheirTurn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		connect := serveOnPipes(t, endlessGame(t, ">"+strings.Repeat(".", 30)))
		c, start := connect(), time.Now()
		c.send(strings.Repeat("w\n", 5) + "p\n" + strings.Repeat("w\np\n", 20))
		for extra := range 21 {
			assert.Equal(t, fmt.Sprintf("p;%d;0", 5+extra), c.reply())
			assert.Equal(t, time.Duration(extra)*95*time.Millisecond, time.Since(start))
		}
	})
}

func TestASteadyClientCatchesUpAfterAStall(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := serveOnPipes(t, endlessGame(t, ">"))()
		c.send(strings.Repeat("a\n", 10)) // a second's worth, held up on the way
		for range 150 {
			time.Sleep(100 * time.Millisecond)
			c.send("a\n")
		}
		start := time.Now()
		assert.Contains(t, c.ask("q"), ";-160;")
		assert.Zero(t, time.Since(start))
	})
}

func TestAClientThatIsAheadStillHearsOfItsHits(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		connect := serveOnPipes(t, endlessGame(t, "<<"))
		connect().ask("g")
		shooter, start := connect(), time.Now()
		shooter.send("e\n" + strings.Repeat("a\n", 100))
		shooter.await("h;drone1")
		assert.Less(t, time.Since(start), 100*time.Millisecond)
	})
}

func TestAClientThatNeverReadsDelaysNobodyAndIsDropped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		connect := serveOnPipes(t, endlessGame(t, ">.<"))
		bystander := connect()
		bystander.ask("g")
		connect().send("name;Deaf\nu\nu\n")
		bystander.await("hello;Deaf")
		start := time.Now()
		for range 40 {
			time.Sleep(100 * time.Millisecond)
			asked := time.Now()
			bystander.ask("e\nq")
			assert.LessOrEqual(t, time.Since(asked), 6*time.Millisecond)
			if time.Since(start) < time.Second {
				bystander.await("h;Deaf")
			}
		}
		bystander.await("goodbye;Deaf")
		assert.InDelta(t, 5, time.Since(start).Seconds(), 0.01)
	})
}

func TestACrowdThatChatsDelaysAReplyByOneLineAtMost(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		connect := serveOnPipes(t, endlessGame(t, ">"))
		listener := connect()
		for range 50 {
			connect().send(strings.Repeat("say;hi\n", 5))
		}
		listener.await("notification")
		start := time.Now()
		listener.ask("p")
		assert.LessOrEqual(t, time.Since(start), 6*time.Millisecond)
	})
}

// shortMatches has a second for each phase.
func shortMatches(t *testing.T, drawing string) host.Settings {
	t.Helper()
	settings := endlessGame(t, drawing)
	settings.Ready, settings.Game, settings.Gameover = time.Second, time.Second, time.Second
	return settings
}

func TestAClientThatBlocksOnEveryReplyInEveryPhase(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := serveOnPipes(t, shortMatches(t, ">O"))()
		time.Sleep(host.Tick / 2)
		for _, step := range []struct {
			wait                         time.Duration
			action, clock, state, senses string
		}{
			{0, "", "g;Ready;0", ";ready;", "o;breeze"},
			{time.Second, "", "g;Game;0", ";game;", "o;breeze"},
			{0, "w\n", "g;Game;0", ";dead;", "o;"},
			{time.Second, "", "g;Gameover;0", ";gameover;", "o;"},
		} {
			time.Sleep(step.wait)
			assert.Equal(t, step.clock, c.ask(step.action+"g"))
			assert.Contains(t, c.ask("q"), step.state)
			assert.Equal(t, step.senses, c.ask("o"))
		}
	})
}

func TestAClientThatStaysSilentFromOneMatchToTheNext(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := serveOnPipes(t, shortMatches(t, ">"))()
		c.ask("name;Ana\ng")
		time.Sleep(10*3*time.Second + 1500*time.Millisecond)
		assert.Equal(t, "g;Game;0", c.ask("g"))
		assert.Contains(t, c.ask("u"), "Ana#connected#0#100")
	})
}
