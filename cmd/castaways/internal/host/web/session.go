package web

import (
	"context"
	"encoding/json"
	"image"
	"io"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/castaways/castaways/cmd/castaways/internal/host/door"
	"github.com/castaways/castaways/cmd/internal/lang"
	"github.com/castaways/castaways/cmd/internal/tui"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
)

// hello is a page's first message. The invitation comes here, and not in a request, which a proxy may log.
type hello struct {
	size
	Fragment string `json:"fragment"` // of the link
	Token    string `json:"token"`    // which the browser made up and keeps, or empty
	Language string `json:"language"`
	Touch    bool   `json:"touch"`
}

// size is a page's window, with a cell in pixels.
type size struct {
	Columns    int `json:"columns"`
	Rows       int `json:"rows"`
	CellWidth  int `json:"cellWidth"`
	CellHeight int `json:"cellHeight"`
}

func (s size) cell() image.Point { return image.Pt(s.CellWidth, s.CellHeight) }

// session is one WebSocket.
type session struct {
	hall   *door.Hall
	socket *door.Socket
	conn   *websocket.Conn
}

func (s *session) run(ctx context.Context) {
	var said hello
	if wsjson.Read(ctx, s.conn, &said) != nil {
		return
	}
	room, err := url.PathUnescape(said.Fragment)
	room = strings.TrimSpace(room)
	if err != nil || room == "" || !s.hall.Welcomes(room, s.socket.RemoteAddr()) {
		language, _ := lang.Parse(said.Language)
		s.part(lang.New(language).Phrase("This link opens no room. Ask the host for theirs; it is new at every start."))
		return
	}
	s.socket.BecomeGuest()
	s.play(ctx, room, said)
}

// play gives the page to the hall's handler.
func (s *session) play(ctx context.Context, room string, said hello) {
	stay, hangUp := context.WithCancel(ctx)
	defer hangUp()
	input, typed := io.Pipe()
	stream := terminal.OpenStream(link{input, s.conn}, terminal.StreamOptions{
		Width: said.Columns, Height: said.Rows, Cache: &s.hall.Terminals, Page: true,
		Abilities: tui.Abilities{Unicode: true, Colors: tui.TrueColors, Cell: said.cell(), Touch: said.Touch},
	})
	window := newWindow(stream)
	var tasks sync.WaitGroup
	tasks.Go(func() { window.sendCues(stay, s.conn) })
	tasks.Go(func() { typed.CloseWithError(s.listen(typed, stream)) })

	guest := &door.Guest{
		Room: room, Address: s.socket.RemoteAddr(), Terminal: window, Silence: s.socket.Silence,
		Getenv: func(name string) string { return map[string]string{"LANG": said.Language}[name] },
	}
	if said.Token != "" {
		guest.Key = "browser:" + said.Token // which no SSH key's fingerprint can be
	}
	farewell, err := s.hall.Receive(stay, guest)
	if err != nil {
		farewell = err.Error()
	}
	hangUp()
	if ctx.Err() == nil && s.socket.Silence() >= s.hall.Gate.Limits.Absence {
		_ = s.socket.Close() // with no last words, so a page that wakes comes back by itself
	}
	_ = input.Close()
	s.part(farewell)
	stream.Restore()
	tasks.Wait()
	if err := stream.Wait(); err != nil {
		s.hall.Logf("%s: %v", guest.Address, err)
	}
}

// listen hands on the page's keys and sizes, until it fails or says something else.
func (s *session) listen(typed io.Writer, stream *terminal.Stream) error {
	for {
		kind, message, err := s.conn.Read(context.Background())
		if err != nil {
			return err
		}
		if kind == websocket.MessageBinary {
			_, _ = typed.Write(message) // which fails only once the guest is leaving
			continue
		}
		var next size
		if err := json.Unmarshal(message, &next); err != nil {
			return err
		}
		stream.SetCell(next.cell())
		stream.Resize(next.Columns, next.Rows)
	}
}

// part says the last words, after which the page does not come back by itself.
func (s *session) part(farewell string) {
	defer time.AfterFunc(s.hall.Gate.Limits.LeaveTime, func() { _ = s.socket.Close() }).Stop()
	_ = wsjson.Write(context.Background(), s.conn, cue{Farewell: farewell})
	_ = s.conn.Close(websocket.StatusNormalClosure, "")
}

// link is a WebSocket as a terminal's link. Closing the socket ends its calls, so they need no context.
type link struct {
	io.Reader
	conn *websocket.Conn
}

func (l link) Write(output []byte) (int, error) {
	return len(output), l.conn.Write(context.Background(), websocket.MessageBinary, output)
}

func (l link) Ping() error { return l.conn.Ping(context.Background()) }
