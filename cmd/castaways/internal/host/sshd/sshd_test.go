//go:build unix

package sshd_test

import (
	"context"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/crypto/ssh"

	"github.com/castaways/castaways/cmd/castaways/internal/host/door"
	"github.com/castaways/castaways/cmd/castaways/internal/host/sshd"
	"github.com/castaways/castaways/cmd/castaways/internal/host/sshd/sshtest"
	"github.com/castaways/castaways/cmd/internal/testkit/termtest"
	"github.com/castaways/castaways/cmd/internal/tui/screen"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/render/grid"
)

const room = "harbour"

func TestMain(m *testing.M) {
	termtest.RunAllAtOnce()
	os.Exit(m.Run())
}

// mirror is a screen that shows a guest what the server knows of them. M makes it panic.
type mirror struct {
	*door.Guest
	keys int
}

func (m *mirror) Update(_ *screen.Loop, message screen.Message) {
	switch event, _ := message.(terminal.Event); event.Typed() {
	case "":
	case "m":
		panic("man overboard")
	default:
		m.keys++
	}
}

func (m *mirror) Draw(g *grid.Grid) {
	width, height := g.Size()
	g.Write(0, 0, grid.Style{}.Sayf("%dx%d %d colours, %d keys, secret <%s>, key <%s>",
		width, height, m.Terminal.Abilities().Colors, m.keys, m.Getenv("SECRET"), m.Key))
}

type server struct {
	address    string
	stop       func()
	log        chan string
	came, left chan struct{} // get a token as each guest's game starts and ends
}

func serve(t *testing.T, change func(*door.Limits)) server {
	t.Helper()
	t.Parallel()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	log, came, left := make(chan string, 1000), make(chan struct{}, 1000), make(chan struct{}, 1000)
	s := &sshd.Server{HostKey: sshtest.NewKey(t), Hall: &door.Hall{
		Admits: func(user string) bool { return user == room },
		Logf:   func(format string, args ...any) { log <- fmt.Sprintf(format, args...) },
		Handle: func(ctx context.Context, guest *door.Guest) (string, error) {
			came <- struct{}{}
			err := screen.New(guest.Terminal, screen.Options{}).Run(ctx, &mirror{Guest: guest})
			left <- struct{}{}
			return fmt.Sprint("goodbye: ", context.Cause(ctx)), err
		},
	}}
	limits := sshtest.PatientLimits()
	if change != nil {
		change(&limits)
	}
	s.Gate = door.NewGate(limits)
	ctx, cancel := context.WithCancel(t.Context())
	var serving sync.WaitGroup
	serving.Go(func() { s.Serve(ctx, listener) })
	t.Cleanup(serving.Wait)
	return server{listener.Addr().String(), func() { cancel(); serving.Wait() }, log, came, left}
}

func (s server) join(t *testing.T, options sshtest.Options) *sshtest.Guest {
	t.Helper()
	guest := sshtest.Join(t, s.address, room, options)
	guest.WaitFor("0 keys")
	return guest
}

func (s server) dial(t *testing.T) *ssh.Client {
	t.Helper()
	client, err := sshtest.Dial(s.address, room, sshtest.Options{})
	require.NoError(t, err)
	t.Cleanup(func() { _ = client.Close() })
	return client
}

func TestAKeyIsNotedButNotRequired(t *testing.T) {
	s := serve(t, nil)
	key := sshtest.NewKey(t)
	s.join(t, sshtest.Options{Key: key}).WaitFor("key <" + ssh.FingerprintSHA256(key.PublicKey()) + ">")
	s.join(t, sshtest.Options{}).WaitFor("key <>")
}

func TestAWrongNameIsRefusedAndToldWhy(t *testing.T) {
	s := serve(t, nil)
	for _, options := range []sshtest.Options{{}, {Key: sshtest.NewKey(t)}} {
		_, err := sshtest.Dial(s.address, "root", options)
		assert.ErrorContains(t, err, "no room has that name")
	}
}

func TestOnlyATerminalsVariablesAreTakenAndAnUnknownOnePlaysAsXterm(t *testing.T) {
	s := serve(t, nil)
	for env, want := range map[string]string{
		"TERM=../../no/such\x1b SECRET=1": " 256 colours",
		"COLORTERM=truecolor":             " 16777216 colours",
		"NO_COLOR=1":                      " 0 colours",
	} {
		s.join(t, sshtest.Options{Options: termtest.Options{Env: strings.Fields(env)}}).WaitFor(want, "secret <>")
	}
}

