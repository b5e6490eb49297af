package sshd

import (
	"io"
	"net"
	"testing"
	"testing/synctest"
	"time"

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
		conn, _ := net.Pipe()
		channel, requests := fullChannel{heardOut: make(chan struct{})}, make(chan *ssh.Request)
		s := &session{
			server: &Server{Limits: DefaultLimits(), Logf: t.Logf}, socket: newSocket(conn, DefaultLimits()),
			conn: &ssh.ServerConn{Conn: quietConn{}}, channel: channel, requests: requests,
		}
		s.tasks.Go(func() { s.run(t.Context()) })
		requests <- &ssh.Request{Type: "exec"}
		requests <- &ssh.Request{Type: "env"}
		close(requests)
		close(channel.heardOut)
		s.tasks.Wait()
		assert.Error(t, s.socket.open.Err(), "the socket is closed")
	})
}

func TestAGuestStaysForAsLongAsTheyAreHeardFrom(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		conn, client := net.Pipe()
		s, began := newSocket(conn, DefaultLimits()), time.Now()
		s.becomeGuest()
		go func() {
			for range 30 {
				time.Sleep(10 * time.Second)
				_, _ = io.WriteString(client, "w")
			}
		}()
		heard, err := io.ReadAll(s)
		assert.Error(t, err)
		assert.Len(t, heard, 30)
		assert.Equal(t, (30*10+13)*time.Second, time.Since(began))
	})
}
