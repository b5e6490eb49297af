package sshd

import (
	"io"
	"net"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"
	"golang.org/x/crypto/ssh"

	"github.com/castaways/castaways/cmd/castaways/internal/host/door"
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
		conn, _ := net.Pipe()
		channel, requests := fullChannel{heardOut: make(chan struct{})}, make(chan *ssh.Request)
		gate := door.NewGate(door.DefaultLimits())
		socket, err := gate.Enter(conn)
		require.NoError(t, err)
		s := &session{
			server: &Server{Hall: &door.Hall{Gate: gate, Logf: t.Logf}}, socket: socket,
			conn: &ssh.ServerConn{Conn: quietConn{}}, channel: channel, requests: requests,
		}
		s.tasks.Go(func() { s.run(t.Context()) })
		requests <- &ssh.Request{Type: "exec"}
		requests <- &ssh.Request{Type: "env"}
		close(requests)
		close(channel.heardOut)
		s.tasks.Wait()
		select {
		case <-socket.Closed():
		default:
			t.Error("the socket is open")
		}
	})
}
