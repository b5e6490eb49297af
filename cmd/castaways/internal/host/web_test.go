//go:build unix

package host

import (
	"bytes"
	"io"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/castaways/internal/host/sshd/sshtest"
	"github.com/castaways/castaways/cmd/castaways/internal/host/web/webtest"
	"github.com/castaways/castaways/cmd/castaways/internal/room"
)

func request(t *testing.T, h *Host, method, path string, header http.Header) (status int, body string) {
	t.Helper()
	asked, err := http.NewRequestWithContext(t.Context(), method, "http://"+h.Web+path, nil)
	require.NoError(t, err)
	asked.Header = header
	response, err := http.DefaultClient.Do(asked)
	require.NoError(t, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	return response.StatusCode, string(text)
}

func TestTheWebDoorServesItsPageAndNothingElse(t *testing.T) {
	t.Parallel()
	h := start(t, 60, Options{})
	assert.Equal(t, "http://"+h.Web+"/#"+h.Invitation, h.Link)
	status, page := request(t, h, "GET", "/", http.Header{"Accept-Language": {"de, pt-BR;q=0.8, en;q=0.5"}})
	assert.Equal(t, http.StatusOK, status)
	assert.Contains(t, page, "Entrando no jogo")
	assert.NotContains(t, page, h.Invitation)
	assert.NotRegexp(t, `(src|href)="[^d]`, page, "it loads nothing")

	for _, path := range []string{"/host_key", "/page/main.js", "/replays/", "/" + h.Invitation} {
		status, _ = request(t, h, "GET", path, nil)
		assert.Equal(t, http.StatusNotFound, status, path)
	}
	status, _ = request(t, h, "POST", "/", nil)
	assert.Equal(t, http.StatusMethodNotAllowed, status)
	status, _ = request(t, h, "GET", "/", http.Header{"Cookie": {strings.Repeat("x", 40<<10)}})
	assert.Equal(t, http.StatusRequestHeaderFieldsTooLarge, status)
}

func TestOtherSitesPagesAreRefused(t *testing.T) {
	t.Parallel()
	h := start(t, 60, Options{PublicURL: &url.URL{Scheme: "https", Host: "play.example:443", Path: "/boats"}})
	assert.Equal(t, "https://play.example:443/boats#"+h.Invitation, h.Link)
	for origin, welcome := range map[string]bool{
		"http://" + h.Web: true, "https://play.example": true,
		"http://play.example": false, "https://play.example.other.example": false,
		"http://127.0.0.1:1": false, "null": false,
	} {
		for _, path := range []string{"/", "/boats"} {
			_, err := webtest.Dial(t, h.Web+path, http.Header{"Origin": {origin}})
			assert.Equal(t, welcome, err == nil, origin)
		}
	}
}

func TestAWrongLinkGetsASentence(t *testing.T) {
	t.Parallel()
	h := start(t, 60, Options{})
	for _, fragment := range []string{"", "%", h.Invitation[1:], strings.Repeat("a", 300)} {
		assert.Contains(t, webtest.Join(t, h.Web, webtest.Hello{Fragment: fragment}).Answer(), "opens no room")
	}
	assert.Contains(t, webtest.Join(t, h.Web, webtest.Hello{Language: "pt"}).Answer(), "não abre")
	assert.Empty(t, webtest.Join(t, h.Web, webtest.Hello{Fragment: strings.ToUpper(h.Invitation) + "%20"}).Answer())
}

func TestInPublicTheFragmentIsTheRoomOfThatUserName(t *testing.T) {
	t.Parallel()
	h := start(t, 60, Options{Public: true})
	webtest.Join(t, h.Web, webtest.Hello{Fragment: "mar%C3%A9"}).Attend()
	sshtest.Join(t, h.Listening, "maré", small()).WaitFor("Marlin", "Orca")
}

// Behind a tunnel, all come from one address as they do here.
func TestAClassFitsBehindATunnelAndAFullRoomSaysSo(t *testing.T) {
	t.Parallel()
	h := start(t, 60, Options{})
	tiny := webtest.Hello{Fragment: h.Invitation, Columns: 1, Rows: 1}
	for i := range room.MaxGuests {
		status, _ := request(t, h, "GET", "/", nil)
		require.Equal(t, http.StatusOK, status)
		tiny.Token = strconv.Itoa(i)
		page := webtest.Join(t, h.Web, tiny)
		require.Empty(t, page.Answer())
		page.Attend()
	}
	assert.Contains(t, webtest.Join(t, h.Web, tiny).Answer(), "This room is full")
}

func TestBothDoorsShareTheLimits(t *testing.T) {
	t.Parallel()
	limits := sshtest.PatientLimits()
	limits.Connections = 2
	h := start(t, 60, Options{Limits: limits})
	page := webtest.Join(t, h.Web, webtest.Hello{Fragment: h.Invitation})
	require.Empty(t, page.Answer())
	page.Attend()
	sshtest.Join(t, h.Listening, h.Invitation, small()).WaitFor("Marlin", "Orca")
	status, said := request(t, h, "GET", "/", nil)
	assert.Equal(t, http.StatusServiceUnavailable, status)
	assert.Equal(t, "Castaways is full: 2 guests are here already.", said)
	_, err := sshtest.Dial(h.Listening, h.Invitation, small())
	assert.ErrorContains(t, err, "is full")
}

func TestSilentConnectionsAreClosed(t *testing.T) {
	t.Parallel()
	limits := sshtest.PatientLimits()
	limits.LoginTime = 50 * time.Millisecond
	h := start(t, 60, Options{Limits: limits})
	upgrade := "GET / HTTP/1.1\r\nHost: game\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n" +
		"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
	for _, said := range []string{"", "GET / HT", upgrade} {
		conn, err := net.Dial("tcp", h.Web)
		require.NoError(t, err)
		require.NoError(t, conn.SetDeadline(time.Now().Add(time.Minute)))
		_, _ = io.WriteString(conn, said) // it may be closed already
		_, err = io.ReadAll(conn)
		timeout, isOfNetwork := err.(net.Error) //nolint:errorlint // it comes straight from the socket
		assert.False(t, isOfNetwork && timeout.Timeout(), said)
		assert.NoError(t, conn.Close())
	}
}

func TestABadMessageEndsOnlyItsOwnStay(t *testing.T) {
	t.Parallel()
	h := start(t, 60, Options{})
	other := sshtest.Join(t, h.Listening, h.Invitation, small())
	other.WaitFor("Marlin")
	odd := webtest.Hello{Fragment: h.Invitation, Columns: 1 << 40, Rows: -1, CellWidth: 1 << 62, CellHeight: 4}
	for kind, message := range map[websocket.MessageType][]byte{
		websocket.MessageBinary: bytes.Repeat([]byte{0}, 5<<10), websocket.MessageText: []byte("[columns"),
	} {
		page := webtest.Join(t, h.Web, odd)
		require.Empty(t, page.Answer())
		other.WaitFor("Orca")
		require.NoError(t, page.Conn.Write(t.Context(), kind, message))
		_, err := io.Copy(io.Discard, page)
		assert.Error(t, err)
		other.WaitUntil("Orca has gone", func(shown string) bool { return !strings.Contains(shown, "Orca") })
	}
}

func TestAPageThatHasStalledIsStillToldThatTheHostHasClosed(t *testing.T) {
	t.Parallel()
	limits := sshtest.PatientLimits()
	limits.Absence = time.Second
	h := start(t, 60, Options{Limits: limits})
	page := webtest.Join(t, h.Web, webtest.Hello{Fragment: h.Invitation})
	require.Empty(t, page.Answer())
	sshtest.Join(t, h.Listening, h.Invitation, small()).WaitFor("Away: Marlin")
	h.stop()
	require.Eventually(t, func() bool { return h.rooms.Len() == 0 }, time.Minute, 10*time.Millisecond)
	var farewell string
	for farewell == "" {
		farewell = page.Answer()
	}
	assert.Contains(t, farewell, "The host has closed the game")
	page.Attend()
}

func TestATakenPortGivesWayOnlyIfItWasNotAskedFor(t *testing.T) {
	t.Parallel()
	first, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer first.Close()
	next, err := listenBeside(first, "127.0.0.1:0")
	require.NoError(t, err)
	defer next.Close()
	another, err := listenBeside(first, "127.0.0.1:0")
	require.NoError(t, err)
	assert.NoError(t, another.Close())
	_, err = listenBeside(first, next.Addr().String())
	assert.ErrorIs(t, err, ErrCannotServePage)
}
