//go:build unix

package host

import (
	"cmp"
	"crypto/ed25519"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/crypto/ssh"

	"github.com/castaways/castaways/cmd/castaways/internal/host/sshd/sshtest"
	"github.com/castaways/castaways/cmd/castaways/internal/profile"
	"github.com/castaways/castaways/cmd/castaways/internal/room"
	"github.com/castaways/castaways/cmd/internal/lang"
	"github.com/castaways/castaways/cmd/internal/testkit/screentest"
	"github.com/castaways/castaways/cmd/internal/testkit/termtest"
	"github.com/castaways/castaways/sim"
)

const inLobby = "Press Enter when you are ready"

func TestMain(m *testing.M) {
	// Nothing of the host's own environment may reach a guest.
	if err := errors.Join(os.Setenv("LANG", "pt_BR.UTF-8"), os.Setenv("NO_COLOR", "1")); err != nil {
		panic(err)
	}
	termtest.RunAllAtOnce()
	os.Exit(m.Run())
}

func start(tb testing.TB, roundSeconds float64, options Options) *Host {
	tb.Helper()
	options.Address, options.Folder = "127.0.0.1:0", cmp.Or(options.Folder, tb.TempDir())
	options.Web, options.Limits = "127.0.0.1:0", cmp.Or(options.Limits, sshtest.PatientLimits())
	options.Setup.Rules = sim.DefaultRules()
	options.Setup.Rules.Rescue.RoundSeconds = roundSeconds
	options.Logf = func(format string, args ...any) {
		assert.NotRegexp(tb, "panic|[a-z2-7]{20}", fmt.Sprintf(format, args...), "nor the invitation")
	}
	h, err := Start(options)
	require.NoError(tb, err)
	tb.Cleanup(h.Close)
	return h
}

// small returns a guest in a window that is cheap to emulate.
func small(env ...string) sshtest.Options {
	return sshtest.Options{Options: termtest.Options{Width: 80, Height: 24, Env: env}}
}

func TestOnlyTheInvitationIsAdmittedAndItIsNewAtEveryStart(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	h, again := start(t, 60, Options{Folder: folder}), start(t, 60, Options{Folder: folder})
	assert.Regexp(t, "^[a-z2-7]{20}$", h.Invitation)
	assert.Equal(t, h.Fingerprint, again.Fingerprint)
	for _, guess := range []string{"", "root", again.Invitation, h.Invitation[1:], h.Invitation + "a"} {
		_, err := sshtest.Dial(h.Listening, guess, small())
		assert.Error(t, err, guess)
	}
	sshtest.Join(t, h.Listening, h.Invitation, small()).WaitFor("Marlin")
	sshtest.Join(t, h.Listening, strings.ToUpper(h.Invitation), small()).WaitFor("Marlin", "Orca")
}

func TestInPublicEachNameIsARoomUpToALimit(t *testing.T) {
	t.Parallel()
	h := start(t, 60, Options{Public: true, MaxRooms: 2})
	sshtest.Join(t, h.Listening, "red", small()).WaitFor("Marlin")
	assert.NotContains(t, sshtest.Join(t, h.Listening, "blue", small()).WaitFor("Marlin"), "Orca")
	sshtest.Join(t, h.Listening, "red", small()).WaitFor("Marlin", "Orca")
	assert.Contains(t, sshtest.Join(t, h.Listening, "green", small()).Ended(), "All 2 rooms are in use")
}

func TestEscapeCodesInNamesAreShownAsText(t *testing.T) {
	t.Parallel()
	h := start(t, 60, Options{Public: true})
	const name = "../\x1b]0;x\a\u009b2J[red]"
	guest, other := sshtest.Join(t, h.Listening, name, small()), sshtest.Join(t, h.Listening, name, small())
	guest.WaitFor("../?]0;x??2J[red]")
	guest.Send("n", "\x1b[200~\x1b[5mZé\rq\x1b[201~", termtest.Enter)
	other.WaitFor("?[5mZé")
	assert.NotRegexp(t, "\x1b]|\u009b|\x1b\\[5m", guest.Output()+other.Output())
}

func TestEachGuestHasTheirOwnLanguageAndColours(t *testing.T) {
	t.Parallel()
	h := start(t, 60, Options{})
	english := sshtest.Join(t, h.Listening, h.Invitation, small("COLORTERM=truecolor"))
	portuguese := sshtest.Join(t, h.Listening, h.Invitation, small("LANG=pt_BR.UTF-8", "NO_COLOR=1"))
	english.WaitFor(inLobby)
	portuguese.WaitFor("Calmaria")
	english.WaitUntil("24-bit colour", func(string) bool { return strings.Contains(english.Output(), "48;2;") })
	assert.NotContains(t, portuguese.Output(), "48;")
	h.Close()
	assert.Contains(t, portuguese.Ended(), "encerrou o jogo")
}