func TestResizesAtAnyTimeAndOfAnySize(t *testing.T) {
	s := serve(t, nil)
	shell, err := sshtest.Prepare(s.dial(t), sshtest.Options{})
	require.NoError(t, err)
	for width := range 100 {
		require.NoError(t, shell.WindowChange(25, width))
	}
	require.NoError(t, shell.Shell())
	window := termtest.NewWindow(t, shell, termtest.Options{Width: 320, Height: 100})
	window.WaitFor("99x25")
	for _, size := range []struct {
		width, height int
		want          string
	}{{0, 0, "80x24"}, {65535, 65535, "320x100"}, {1, 1, "N"}, {1<<32 - 1, 30, "320x30"}} {
		for i := range 500 {
			require.NoError(t, shell.WindowChange(20+i%7, 60+i%11))
		}
		require.NoError(t, shell.WindowChange(size.height, size.width))
		window.WaitUntil(size.want, func(screen string) bool { return strings.HasPrefix(screen, size.want) })
	}
}

func TestNothingButTheGameIsOffered(t *testing.T) {
	s := serve(t, nil)
	marker := filepath.Join(t.TempDir(), "touched")
	for name, start := range map[string]func(*ssh.Session) error{
		"a command":   func(session *ssh.Session) error { return session.Run("touch " + marker) },
		"a subsystem": func(session *ssh.Session) error { return session.RequestSubsystem("sftp") },
		"no terminal": func(session *ssh.Session) error { _ = session.Shell(); return session.Wait() },
		"a command on a terminal": func(session *ssh.Session) error {
			_ = session.RequestPty("xterm", 24, 80, nil)
			return session.Run("touch " + marker)
		},
	} {
		session, err := s.dial(t).NewSession()
		require.NoError(t, err)
		stderr, err := session.StderrPipe()
		require.NoError(t, err)
		assert.Error(t, start(session), name)
		said, _ := io.ReadAll(stderr)
		assert.Regexp(t, `^[^\n]*To join[^\n]*\n$`, string(said), name)
	}
	assert.NoFileExists(t, marker)

	_, err := s.dial(t).Dial("tcp", s.address)
	assert.ErrorContains(t, err, "To join", "a forwarded port")
	guest := s.join(t, sshtest.Options{})
	_, err = guest.Client.Listen("tcp", "127.0.0.1:0")
	assert.Error(t, err, "a port forwarded back")
	_, err = guest.Client.NewSession()
	assert.ErrorContains(t, err, "To join", "a second session")
	for _, request := range []string{"auth-agent-req@openssh.com", "x11-req", "exec", "signal"} {
		granted, err := guest.Shell.SendRequest(request, true, nil)
		assert.False(t, granted || err != nil, request)
	}
}

func TestCtrlZAPanicAndAFloodTouchOnlyTheirOwnGuest(t *testing.T) {
	s := serve(t, nil)
	bystander, guest := s.join(t, sshtest.Options{}), s.join(t, sshtest.Options{})
	guest.Send(termtest.CtrlZ, "w")
	guest.WaitFor("1 keys")
	guest.Send("m")
	assert.Contains(t, guest.Ended(), "a fault of its own")
	assert.Error(t, guest.Shell.Wait())
	assert.Contains(t, <-s.log, "man overboard")

	flooder := s.join(t, sshtest.Options{})
	flooder.Send(strings.Repeat(termtest.Down, 15000), termtest.CtrlC)
	bystander.Send("w")
	bystander.WaitFor("1 keys")
	assert.Equal(t, "goodbye: <nil>", flooder.Ended())
	assert.NoError(t, flooder.Shell.Wait())
}

func TestClosingTellsTheGuestsAndCutsOffTheRest(t *testing.T) {
	s := serve(t, nil)
	guest := s.join(t, sshtest.Options{Options: termtest.Options{Releases: true}})
	stranger := s.dial(t)
	s.stop()
	assert.Equal(t, "goodbye: the server is closing", guest.Ended())
	assert.Error(t, stranger.Wait())
}

// joinAndGoDead lets a guest in, whose link then carries nothing.
func (s server) joinAndGoDead(t *testing.T) {
	t.Helper()
	link := sshtest.NewLink(t, s.address, 1<<30, 0)
	sshtest.Join(t, link.Address, room, sshtest.Options{})
	<-s.came
	t.Cleanup(link.Cut())
}

