package screentest

import (
	"sync"
	"time"

	"github.com/castaways/castaways/cmd/internal/tui"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/render/grid"
)

// Driver is a window that exists only in memory. Set its fields before a loop uses it.
type Driver struct {
	Width, Height int
	Can           tui.Abilities
	Releases      bool

	Picture   grid.Grid // the latest
	Draws     int
	Bells     int
	Clipboard string
	Mouse     bool // is reported

	events chan terminal.Event
}

// NewDriver returns a window of 120x31 with every colour, which reports no releases.
func NewDriver() *Driver {
	return &Driver{
		Width: 120, Height: 31,
		Can:    tui.Abilities{Unicode: true, Colors: 1 << 24},
		events: make(chan terminal.Event, 1),
	}
}

// Size implements screen.Driver.
func (d *Driver) Size() (width, height int) { return d.Width, d.Height }

// Abilities implements screen.Driver.
func (d *Driver) Abilities() tui.Abilities { return d.Can }

// ReportsReleases implements screen.Driver.
func (d *Driver) ReportsReleases() bool { return d.Releases }

// Events implements screen.Driver.
func (d *Driver) Events() <-chan terminal.Event { return d.events }

// Bell implements screen.Driver.
func (d *Driver) Bell() { d.Bells++ }

// Copy implements screen.Driver.
func (d *Driver) Copy(text string) { d.Clipboard = text }

// ReportMouse implements screen.Driver.
func (d *Driver) ReportMouse(on bool) { d.Mouse = on }

// Draw implements screen.Driver.
func (d *Driver) Draw(paint func(*grid.Grid)) {
	d.Picture.Reset(d.Width, d.Height)
	paint(&d.Picture)
	d.Draws++
}

// Clock stands still until it is advanced. Any goroutine may use it.
type Clock struct {
	mutex  sync.Mutex
	now    time.Time
	alarms map[chan time.Time]time.Time
}

// NewClock returns a clock that shows noon on 1 March 2026, UTC.
func NewClock() *Clock {
	return &Clock{now: time.Date(2026, time.March, 1, 12, 0, 0, 0, time.UTC), alarms: map[chan time.Time]time.Time{}}
}

// Now implements screen.Clock.
func (c *Clock) Now() time.Time {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.now
}

// After implements screen.Clock.
func (c *Clock) After(wait time.Duration) <-chan time.Time {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	alarm := make(chan time.Time, 1)
	c.alarms[alarm] = c.now.Add(wait)
	c.ring()
	return alarm
}

// Advance moves the clock on.
func (c *Clock) Advance(by time.Duration) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.now = c.now.Add(by)
	c.ring()
}

func (c *Clock) ring() {
	for alarm, when := range c.alarms {
		if !when.After(c.now) {
			alarm <- c.now
			delete(c.alarms, alarm)
		}
	}
}
