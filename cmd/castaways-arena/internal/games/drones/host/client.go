package host

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/rules"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/wire"
)

// MaxRoster is the most drones on a scoreboard. Past it, the first of those
// that have left is forgotten.
const MaxRoster = 512

// Push delivers a line that a client did not ask for. It must not block.
type Push func(tag wire.Tag, fields ...string)

// Client is one connection. It has a drone from its first request on, so a
// probe of the port leaves no trace.
type Client struct {
	host  *Host
	push  Push // nil once it has left
	name  string
	color wire.Color
	drone *rules.Drone
	late  bool // it entered this match after the end

	// enteredAs is the name that it chose for this match, or "". Taking another does not free it.
	enteredAs string

	chats    int // in the window that ends at chatsEnd
	chatsEnd time.Duration
}

// Connect admits a client.
func (h *Host) Connect(push Push) *Client {
	client := &Client{host: h, push: push}
	h.clients = append(h.clients, client)
	return client
}

// Handle carries out a request, and returns its reply if it has one. A reply
// is a copy, which stays true however late it is written.
func (c *Client) Handle(request wire.Request) fmt.Stringer {
	h := c.host
	if c.drone == nil {
		c.enter(request)
	}
	switch request.Verb {
	case wire.AskSenses:
		return wire.Observation(h.match.Sense(c.drone, h.matchTime()))
	case wire.AskStatus:
		return wire.Status{Pose: c.drone.Pose, State: c.state(), Score: c.drone.Score, Energy: c.drone.Energy}
	case wire.AskClock:
		return wire.Clock{Phase: h.phase, Seconds: int(h.elapsed() / time.Second)}
	case wire.AskPosition:
		return wire.Position(c.drone.Pos)
	case wire.AskScores:
		return h.scoreboard()
	case wire.SetName:
		c.rename(request.Text)
	case wire.SetColor:
		c.color = request.Color
	case wire.Say:
		c.say(request.Text)
	}
	if action, ok := request.Verb.Action(); ok && c.state() == wire.Playing {
		c.act(action)
	}
	return nil
}

// enter gives the client a drone, under its own name if that is the first thing it sends.
func (c *Client) enter(first wire.Request) {
	h := c.host
	c.color = defaultColors[h.arrivals%len(defaultColors)]
	h.arrivals++
	c.name, c.drone = fmt.Sprintf("drone%d", h.arrivals), h.match.Enter()
	c.late = h.phase == wire.Gameover
	h.roster = append(h.roster, c)
	if first.Verb == wire.SetName {
		c.takeName(first.Text)
	}
	if gone := slices.IndexFunc(h.roster, (*Client).offline); gone >= 0 && len(h.roster) > MaxRoster {
		h.roster = slices.Delete(h.roster, gone, gone+1)
	}
	c.tellOthers(wire.TagHello, c.name)
	h.report("%s joined", c.name)
}

// Leave ends a connection, for a reason if the server had one. A drone that
// has played stays on the scoreboard until the next match.
func (c *Client) Leave(reason error) {
	h := c.host
	isC := func(other *Client) bool { return other == c }
	h.clients, c.push = slices.DeleteFunc(h.clients, isC), nil
	if c.drone == nil {
		return
	}
	h.match.Withdraw(c.drone)
	if h.phase == wire.Ready {
		h.roster = slices.DeleteFunc(h.roster, isC)
	}
	c.tellOthers(wire.TagGoodbye, c.name)
	if reason != nil {
		h.report("%s was disconnected: %v", c.name, reason)
	} else {
		h.report("%s left", c.name)
	}
}

func (c *Client) offline() bool { return c.push == nil }

func (c *Client) state() wire.State {
	switch {
	case c.host.phase == wire.Ready:
		return wire.Waiting
	case c.host.phase == wire.Gameover:
		return wire.Finished
	case c.drone.Alive():
		return wire.Playing
	}
	return wire.Dead
}

func (c *Client) act(action rules.Action) {
	h := c.host
	switch shot := h.match.Act(c.drone, action, h.matchTime()); {
	case shot != nil:
		c.fired(*shot)
	case !c.drone.Alive() && action == rules.Take:
		h.report("%s took poison and died", c.name)
	case !c.drone.Alive():
		h.report("%s fell into a pit", c.name)
	}
}

func (c *Client) fired(shot rules.Shot) {
	h := c.host
	h.trace(shot)
	if shot.Victim == nil {
		return
	}
	victim := h.roster[slices.IndexFunc(h.roster, func(other *Client) bool { return other.drone == shot.Victim })]
	c.push(wire.TagHit, victim.name)
	victim.push(wire.TagDamage, c.name)
	if !victim.drone.Alive() {
		h.report("%s shot down %s", c.name, victim.name)
	}
}

func (h *Host) scoreboard() wire.Scoreboard {
	entries := make(wire.Scoreboard, len(h.roster))
	for i, c := range h.roster {
		entries[i] = wire.Entry{
			Name: c.name, Offline: c.offline(), Score: c.drone.Score, Energy: c.drone.Energy, Color: c.color,
		}
	}
	return entries
}

// defaultColors tell apart the drones that choose no colour.
var defaultColors = []wire.Color{
	{80, 200, 255}, {255, 140, 60}, {130, 230, 110}, {255, 130, 200},
	{240, 110, 110}, {60, 220, 190}, {150, 160, 255}, {210, 180, 140},
}

// Others hear from a client chatsPerWindow times in each chatWindow, renames included.
const (
	chatsPerWindow = 5
	chatWindow     = 5 * time.Second
)

func (c *Client) say(text string) {
	if c.spendChat() {
		line := c.name + ": " + text
		c.push(wire.TagNotice, line)
		c.tellOthers(wire.TagNotice, line)
		c.host.report("%s", line)
	}
}

// rename takes effect even when it goes unannounced. But a death stays with the name that died.
func (c *Client) rename(name string) {
	if name == c.name || c.enteredAs != "" && c.state() == wire.Dead {
		return
	}
	if c.spendChat() {
		c.tellOthers(wire.TagRename, c.name, name)
		c.host.report("%s is now %s", c.name, name)
	}
	c.takeName(name)
}

func (c *Client) takeName(name string) {
	c.name = name
	if c.enteredAs == "" || c.host.phase == wire.Ready {
		c.enteredAs = name
		c.comeBack()
	}
}

// comeBack gives the client the drone that left this match under its name, if there is one, in place of its own.
// So nobody is rid of a death or a bad score by connecting again.
func (c *Client) comeBack() {
	h := c.host
	at := slices.IndexFunc(h.roster, func(other *Client) bool {
		return other.offline() && (other.name == c.name || other.enteredAs == c.name)
	})
	if at < 0 {
		return
	}
	before, own := h.roster[at], slices.Index(h.roster, c)
	h.match.Withdraw(c.drone)
	h.match.Return(before.drone)
	c.drone, c.late, c.enteredAs, h.roster[at] = before.drone, before.late, cmp.Or(before.enteredAs, c.name), c
	h.roster = slices.Delete(h.roster, own, own+1)
}

// spendChat counts one more message, and reports whether it is within the limit.
func (c *Client) spendChat() bool {
	if now := c.host.now; now >= c.chatsEnd {
		c.chats, c.chatsEnd = 0, now+chatWindow
	}
	c.chats++
	return c.chats <= chatsPerWindow
}

func (c *Client) tellOthers(tag wire.Tag, fields ...string) {
	for _, other := range c.host.clients {
		if other != c {
			other.push(tag, fields...)
		}
	}
}
