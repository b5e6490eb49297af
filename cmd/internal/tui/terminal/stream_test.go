package terminal_test

import (
	"io"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/castaways/castaways/cmd/internal/tui"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/render/grid"
)

// link carries a limited number of bytes a second, and queues the rest without bound, as networks nearly do.
type link struct {
	*io.PipeReader
	roundTrip time.Duration
	pings     atomic.Int32

	mutex          sync.Mutex
	bytesPerSecond int
	busyUntil      time.Time
	worstDelay     time.Duration // from a write to its arrival
	frames         int
}

func (l *link) Write(data []byte) (int, error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	queued := max(time.Until(l.busyUntil), 0) + time.Duration(len(data))*time.Second/time.Duration(l.bytesPerSecond)
	l.busyUntil = time.Now().Add(queued)
	l.worstDelay = max(l.worstDelay, queued+l.roundTrip/2)
	l.frames += strings.Count(string(data), "\x1b[?2026h")
	return len(data), nil
}

func (l *link) Ping() error {
	l.pings.Add(1)
	l.mutex.Lock()
	queued := max(time.Until(l.busyUntil), 0)
	l.mutex.Unlock()
	time.Sleep(queued + l.roundTrip)
	return nil
}

// play draws for a while at a given speed of the link. Like the sea's, its
// frames cost about 45 KB a second, or 7 once the link is called slow, but come in bursts.
func (l *link) play(s *terminal.Stream, bytesPerSecond, seconds int) (worstDelay time.Duration, framesPerSecond int) {
	l.mutex.Lock()
	l.bytesPerSecond, l.worstDelay, l.frames = bytesPerSecond, 0, 0
	l.mutex.Unlock()
	for frame := range 30 * seconds {
		cells := 1450
		if s.Abilities().SlowLink {
			cells = 200
		}
		if frame%100 >= 90 { // the whole picture shakes
			cells = 2000
		}
		s.Draw(func(g *grid.Grid) { g.Fill(0, 0, 100, cells/100, grid.Cell{Glyph: strconv.Itoa(frame % 10)}) })
		time.Sleep(time.Second / 30)
	}
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.worstDelay, l.frames / seconds
}

func onALink(t *testing.T, bytesPerSecond int, roundTrip time.Duration, test func(*link, *terminal.Stream)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		keys, _ := io.Pipe()
		l := &link{PipeReader: keys, bytesPerSecond: bytesPerSecond, roundTrip: roundTrip}
		s := terminal.OpenStream(l, terminal.StreamOptions{
			Width: 100, Height: 20, Abilities: tui.Abilities{Unicode: true, Colors: 1 << 24},
		})
		test(l, s)
		s.Restore()
		assert.NoError(t, l.Close())
		assert.NoError(t, s.Wait())
	})
}

func TestASlowLinkIsKnownAtOnceAndKeptUpWith(t *testing.T) {
	onALink(t, 25_000, 100*time.Millisecond, func(l *link, s *terminal.Stream) {
		time.Sleep(time.Second)
		assert.Equal(t, tui.Abilities{Unicode: true, Colors: 256, SlowLink: true}, s.Abilities())
		assert.Equal(t, terminal.Changed, (<-s.Events()).Kind)
		delay, frames := l.play(s, 25_000, 30)
		assert.Less(t, delay, 300*time.Millisecond)
		assert.GreaterOrEqual(t, frames, 24)
	})
}

func TestTheStyleFollowsALinkThatChanges(t *testing.T) {
	onALink(t, 1_000_000, 100*time.Millisecond, func(l *link, s *terminal.Stream) {
		l.play(s, 1_000_000, 5)
		assert.False(t, s.Abilities().SlowLink)
		delay, _ := l.play(s, 25_000, 3)
		assert.True(t, s.Abilities().SlowLink)
		assert.Less(t, delay, 700*time.Millisecond)
		l.play(s, 1_000_000, 6)
		assert.False(t, s.Abilities().SlowLink)
	})
}

func TestALongLinkIsNotASlowOne(t *testing.T) {
	onALink(t, 1_000_000, 600*time.Millisecond, func(l *link, s *terminal.Stream) {
		_, frames := l.play(s, 1_000_000, 20)
		assert.False(t, s.Abilities().SlowLink)
		assert.GreaterOrEqual(t, frames, 28)
	})
}

func TestADistantTerminalIsJudgedByItsOwnVariables(t *testing.T) {
	t.Setenv("NO_COLOR", "1")
	for env, want := range map[string]tui.Abilities{
		"":                                {Unicode: true, Colors: 256},
		"TERM=xterm LANG=pt_BR.UTF-8":     {Unicode: true, Colors: 256},
		"TERM=xterm-kitty LANG=en_IN":     {Unicode: true, Colors: 1 << 24},
		"TERM=unknown COLORTERM=24bit":    {Unicode: true, Colors: 1 << 24},
		"TERM=screen COLORTERM=truecolor": {Unicode: true, Colors: 256},
		"TERM=screen TMUX=/tmp/t,1,0":     {Unicode: true, Colors: 256},
		"TERM=rxvt-unicode-256color":      {Unicode: true, Colors: 256},
		"TERM=linux LANG=C.utf8 LC_ALL=C": {Colors: 8},
		"TERM=vt100 LANG=de_DE.ISO8859-1": {},
		"TERM=xterm-kitty NO_COLOR=1":     {Unicode: true},
	} {
		getenv := func(name string) string {
			return strings.TrimPrefix(regexp.MustCompile(`\b`+name+`=\S*`).FindString(env), name+"=")
		}
		assert.Equal(t, want, tui.AbilitiesOf(getenv), env)
	}
}

func TestOnlyAKeyCountsAsTheLastKey(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		keys, keyboard := io.Pipe()
		l := &link{PipeReader: keys, bytesPerSecond: 1_000_000, roundTrip: time.Millisecond}
		s := terminal.OpenStream(l, terminal.StreamOptions{})
		send := func(text string) time.Time {
			time.Sleep(time.Minute)
			_, err := io.WriteString(keyboard, text)
			assert.NoError(t, err)
			synctest.Wait()
			return time.Now()
		}
		pressed := send("w")
		s.Resize(90, 30)
		send("\x1b[O") // the window has lost the focus
		assert.Equal(t, pressed, s.LastKey())
		s.Restore()
		assert.NoError(t, l.Close())
		assert.NoError(t, s.Wait())
	})
}

func TestLeavingWaitsASecondForAnAnswerThatIsOwed(t *testing.T) {
	for delay, want := range map[time.Duration]time.Duration{
		900 * time.Millisecond: 900 * time.Millisecond, time.Minute: time.Second,
	} {
		synctest.Test(t, func(t *testing.T) {
			keys, keyboard := io.Pipe()
			l := &link{PipeReader: keys, bytesPerSecond: 1_000_000}
			s, began := terminal.OpenStream(l, terminal.StreamOptions{}), time.Now()
			defer time.AfterFunc(delay, func() { _, _ = io.WriteString(keyboard, "\x1b[?62c") }).Stop()
			s.Restore()
			assert.Equal(t, want, time.Since(began))
			assert.NoError(t, l.Close())
			assert.NoError(t, s.Wait())
		})
	}
}

// A server takes a link for dead by its silence.
func TestAQuietLinkIsPingedEverySecondOrSo(t *testing.T) {
	onALink(t, 1_000_000, time.Millisecond, func(l *link, _ *terminal.Stream) {
		for range 30 {
			time.Sleep(1600 * time.Millisecond)
			assert.Positive(t, l.pings.Swap(0))
		}
	})
}