func TestClosingDoesNotWaitForADeadLink(t *testing.T) {
	s := serve(t, func(limits *door.Limits) { limits.LeaveTime = 50 * time.Millisecond })
	s.joinAndGoDead(t)
	s.stop()
	assert.Len(t, s.left, 1)
}

func TestADeadLinkEndsItsGameAndFreesItsPlace(t *testing.T) {
	s := serve(t, func(limits *door.Limits) {
		limits.Silence, limits.LeaveTime, limits.Connections = time.Second, time.Second, 1
	})
	s.joinAndGoDead(t)
	<-s.left
	s.dial(t)
}

func TestConnectionsAreLimitedInAllAndForEachAddress(t *testing.T) {
	s := serve(t, func(limits *door.Limits) { limits.Connections, limits.PerAddress = 3, 2 })
	refusal := func() error {
		_, err := sshtest.Dial(s.address, room, sshtest.Options{})
		return err
	}
	s.join(t, sshtest.Options{})
	s.join(t, sshtest.Options{})
	assert.ErrorContains(t, refusal(), "2 guests are here from that address")

	if runtime.GOOS != "linux" {
		t.Skip("loopback has only one address here")
	}
	s.join(t, sshtest.Options{From: "127.0.0.2"})
	_, err := sshtest.Dial(s.address, room, sshtest.Options{From: "127.0.0.3"})
	assert.Error(t, err)
}

func TestIdleSocketsKeepNobodyOut(t *testing.T) {
	s := serve(t, func(limits *door.Limits) { limits.PerAddress = 4 })
	first := s.join(t, sshtest.Options{})
	for range 50 {
		socket, err := net.Dial("tcp", s.address)
		require.NoError(t, err)
		t.Cleanup(func() { _ = socket.Close() })
	}
	s.join(t, sshtest.Options{})
	first.Send("w")
	first.WaitFor("1 keys")
}

func TestALoginThatAsksForNothingIsClosed(t *testing.T) {
	s := serve(t, func(limits *door.Limits) { limits.LoginTime = 2 * time.Second })
	assert.ErrorIs(t, s.dial(t).Wait(), io.EOF)
}

func TestGuessesWaitTheirTurn(t *testing.T) {
	s := serve(t, func(limits *door.Limits) { limits.ArrivalsPerAddress = door.Rate{Burst: 2, PerSecond: 20} })
	began := time.Now()
	for guess := range 8 {
		_, err := sshtest.Dial(s.address, fmt.Sprint(guess), sshtest.Options{})
		assert.Error(t, err)
	}
	assert.GreaterOrEqual(t, time.Since(began), (8-2)*time.Second/20)
	s.join(t, sshtest.Options{})
}

func TestAClassOfSixtyGetsInFromOneAddress(t *testing.T) {
	s := serve(t, nil)
	var pupils sync.WaitGroup
	for range 60 {
		pupils.Go(func() { s.join(t, sshtest.Options{Options: termtest.Options{Width: 60, Height: 20}}) })
	}
	pupils.Wait()
}

func TestTheHostKeyIsKeptAndPrivate(t *testing.T) {
	path := filepath.Join(t.TempDir(), "host", "host_key")
	first, err := sshd.HostKey(path)
	require.NoError(t, err)
	for range 2 {
		again, err := sshd.HostKey(path)
		require.NoError(t, err)
		assert.Equal(t, first.PublicKey(), again.PublicKey())
		info, err := os.Stat(path)
		require.NoError(t, err)
		assert.EqualValues(t, 0o600, info.Mode().Perm())
		require.NoError(t, os.Chmod(path, 0o644))
	}

	require.NoError(t, os.WriteFile(path, []byte("my diary"), 0o600))
	_, err = sshd.HostKey(path)
	assert.ErrorContains(t, err, path+" is not a host key")
	kept, _ := os.ReadFile(path)
	assert.Equal(t, "my diary", string(kept))
}

func TestHostsThatStartAtOnceShareOneKey(t *testing.T) {
	path := filepath.Join(t.TempDir(), "host", "host_key")
	var keys [8]ssh.Signer
	var hosts sync.WaitGroup
	for i := range keys {
		hosts.Go(func() { keys[i], _ = sshd.HostKey(path) })
	}
	hosts.Wait()
	for _, key := range keys {
		require.NotNil(t, key)
		assert.Equal(t, keys[0].PublicKey(), key.PublicKey())
	}
}
