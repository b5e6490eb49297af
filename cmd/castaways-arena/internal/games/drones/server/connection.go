package server

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"time"

	"golang.org/x/time/rate"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/host"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/wire"
)

// errLeft ends a connection that nobody is to blame for.
var errLeft = errors.New("the client left")

// connection is one client's socket. One goroutine reads it; another serves
// the requests in order and does all the writing.
type connection struct {
	server *Server
	socket net.Conn // Go turns Nagle's algorithm off, so each write leaves at once
	client *host.Client
	end    context.CancelCauseFunc

	requests   chan wire.Request
	hits, news chan string // apart, so that chat cannot crowd out a fight

	requestPace, actionPace *rate.Limiter
	lastWrite               time.Time
}

// attend serves a socket to its end, and closes it.
func (s *Server) attend(ctx context.Context, socket net.Conn) {
	stop := context.AfterFunc(ctx, func() { socket.Close() }) // frees a blocked write
	defer stop()
	ctx, end := context.WithCancelCause(ctx)
	defer end(nil)
	c := &connection{
		server: s, socket: socket, end: end,
		requests:    make(chan wire.Request, MaxQueued),
		hits:        make(chan string, maxPushes),
		news:        make(chan string, maxPushes),
		requestPace: rate.NewLimiter(rate.Every(requestGap), requestBurst),
		actionPace:  rate.NewLimiter(rate.Every(s.actionGap), actionBurst),
	}
	s.mu.Lock()
	c.client = s.host.Connect(c.push)
	s.mu.Unlock()

	go c.read()
	for ctx.Err() == nil {
		c.serveNext(ctx)
	}

	fault := context.Cause(ctx)
	if errors.Is(fault, errLeft) || errors.Is(fault, context.Canceled) {
		fault = nil
	}
	s.mu.Lock()
	c.client.Leave(fault)
	s.mu.Unlock()
	c.keepGap()
	hangUp(socket, fault)
}

// hangUp closes a socket. It first tells the client its fault, if any, unless the client is not reading.
func hangUp(socket net.Conn, fault error) {
	if fault != nil && !errors.Is(fault, errNotReading) {
		_ = writeLine(socket, wire.TagNotice.Line("disconnected: "+fault.Error()))
	}
	socket.Close()
}

// read queues requests until the socket ends. Those already queued are still served.
func (c *connection) read() {
	defer close(c.requests)
	input := bufio.NewReader(c.socket)
	if _, err := input.Peek(1); err != nil {
		return
	}
	// A beginner's client that forgets its line feeds would wait for ever, with no clue.
	reminder := time.AfterFunc(firstLinePatience, func() {
		c.push(wire.TagNotice, "end each request with a line feed")
	})
	defer reminder.Stop()

	lines := bufio.NewScanner(input)
	lines.Buffer(nil, MaxLineBytes)
	for complaints := 0; lines.Scan(); {
		reminder.Stop()
		request, err := wire.ParseRequest(lines.Text())
		if err != nil && complaints < maxComplaints {
			complaints++
			c.push(wire.TagNotice, err.Error())
		}
		select {
		case c.requests <- request: // a malformed one is blank, but counts toward a flood
		default:
			c.end(errFlood)
			return
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		c.end(errLongLine)
	}
}

// push is a [host.Push].
func (c *connection) push(tag wire.Tag, fields ...string) {
	queue := c.news
	if tag == wire.TagHit || tag == wire.TagDamage {
		queue = c.hits
	}
	select {
	case queue <- tag.Line(fields...):
	default:
	}
}

// serveNext serves one request or, only if none waits, sends one push.
func (c *connection) serveNext(ctx context.Context) {
	c.keepGap()
	hits, news := c.hits, c.news
	if len(c.requests) > 0 {
		hits, news = nil, nil
	}
	select {
	case request, open := <-c.requests:
		if !open || request.Verb == wire.Quit {
			c.end(errLeft)
			return
		}
		c.serve(ctx, request)
	case line := <-hits:
		c.write(line)
	case line := <-news:
		c.write(line)
	case <-ctx.Done():
	}
}

func (c *connection) serve(ctx context.Context, request wire.Request) {
	wait := c.requestPace.Reserve().Delay()
	if _, ok := request.Verb.Action(); ok {
		wait = max(wait, c.actionPace.Reserve().Delay())
	}
	if wait > 0 {
		c.pushFor(ctx, wait)
	}
	if request.Verb == "" || ctx.Err() != nil {
		return
	}
	if reply := c.handle(request); reply != nil {
		c.write(reply.String())
	}
}

func (c *connection) handle(request wire.Request) fmt.Stringer {
	c.server.mu.Lock()
	defer c.server.mu.Unlock()
	return c.client.Handle(request)
}

// pushFor sends pushes while a request waits. Otherwise a client whose queue is
// never empty would hear of no hit.
func (c *connection) pushFor(ctx context.Context, wait time.Duration) {
	ctx, cancel := context.WithTimeout(ctx, wait)
	defer cancel()
	for ctx.Err() == nil {
		select {
		case line := <-c.hits:
			c.write(line)
		case line := <-c.news:
			c.write(line)
		case <-ctx.Done():
		}
	}
}

func (c *connection) keepGap() { time.Sleep(lineGap - time.Since(c.lastWrite)) }

func (c *connection) write(line string) {
	c.keepGap()
	if err := writeLine(c.socket, line); errors.Is(err, os.ErrDeadlineExceeded) {
		c.end(errNotReading)
	} else if err != nil {
		c.end(errLeft)
	}
	c.lastWrite = time.Now()
}

func writeLine(socket net.Conn, line string) error {
	if err := socket.SetWriteDeadline(time.Now().Add(writePatience)); err != nil {
		return err
	}
	_, err := io.WriteString(socket, line+"\n")
	return err
}
