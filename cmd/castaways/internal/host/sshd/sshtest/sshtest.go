//go:build unix

// Package sshtest is a guest for tests: an SSH client with a terminal emulator,
// and a link on loopback that can be slow or go dead.
package sshtest

import (
	"cmp"
	"crypto/ed25519"
	"errors"
	"io"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/crypto/ssh"

	"github.com/castaways/castaways/cmd/castaways/internal/host/door"
	"github.com/castaways/castaways/cmd/internal/testkit/termtest"
)

// Options describe a guest. Of the terminal's, Env is sent, with TERM as the terminal's name.
type Options struct {
	termtest.Options
	Key  ssh.Signer // nil for none
	From string     // a loopback address other than 127.0.0.1
}

// PatientLimits are the default limits, but with times that no busy machine exceeds.
func PatientLimits() door.Limits {
	limits := door.DefaultLimits()
	limits.LoginTime, limits.Absence = time.Hour, time.Hour
	limits.Silence, limits.LeaveTime = time.Hour, time.Hour
	return limits
}

// NewKey returns a fresh key.
func NewKey(tb testing.TB) ssh.Signer {
	tb.Helper()
	_, private, err := ed25519.GenerateKey(nil)
	require.NoError(tb, err)
	key, err := ssh.NewSignerFromKey(private)
	require.NoError(tb, err)
	return key
}

// Dial logs in. Its error includes what the server said.
func Dial(address, user string, options Options) (*ssh.Client, error) {
	dialer := net.Dialer{LocalAddr: &net.TCPAddr{IP: net.ParseIP(cmp.Or(options.From, "127.0.0.1"))}}
	socket, err := dialer.Dial("tcp", address)
	if err != nil {
		return nil, err
	}
	var banner error
	config := &ssh.ClientConfig{
		User:            user,
		HostKeyCallback: ssh.InsecureIgnoreHostKey(),
		BannerCallback:  func(message string) error { banner = errors.New(message); return nil },
		Auth: []ssh.AuthMethod{
			ssh.KeyboardInteractive(func(string, string, []string, []bool) ([]string, error) { return nil, nil }),
		},
	}
	if options.Key != nil {
		config.Auth = []ssh.AuthMethod{ssh.PublicKeys(options.Key)}
	}
	conn, channels, requests, err := ssh.NewClientConn(socket, address, config)
	if err != nil {
		return nil, errors.Join(err, banner)
	}
	return ssh.NewClient(conn, channels, requests), nil
}

// Shell is a session with a terminal's two streams.
type Shell struct {
	*ssh.Session
	io.Reader
	io.Writer
}

// Prepare asks for a terminal, and leaves the shell to be started.
func Prepare(client *ssh.Client, options Options) (*Shell, error) {
	session, err := client.NewSession()
	if err != nil {
		return nil, err
	}
	name := "xterm-256color"
	for _, variable := range options.Env {
		if key, value, _ := strings.Cut(variable, "="); key == "TERM" {
			name = value
		} else {
			_ = session.Setenv(key, value) // the server may refuse it
		}
	}
	keys, keysErr := session.StdinPipe()
	screen, screenErr := session.StdoutPipe()
	width, height := options.Size()
	return &Shell{session, screen, keys}, errors.Join(keysErr, screenErr, session.RequestPty(name, height, width, nil))
}

// Guest is a client at a terminal.
type Guest struct {
	*termtest.Window
	Client *ssh.Client
	Shell  *Shell
}

// Join logs in and starts the shell, until the test ends.
func Join(tb testing.TB, address, user string, options Options) *Guest {
	tb.Helper()
	client, err := Dial(address, user, options)
	require.NoError(tb, err)
	tb.Cleanup(func() { _ = client.Close() })
	shell, err := Prepare(client, options)
	require.NoError(tb, err)
	require.NoError(tb, shell.Shell())
	return &Guest{termtest.NewWindow(tb, shell, options.Options), client, shell}
}

// Ended waits for the end of the session, checks that the terminal is restored, and returns what it shows.
func (g *Guest) Ended() string {
	g.WaitClosed()
	g.AssertModesOff()
	return strings.TrimSpace(g.Screen())
}