func TestAGuestIsRememberedByTheirKey(t *testing.T) {
	t.Parallel()
	folder, known := t.TempDir(), small()
	known.Key = sshtest.NewKey(t)
	h := start(t, 60, Options{Folder: folder})
	guest := sshtest.Join(t, h.Listening, h.Invitation, known)
	guest.Send("n", "Joana", termtest.Enter)
	guest.WaitFor("Joana", inLobby)
	h.Close()

	h = start(t, 60, Options{Folder: folder})
	stranger := small()
	stranger.Key = sshtest.NewKey(t)
	assert.NotContains(t, sshtest.Join(t, h.Listening, h.Invitation, stranger).WaitFor(inLobby), "Joana")
	sshtest.Join(t, h.Listening, h.Invitation, known).WaitFor("Joana")
}

func TestTheReleasedFolderKeepsItsHostKeyAndItsGuests(t *testing.T) {
	t.Parallel()
	folder, known := t.TempDir(), small()
	require.NoError(t, os.CopyFS(folder, os.DirFS("../../../../testdata/formats/host-v1")))
	// The sample holds no private key. Both its host and its guest had this one.
	key := ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))
	block, err := ssh.MarshalPrivateKey(key, "")
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(filepath.Join(folder, "host_key"), pem.EncodeToMemory(block), 0o600))
	known.Key, err = ssh.NewSignerFromKey(key)
	require.NoError(t, err)

	h := start(t, 60, Options{Folder: folder})
	assert.Equal(t, "SHA256:tAXFyTXI8xtDaujAEcwJslAYc9/6FKcUkd2Lw0xDhPo", h.Fingerprint)
	sshtest.Join(t, h.Listening, h.Invitation, known).WaitFor("Joana")
}

func TestTheGuestsWhoStayedAwayLongestAreForgotten(t *testing.T) {
	book := guestBook{folder: t.TempDir(), limit: 2}
	for age, key := range []string{"recent", "old", "oldest"} {
		folder := book.storeOf(key).ConfigDir
		require.NoError(t, os.Mkdir(folder, 0o700))
		require.NoError(t, os.Chtimes(folder, time.Time{}, time.Now().AddDate(0, 0, -1-age)))
	}
	book.noteVisit("oldest")
	left, _ := filepath.Glob(filepath.Join(book.folder, "*"))
	assert.ElementsMatch(t, []string{book.storeOf("recent").ConfigDir, book.storeOf("oldest").ConfigDir}, left)
}

func TestIdlenessIsCountedFromTheLastKeyOrRound(t *testing.T) {
	const limit = time.Minute
	for _, c := range []struct{ types, plays time.Duration }{{0, 0}, {time.Hour, 0}, {time.Minute, time.Hour}} {
		synctest.Test(t, func(t *testing.T) {
			began := time.Now()
			playing := func() bool { return time.Since(began) <= c.plays }
			lastKey := func() time.Time { return began.Add(min(time.Since(began), c.types)) }
			idle := idleness{playing: playing, lastKey: lastKey}
			for idle.after(time.Second) <= limit {
				time.Sleep(time.Second)
			}
			assert.WithinDuration(t, began.Add(max(c.types, c.plays)+limit), time.Now(), limit/10)
		})
	}
}

func TestAnIdleGuestIsToldWhyTheyAreSentAway(t *testing.T) {
	t.Parallel()
	h := start(t, 60, Options{IdleTime: 300 * time.Millisecond})
	assert.Contains(t, sshtest.Join(t, h.Listening, h.Invitation, small()).Ended(), "idle for too long")
}

func TestAGuestWhoseLinkDiesHoldsUpNobodyAndCanComeBack(t *testing.T) {
	t.Parallel()
	h, known := start(t, 3600, Options{}), small()
	known.Key = sshtest.NewKey(t)
	link := sshtest.NewLink(t, h.Listening, 1<<30, 0)
	dropper := sshtest.Join(t, link.Address, h.Invitation, known)
	dropper.WaitFor("Marlin")
	other := sshtest.Join(t, h.Listening, h.Invitation, small())
	dropper.WaitFor("Orca")
	dropper.Send(termtest.Enter)
	other.WaitFor(inLobby)
	other.Send(termtest.Enter)
	other.WaitUntil("the round", func(screen string) bool { return !strings.Contains(screen, "Lobby") })

	mend := link.Cut()
	other.WaitFor("59:")
	require.NoError(t, dropper.Client.Close()) // package sshd tests that silence ends a session as this does
	mend()
	other.WaitFor("Marlin has gone")
	sshtest.Join(t, h.Listening, h.Invitation, known).WaitFor("You have the oars again")
}

func TestASilentGuestIsAwayUntilTheyAreHeardAgain(t *testing.T) {
	t.Parallel()
	limits := sshtest.PatientLimits()
	limits.Absence = 2 * time.Second
	h := start(t, 60, Options{Limits: limits})
	link := sshtest.NewLink(t, h.Listening, 1<<30, 0)
	sshtest.Join(t, link.Address, h.Invitation, small()).WaitFor("Marlin")
	other := sshtest.Join(t, h.Listening, h.Invitation, small())
	mend := link.Cut()
	other.WaitFor("Away: Marlin")
	mend()
	other.WaitFor("1  Marlin")
}

