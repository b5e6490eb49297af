// Package recording is the file that every game's replays are kept in: gzipped
// JSON lines, a header and then one line a frame. What a setup and a frame
// hold is each game's own business.
package recording

import (
	"encoding/json"
)

const (
	formatName    = "castaways-recording"
	formatVersion = 1
)

// Header is the first line of a recording.
type Header struct {
	Game    string          `json:"game"`
	Seed    uint64          `json:"seed"`
	Players []string        `json:"players"` // names, in seat order
	Setup   json.RawMessage `json:"setup"`   // what never changes: the rules, the map
}

// firstLine is a Header with the marks that say what kind of file it opens.
type firstLine struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	Header
}
