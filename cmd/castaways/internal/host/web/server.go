// Package web is the door for browsers. It serves one page, which is a window onto a guest's
// stream as a terminal is, and it knows nothing of the game.
//
// The page opens a WebSocket at its own address. Binary messages are the bytes of a terminal, both
// ways, and text messages are JSON. The page's first is a [hello], and each later one a [size].
// The host's are each a [cue].
package web

import (
	"context"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync"

	"github.com/coder/websocket"

	"github.com/castaways/castaways/cmd/castaways/internal/host/door"
)

const (
	maxHeaderBytes  = 32 << 10 // a tunnel's domain may bring many cookies
	maxMessageBytes = 4 << 10
)

// Server serves guests. Set its fields before Serve.
type Server struct {
	*door.Hall
	// PublicURL is where a tunnel or a proxy shows the page, or nil.
	PublicURL *url.URL

	connections sync.WaitGroup // each until its handler has returned
}

// socketKey finds a request's *door.Socket in its context.
type socketKey struct{}

// Serve closes the listener when ctx ends, and returns once every guest has been told.
func (s *Server) Serve(ctx context.Context, listener net.Listener) {
	closing, beginClosing := context.WithCancelCause(context.WithoutCancel(ctx))
	server := &http.Server{
		Handler:        http.HandlerFunc(s.serveRequest),
		MaxHeaderBytes: maxHeaderBytes,
		ErrorLog:       log.New(io.Discard, "", 0), // it would write on the host's sea
		BaseContext:    func(net.Listener) context.Context { return closing },
		ConnContext: func(ctx context.Context, socket net.Conn) context.Context {
			s.connections.Add(1)
			return context.WithValue(ctx, socketKey{}, socket)
		},
		ConnState: func(_ net.Conn, state http.ConnState) {
			if state == http.StateClosed {
				s.connections.Done()
			}
		},
	}
	server.SetKeepAlivesEnabled(false) // so that each request counts as an arrival
	defer context.AfterFunc(ctx, func() { _ = listener.Close() })()
	_ = server.Serve(entrance{listener, s.Hall})
	beginClosing(door.ErrClosing)
	_ = server.Close()
	s.connections.Wait()
}

// entrance is a listener whose connections have passed the gate.
type entrance struct {
	net.Listener
	hall *door.Hall
}

func (e entrance) Accept() (net.Conn, error) {
	return e.hall.Accept(e.Listener, func(reason string) []byte {
		return fmt.Appendf(nil, "HTTP/1.1 503 Service Unavailable\r\nContent-Type: text/plain; charset=utf-8\r\n"+
			"Content-Length: %d\r\nConnection: close\r\n\r\n%s", len(reason), reason)
	})
}

func (s *Server) serveRequest(w http.ResponseWriter, r *http.Request) {
	socket := r.Context().Value(socketKey{}).(*door.Socket)
	defer s.LogPanic(socket.RemoteAddr())
	switch {
	case !s.isOwnPath(r.URL.Path):
		http.NotFound(w, r)
	case r.Method != http.MethodGet && r.Method != http.MethodHead:
		w.Header().Set("Allow", "GET, HEAD")
		http.Error(w, "This is the game Castaways, and nothing else.", http.StatusMethodNotAllowed)
	case !strings.EqualFold(r.Header.Get("Upgrade"), "websocket"):
		writePage(w, r)
	default:
		s.serveSocket(w, r, socket)
	}
}

// isOwnPath does not mind whether a proxy has taken its own path off.
func (s *Server) isOwnPath(path string) bool {
	path = strings.Trim(path, "/")
	return path == "" || s.PublicURL != nil && path == strings.Trim(s.PublicURL.Path, "/")
}

func (s *Server) serveSocket(w http.ResponseWriter, r *http.Request, socket *door.Socket) {
	conn, err := websocket.Accept(w, r, &websocket.AcceptOptions{
		// Any other origin must be the request's own Host, which a tunnel may have rewritten.
		InsecureSkipVerify: s.PublicURL != nil && strings.EqualFold(r.Header.Get("Origin"), originOf(s.PublicURL)),
	})
	if err != nil {
		s.Logf("%s was refused: it is not the game's own page, or its address is not --public-url", socket.RemoteAddr())
		return
	}
	defer s.connections.Done() // the server no longer follows it
	defer func() { _ = conn.CloseNow() }()
	conn.SetReadLimit(maxMessageBytes)
	(&session{hall: s.Hall, socket: socket, conn: conn}).run(r.Context())
}

// originOf returns an address's origin as a browser writes it.
func originOf(address *url.URL) string {
	usualPort := map[string]string{"http": ":80", "https": ":443"}[address.Scheme]
	return address.Scheme + "://" + strings.TrimSuffix(address.Host, usualPort)
}