func TestAGuestWhoWasSilentForTooLongWakesToASoundTerminal(t *testing.T) {
	t.Parallel()
	limits := sshtest.PatientLimits()
	limits.Silence = 3 * time.Second
	h, options := start(t, 60, Options{Limits: limits}), small()
	options.Releases = true
	link := sshtest.NewLink(t, h.Listening, 1<<30, 0)
	sleeper := sshtest.Join(t, link.Address, h.Invitation, options)
	sleeper.WaitUntil("the lobby has been shown", func(string) bool {
		return strings.Contains(sleeper.Output(), "Marlin")
	})
	mend := link.Cut()
	assert.Eventually(t, func() bool { return h.rooms.Len() == 0 }, time.Minute, 10*time.Millisecond)
	mend()
	assert.Contains(t, sleeper.Ended(), "silent for too long")
}

func TestAGuestWhoStopsReadingHoldsUpNobody(t *testing.T) {
	t.Parallel()
	results := make(chan room.Result, 1)
	h := start(t, 1, Options{Finished: func(result room.Result) { results <- result }})
	client, err := sshtest.Dial(h.Listening, h.Invitation, small())
	require.NoError(t, err)
	defer client.Close()
	deaf, err := sshtest.Prepare(client, small("COLORTERM=truecolor"))
	require.NoError(t, err)
	require.NoError(t, deaf.Shell())
	other := sshtest.Join(t, h.Listening, h.Invitation, small())
	other.WaitFor("Marlin", "Orca")
	_, err = deaf.Write([]byte(termtest.Enter))
	require.NoError(t, err)
	other.Send(termtest.Enter)
	other.WaitUntil("the end of the round", func(screen string) bool {
		_ = deaf.WindowChange(100, 320) // whole pictures soon fill all that buffers them
		return strings.Contains(screen, "0:00") || strings.Contains(screen, "rematch")
	})
	assert.Len(t, (<-results).Players, 2)
}

func TestOnASlowLinkTheSeaIsDrawnInText(t *testing.T) {
	t.Parallel()
	h := start(t, 60, Options{})
	link := sshtest.NewLink(t, h.Listening, 25_000, 100*time.Millisecond)
	guest := sshtest.Join(t, link.Address, h.Invitation, small("COLORTERM=truecolor"))
	again := time.Tick(2 * time.Second)
	guest.WaitUntil("the lobby in text", func(screen string) bool {
		select {
		case <-again: // a busy machine can spoil the first measure, and a whole picture gives another
			require.NoError(t, guest.Shell.WindowChange(24, 80))
		default:
		}
		return strings.Contains(screen, inLobby) && strings.Contains(screen, "~") && !strings.ContainsAny(screen, "▀▄")
	})
}

func TestFromTheMenuABusyPortIsNoObstacleAndLeavingClosesTheServer(t *testing.T) {
	t.Parallel()
	busy := start(t, 60, Options{})
	options := busy.options
	options.Address = busy.Listening
	s := profile.New(profile.Memory(), lang.Locale{})
	own, err := Invite(s, options)
	require.NoError(t, err)
	h := own.(*ownVisit).host
	u := screentest.Start(t, own)
	u.Sees(h.Invitation+"@127.0.0.1 -o HostKeyAlias=", h.Fingerprint, "a forwarded port or a tunnel")
	guest := sshtest.Join(t, h.Listening, h.Invitation, small())
	u.WaitFor("Orca")
	assert.NotContains(t, guest.WaitFor("Lobby"), h.Invitation)
	u.Press("q", "y")
	assert.Contains(t, guest.Ended(), "The host has closed the game")
	_, err = net.Dial("tcp", h.Listening)
	assert.Error(t, err)
}

func TestAFloodOfOneKindOfLineIsCountedAndHidesNoOther(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var lines []string
		logf := limitLog(func(format string, args ...any) { lines = append(lines, fmt.Sprintf(format, args...)) })
		for stranger := range logBurst + 5000 {
			logf("%d was turned away", stranger)
		}
		logf("a round broke down")
		for range 2 {
			time.Sleep(time.Second)
			logf("%d was turned away", 7)
		}
		assert.Equal(t, []string{
			"a round broke down", "7 was turned away (lines like this that were left out: 5000)", "7 was turned away",
		}, lines[logBurst:])
	})
}

func TestAFullHostLogsFewOfThoseItTurnsAway(t *testing.T) {
	t.Parallel()
	var lines atomic.Int64
	limits := sshtest.PatientLimits()
	limits.Connections = 0
	h, err := Start(Options{
		Address: "127.0.0.1:0", Folder: t.TempDir(), Limits: limits, Logf: func(string, ...any) { lines.Add(1) },
	})
	require.NoError(t, err)
	began := time.Now()
	for range logBurst + 100 {
		socket, err := net.Dial("tcp", h.Listening)
		require.NoError(t, err)
		require.NoError(t, socket.(*net.TCPConn).CloseWrite())
		said, _ := io.ReadAll(socket)
		require.Contains(t, string(said), "Castaways is full")
		require.NoError(t, socket.Close())
	}
	h.Close()
	assert.InDelta(t, logBurst, lines.Load(), logPerSecond*time.Since(began).Seconds())
}
