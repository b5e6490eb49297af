//go:build unix

package main

import (
	"bufio"
	"encoding/json"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/castaways/internal/host/sshd/sshtest"
	"github.com/castaways/castaways/cmd/internal/testkit/needs"
	"github.com/castaways/castaways/cmd/internal/testkit/termtest"
)

const inLobby = "Press Enter when you are ready"

// plainServer is `castaways host --format json` without a terminal.
type plainServer struct {
	Listening, Invitation, Fingerprint, Link, Web string

	home    string
	process *exec.Cmd
	results *bufio.Reader
}

func startServer(tb testing.TB, flags ...string) *plainServer {
	tb.Helper()
	self, err := os.Executable()
	require.NoError(tb, err)
	s := &plainServer{home: tb.TempDir()}
	s.process = exec.Command(self, append([]string{"host", "--listen", "127.0.0.1:0", "--format", "json"}, flags...)...)
	s.process.Env = termtest.Environment(tb, s.home)
	stdout, err := s.process.StdoutPipe()
	require.NoError(tb, err)
	require.NoError(tb, s.process.Start())
	tb.Cleanup(func() { _, _ = s.process.Process.Kill(), s.process.Wait() }) // it may have ended already
	s.results = bufio.NewReader(stdout)
	require.NoError(tb, json.Unmarshal(s.nextLine(tb), s))
	return s
}

func (s *plainServer) nextLine(tb testing.TB) []byte {
	tb.Helper()
	line, err := s.results.ReadBytes('\n')
	require.NoError(tb, err)
	return line
}

// sshArgs are those of a real client that reads none of the user's files.
func (s *plainServer) sshArgs(tb testing.TB, more ...string) []string {
	tb.Helper()
	needs.Program(tb, "ssh")
	_, port, err := net.SplitHostPort(s.Listening)
	require.NoError(tb, err)
	args := strings.Fields("-F /dev/null -o StrictHostKeyChecking=accept-new -o IdentityFile=none -o LogLevel=ERROR")
	known := "UserKnownHostsFile=" + filepath.Join(s.home, "known_hosts")
	return append(append(args, "-o", known, "-p", port, s.Invitation+"@127.0.0.1"), more...)
}

func TestTheRealSSHPlaysAWholeRound(t *testing.T) {
	t.Parallel()
	server := startServer(t, "--duration", "1s", "--mode", "gale")
	guest := termtest.Start(t, termtest.Options{Program: "ssh", Releases: true}, server.sshArgs(t)...)
	guest.WaitFor(inLobby, "Marlin", "0:01")
	guest.Send(termtest.Enter)
	guest.WaitFor("▀", resultText)

	var result struct {
		Room    string
		Replay  string `json:"recording"`
		Players []map[string]any
	}
	require.NoError(t, json.Unmarshal(server.nextLine(t), &result))
	assert.Equal(t, server.Invitation, result.Room)
	require.Len(t, result.Players, 2)
	assert.Subset(t, result.Players[0], map[string]any{"name": "Marlin", "bot": false})
	assert.IsType(t, 0.0, result.Players[0]["score"])
	assert.Equal(t, true, result.Players[1]["bot"])
	assert.True(t, filepath.IsAbs(result.Replay))
	assert.Zero(t, termtest.Start(t, termtest.Options{}, "replay", "--verify", result.Replay).Wait())

	data, _, _ := strings.Cut(result.Replay, "/castaways/host/")
	latest := termtest.Start(t, termtest.Options{Env: []string{"XDG_DATA_HOME=" + data}}, "replay", "--verify")
	assert.Zero(t, latest.Wait(), "a hosted round is among the replays")

	require.NoError(t, server.process.Process.Signal(syscall.SIGTERM))
	guest.AssertRestored()
	assert.Contains(t, guest.Screen(), "The host has closed the game")
	assert.NoError(t, server.process.Wait())
}

func TestTheRealSSHIsToldHowToJoinAndSeesTheFingerprint(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	for _, more := range [][]string{{"id"}, {"-T"}} {
		said, err := exec.Command("ssh", server.sshArgs(t, more...)...).CombinedOutput()
		assert.Error(t, err)
		assert.Contains(t, string(said), "To join")
	}
	known, err := exec.Command("ssh-keygen", "-lf", filepath.Join(server.home, "known_hosts")).Output()
	require.NoError(t, err)
	assert.Contains(t, string(known), " "+server.Fingerprint+" ")
}

func TestTheRealSSHIsToldThatAPassphraseIsNotNeededAndThatTheHostIsFull(t *testing.T) {
	t.Parallel()
	server := startServer(t, "--max-per-address", "1")
	key := filepath.Join(server.home, "locked")
	args := append([]string{"-o", "LogLevel=INFO", "-o", "IdentitiesOnly=yes", "-i", key}, server.sshArgs(t)...)
	require.NoError(t, exec.Command("ssh-keygen", "-q", "-t", "ed25519", "-a", "1", "-N", "sesame", "-f", key).Run())
	guest := termtest.Start(t, termtest.Options{Program: "ssh"}, args...)
	guest.WaitFor("just press Enter", "Enter passphrase")
	guest.Send(termtest.Enter)
	guest.WaitFor(inLobby)

	said, err := exec.Command("ssh", server.sshArgs(t)...).CombinedOutput()
	assert.Error(t, err)
	assert.Contains(t, string(said), "Castaways is full: 1 guests are here from that address")
}

