// Package sshd is the SSH door: a server that offers a terminal and nothing else, no
// shell, command, subsystem, forwarding or file. It knows nothing of the game.
package sshd

import (
	"context"
	"encoding/binary"
	"errors"
	"net"
	"slices"
	"sync"

	"golang.org/x/crypto/ssh"

	"github.com/castaways/castaways/cmd/castaways/internal/host/door"
)

// Server serves guests. Set its fields before Serve.
type Server struct {
	*door.Hall
	HostKey ssh.Signer
}

// Serve closes the listener when ctx ends, and returns once every guest has
// been told and has their terminal back.
func (s *Server) Serve(ctx context.Context, listener net.Listener) {
	closing, beginClosing := context.WithCancelCause(context.WithoutCancel(ctx))
	var connections sync.WaitGroup
	defer connections.Wait()
	defer beginClosing(door.ErrClosing)
	defer context.AfterFunc(ctx, func() { _ = listener.Close() })()

	for ctx.Err() == nil {
		socket, err := s.Accept(listener, disconnection)
		if err != nil {
			return
		}
		connections.Go(func() {
			defer socket.Close()
			defer s.LogPanic(socket.RemoteAddr())
			s.serveConnection(closing, socket)
		})
	}
}

// disconnection returns a greeting and a packet that ends the connection, as in RFC 4253, 6 and 11.1.
// Clients show its reason, and it costs no key exchange.
func disconnection(reason string) []byte {
	const tooManyConnections, block, headerBytes = 12, 8, 5
	payload := ssh.Marshal(struct {
		Code             uint32 `sshtype:"1"`
		Reason, Language string
	}{Code: tooManyConnections, Reason: reason})
	padding := 2*block - (headerBytes+len(payload))%block
	header := binary.BigEndian.AppendUint32([]byte(version+"\r\n"), uint32(1+len(payload)+padding))
	return slices.Concat(header, []byte{byte(padding)}, payload, make([]byte, padding))
}

func (s *Server) serveConnection(ctx context.Context, socket *door.Socket) {
	stopWatching := context.AfterFunc(ctx, func() {
		if !socket.IsGuest() { // a guest's session must first restore their terminal
			_ = socket.Close()
		}
	})
	defer stopWatching()
	conn, channels, requests, err := ssh.NewServerConn(socket, s.config())
	if err != nil {
		return // most are port scanners, and a wrong name is logged where it is refused
	}

	session := &session{server: s, socket: socket, conn: conn, env: map[string]string{}}
	defer session.tasks.Wait()
	defer socket.Close()
	session.tasks.Go(func() { ssh.DiscardRequests(requests) }) // this refuses them, such as those for a forwarded port
	offer := awaitSession(channels)
	if offer == nil {
		return
	}
	session.tasks.Go(func() {
		for another := range channels {
			_ = another.Reject(ssh.Prohibited, howToJoin)
		}
	})
	if session.channel, session.requests, err = offer.Accept(); err == nil {
		session.run(ctx)
	}
}

// awaitSession refuses channels until a session is offered. It returns nil if none is.
func awaitSession(channels <-chan ssh.NewChannel) ssh.NewChannel {
	for offer := range channels {
		if offer.ChannelType() == "session" {
			return offer
		}
		_ = offer.Reject(ssh.Prohibited, howToJoin) // a failed write shows up as a failed read
	}
	return nil
}

const (
	noSuchRoom   = "Castaways: no room has that name. Ask the host for the line to paste; it is new at every start.\n"
	noPassphrase = "Castaways needs no passphrase. If you are asked for one, just press Enter.\n"
	version      = "SSH-2.0-Castaways"
	keyExtension = "key"
)

var errNotAdmitted = errors.New("the user name is not admitted")

// config returns how one connection is authenticated. The user name is the only
// secret. The method "none" is refused, or clients would never show their key:
// one without a key gets in through keyboard-interactive, with no questions.
func (s *Server) config() *ssh.ServerConfig {
	guessedWrong := false
	check := func(conn ssh.ConnMetadata) error {
		guessedWrong = guessedWrong || !s.Welcomes(conn.User(), conn.RemoteAddr())
		if guessedWrong {
			return errNotAdmitted
		}
		return nil
	}
	askNothing := func(conn ssh.ConnMetadata, _ ssh.KeyboardInteractiveChallenge) (*ssh.Permissions, error) {
		return new(ssh.Permissions), check(conn)
	}
	var reassure func() // a client asks for a key's passphrase as soon as it hears that the key will do
	config := &ssh.ServerConfig{
		ServerVersion: version,
		PreAuthConnCallback: func(conn ssh.ServerPreAuthConn) {
			reassure = sync.OnceFunc(func() { _ = conn.SendAuthBanner(noPassphrase) })
		},
		BannerCallback: func(conn ssh.ConnMetadata) string {
			if check(conn) != nil {
				return noSuchRoom
			}
			return ""
		},
		PublicKeyCallback: func(conn ssh.ConnMetadata, key ssh.PublicKey) (*ssh.Permissions, error) {
			if err := check(conn); err != nil {
				return nil, err
			}
			reassure()
			// Only the permissions of a key whose signature was verified reach the connection.
			notes := map[string]string{keyExtension: ssh.FingerprintSHA256(key)}
			return &ssh.Permissions{Extensions: notes}, nil
		},
		KeyboardInteractiveCallback: askNothing,
	}
	config.AddHostKey(s.HostKey)
	return config
}
