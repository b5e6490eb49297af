package sshd

import (
	"context"
	"io"
	"net"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
	"golang.org/x/crypto/ssh"
)

// fullChannel has no room for what is written to it, until its client has been heard out.
type fullChannel struct {
	ssh.Channel
	heardOut chan struct{}
}

func (c fullChannel) Stderr() io.ReadWriter                        { return c }
func (fullChannel) Read([]byte) (int, error)                       { return 0, io.EOF }
func (fullChannel) Close() error                                   { return nil }
func (fullChannel) SendRequest(string, bool, []byte) (bool, error) { return false, nil }

func (c fullChannel) Write([]byte) (int, error) {
	<-c.heardOut
	return 0, io.EOF
}

type quietConn struct{ ssh.Conn }

func (quietConn) RemoteAddr() net.Addr                                   { return nil }
func (quietConn) SendRequest(string, bool, []byte) (bool, []byte, error) { return false, nil, nil }

// The bubble fails the test if the session and its client wait for each other.
func TestARefusedClientThatReadsNothingAndAsksOnDoesNotHangTheServer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		socket, _ := net.Pipe()
		e, channel := &entrant{Conn: socket}, fullChannel{heardOut: make(chan struct{})}
		e.open, e.shut = context.WithCancel(t.Context())
		s := &session{
			server: &Server{Logf: t.Logf}, entrant: e, conn: &ssh.ServerConn{Conn: quietConn{}}, channel: channel,
		}
		requests := make(chan *ssh.Request)
		var tasks sync.WaitGroup
		tasks.Go(func() { s.run(t.Context(), requests, func() bool { return true }, &tasks) })
		requests <- &ssh.Request{Type: "exec"}
		requests <- &ssh.Request{Type: "env"}
		close(requests)
		close(channel.heardOut)
		tasks.Wait()
		assert.Error(t, e.open.Err(), "the socket is closed")
	})
}
