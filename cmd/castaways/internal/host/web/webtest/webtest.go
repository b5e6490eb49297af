// Package webtest joins a host as its page does, without a browser.
package webtest

import (
	"context"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"sync/atomic"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"github.com/stretchr/testify/require"
)

// Hello is a page's first message.
type Hello struct {
	Fragment, Token, Language            string
	Columns, Rows, CellWidth, CellHeight int
}

// Cue is what a page is told beside its picture.
type Cue struct {
	Controls        json.RawMessage
	Sound, Farewell string
}

// Page is a WebSocket to a host. As an io.ReadWriter it is a terminal's link, and skips the cues.
type Page struct {
	*websocket.Conn
	Received atomic.Int64 // bytes, as they crossed the network

	tb     testing.TB
	unread []byte
}

// Dial opens a WebSocket with some headers, which may be nil. It is closed when the test ends.
func Dial(tb testing.TB, address string, header http.Header) (*Page, error) {
	tb.Helper()
	p := &Page{tb: tb}
	transport := &http.Transport{DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := new(net.Dialer).DialContext(ctx, network, address)
		return counted{conn, &p.Received}, err
	}}
	var err error
	//nolint:bodyclose // a WebSocket's response has none
	p.Conn, _, err = websocket.Dial(tb.Context(), "ws://"+address, &websocket.DialOptions{
		HTTPClient: &http.Client{Transport: transport}, HTTPHeader: header,
	})
	if err == nil {
		p.SetReadLimit(-1)
		tb.Cleanup(func() { _ = p.CloseNow() })
	}
	return p, err
}

// Join dials, and says hello.
func Join(tb testing.TB, address string, hello Hello) *Page {
	tb.Helper()
	p, err := Dial(tb, address, nil)
	require.NoError(tb, err)
	require.NoError(tb, wsjson.Write(tb.Context(), p.Conn, hello))
	return p
}

func (p *Page) Write(keys []byte) (int, error) {
	return len(keys), p.Conn.Write(p.tb.Context(), websocket.MessageBinary, keys)
}

func (p *Page) Read(buffer []byte) (n int, err error) {
	for len(p.unread) == 0 && err == nil {
		p.unread, _, err = p.Next()
	}
	n = copy(buffer, p.unread)
	p.unread = p.unread[n:]
	return n, err
}

// Next returns the next message, which is either output or a cue.
func (p *Page) Next() (output []byte, cue Cue, err error) {
	kind, message, err := p.Conn.Read(p.tb.Context())
	if err != nil || kind == websocket.MessageBinary {
		return message, cue, err
	}
	err = json.Unmarshal(message, &cue)
	return nil, cue, err
}

// Answer reads until the page is offered its first controls, or is told a farewell, which it returns.
func (p *Page) Answer() (farewell string) {
	p.tb.Helper()
	for {
		_, cue, err := p.Next()
		require.NoError(p.tb, err)
		if cue.Controls != nil || cue.Farewell != "" {
			return cue.Farewell
		}
	}
}

// Attend answers the host's pings from now on, and drops all else.
func (p *Page) Attend() { go func() { _, _ = io.Copy(io.Discard, p) }() }

type counted struct {
	net.Conn
	bytes *atomic.Int64
}

func (c counted) Read(buffer []byte) (int, error) {
	n, err := c.Conn.Read(buffer)
	c.bytes.Add(int64(n))
	return n, err
}
