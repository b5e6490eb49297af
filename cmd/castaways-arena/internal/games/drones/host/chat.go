package host

import (
	"time"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/wire"
)

// Others hear from a client chatsPerWindow times in each chatWindow, renames included.
const (
	chatsPerWindow = 5
	chatWindow     = 5 * time.Second
)

func (c *Client) say(text string) {
	if c.mayChat() {
		line := c.name + ": " + text
		c.push(wire.TagNotice, line)
		c.tellOthers(wire.TagNotice, line)
		c.host.report("%s", line)
	}
}

// rename always takes effect, even when it goes unannounced.
func (c *Client) rename(name string) {
	if name != c.name && c.mayChat() {
		c.tellOthers(wire.TagRename, c.name, name)
		c.host.report("%s is now %s", c.name, name)
	}
	c.name = name
}

func (c *Client) mayChat() bool {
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
