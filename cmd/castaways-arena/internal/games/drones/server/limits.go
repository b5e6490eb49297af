package server

import (
	"fmt"
	"time"
)

// Limits past which a connection is ended, and told why.
const (
	MaxConnections = 256
	MaxLineBytes   = 4096            // with the line feed
	MaxQueued      = 1024            // requests that have arrived and wait their turn
	writePatience  = 5 * time.Second // for a client whose socket takes no more
)

var (
	errFull     = fmt.Errorf("the server is full, with %d connections", MaxConnections)
	errLongLine = fmt.Errorf("a line is longer than %d bytes", MaxLineBytes)
	errFlood    = fmt.Errorf("over %d requests are waiting: send fewer a second", MaxQueued)
	errDeaf     = fmt.Errorf("it read nothing for %v", writePatience)
)

// Limits past which requests wait.
const (
	// lineGap keeps each line in a packet of its own. Some clients read
	// through a new buffer every time, and so lose all but its first line.
	lineGap = 3 * time.Millisecond

	actionBurst = 5 // actions at once, so that a jittery client loses nothing

	// actionSlack shortens the gap between actions by so many percent. Without
	// it, a client that keeps exactly to the rate would never recover from a stall.
	actionSlack = 5

	// Requests that get no reply have no lineGap to slow them down.
	requestGap   = time.Millisecond
	requestBurst = 100
)

// Limits past which pushes are dropped.
const (
	maxPushes     = 64 // waiting for one connection: of hits, and again of all else
	maxComplaints = 10 // about malformed requests, in a connection's life
)

// firstLinePatience is how long after its first byte a client is told that its line has no end.
const firstLinePatience = 2 * time.Second