func TestTheHostsOwnSleepCountsAgainstNobody(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	guest := sshtest.Join(t, server.Listening, server.Invitation, sshtest.Options{})
	guest.WaitFor(inLobby)
	sshtest.Join(t, server.Listening, server.Invitation, sshtest.Options{}).WaitFor(inLobby)
	guest.Send(termtest.Enter)
	guest.WaitFor("Waiting for the others")
	require.NoError(t, server.process.Process.Signal(syscall.SIGSTOP))
	time.Sleep(7 * time.Second) // a guest who was silent for so long would no longer be ready
	require.NoError(t, server.process.Process.Signal(syscall.SIGCONT))
	time.Sleep(time.Second)
	guest.Send("t", "awake", termtest.Enter)
	guest.WaitFor("Marlin: awake", "Waiting for the others")
}

func TestAChartShowsNoPathAndARoomsNameIsTextInTheResults(t *testing.T) {
	t.Parallel()
	const name = "Zé\"\n\x1b[2J\u009b2J\x7f"
	home := homeWith(t, "secret/pond.toml", "mode = 'gale'\nduration = 1\n")
	server := startServer(t, "--public", "--chart", filepath.Join(home, "secret", "pond.toml"))
	guest := sshtest.Join(t, server.Listening, name, sshtest.Options{})
	assert.NotContains(t, guest.WaitFor(inLobby, "pond: Gale, 0:01"), "secret")
	guest.Send(termtest.Enter)

	line := strings.TrimSpace(string(server.nextLine(t)))
	assert.NotRegexp(t, `\p{Cc}`, line)
	var result struct {
		Room    string
		Players []struct{ Name string }
	}
	require.NoError(t, json.Unmarshal([]byte(line), &result))
	assert.Equal(t, name, result.Room)
	assert.Equal(t, []struct{ Name string }{{"Marlin"}}, result.Players)
}

func TestAHostsFlagsGoBeforeItsChart(t *testing.T) {
	t.Parallel()
	for want, flags := range map[string][]string{
		"First Strokes: Calm, no clock": {"--chart", "first-strokes"},
		"First Strokes: Crew, 1:30":     {"--chart", "first-strokes", "--mode", "crew", "--duration", "90s"},
	} {
		server := startServer(t, flags...)
		sshtest.Join(t, server.Listening, server.Invitation, sshtest.Options{}).WaitFor(want)
	}
}

// followInvitation joins by the line in a host's lobby.
func followInvitation(t *testing.T, own *termtest.Session) (*sshtest.Guest, string) {
	t.Helper()
	shown := own.WaitFor(inLobby, "a tunnel", "SHA256:")
	line := regexp.MustCompile(`ssh -p (\d+) (\w+)@127.0.0.1 -o HostKeyAlias=[0-9a-f]{8}`).FindStringSubmatch(shown)
	require.NotNil(t, line, own.Screen())
	guest := sshtest.Join(t, "127.0.0.1:"+line[1], line[2], sshtest.Options{})
	guest.WaitFor(inLobby, "Marlin", "Orca")
	own.WaitFor("Orca")
	return guest, line[0]
}

func TestAtATerminalTheHostPlaysToo(t *testing.T) {
	t.Parallel()
	own := termtest.Start(t, termtest.Options{}, "host", "--listen", "127.0.0.1:0")
	guest, line := followInvitation(t, own)
	own.Send(termtest.CtrlC)
	own.AssertRestored()
	assert.Contains(t, guest.Ended(), "The host has closed the game")
	assert.Regexp(t, "(?s)"+line+".*stopped hosting", own.Screen())
}

func chooseToInvite(own *termtest.Session) {
	own.WaitFor("Invite a friend")
	own.Send(termtest.Home, strings.Repeat(termtest.Down, 4), termtest.Enter)
}

func TestTheMenuInvitesAFriend(t *testing.T) {
	t.Parallel()
	own := termtest.Start(t, termtest.Options{Env: []string{"CASTAWAYS_LISTEN=127.0.0.1:0"}})
	chooseToInvite(own)
	guest, _ := followInvitation(t, own)
	guest.Send("o")
	assert.NotContains(t, guest.WaitFor("Palette"), own.Home)
	own.Send("q", "y")
	assert.Contains(t, guest.Ended(), "The host has closed the game")
	own.WaitFor("Invite a friend")
}

func TestTheMenuNamesAnAddressThatItCannotUse(t *testing.T) {
	t.Parallel()
	own := termtest.Start(t, termtest.Options{Env: []string{"CASTAWAYS_LISTEN=127.0.0.1:port"}})
	chooseToInvite(own)
	own.WaitFor("CASTAWAYS_LISTEN", "65535")
}

func TestAHostThatCannotListenSaysWhy(t *testing.T) {
	t.Parallel()
	taken := startServer(t).Listening
	for address, want := range map[string]struct {
		code int
		text string
	}{taken: {1, "address already in use"}, "127.0.0.1:": {2, "HOST:PORT"}, "127.0.0.1:70000": {2, "65535"}} {
		s := termtest.Start(t, termtest.Options{Width: 200}, "host", "--listen", address)
		assert.Equal(t, want.code, s.Wait())
		assert.Contains(t, s.Screen(), want.text)
	}
}
