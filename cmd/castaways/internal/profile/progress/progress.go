// Package progress keeps what lasts from one evening to the next: the voyage's
// stars, the beaten rivals, who leads whom, the daily seas and the last set-up.
package progress

import (
	"fmt"
	"slices"
	"strings"

	"github.com/castaways/castaways/cmd/internal/files"
	"github.com/castaways/castaways/cmd/internal/sea/chart"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/bots"
)

const fileVersion = 1

// Progress is the content of the file.
type Progress struct {
	Version    int          `json:"version"`
	Voyage     []Passage    `json:"voyage,omitempty"`
	Beaten     []bots.Level `json:"beaten,omitempty"`
	HeadToHead []Rivalry    `json:"head_to_head,omitempty"` // the latest first
	Daily      []Day        `json:"daily,omitempty"`        // the latest first
	Last       Remembered   `json:"choices,omitzero"`
}

// File is one person's Progress.
type File = files.JSON[Progress]

// NewFile returns the progress that is kept at a path, or in memory if that is empty.
func NewFile(path string) *File {
	return &File{Path: path, Version: fileVersion, Blank: func() Progress { return Progress{Version: fileVersion} }}
}

// Check implements files.Document.
func (p Progress) Check() error {
	for _, passage := range p.Voyage {
		if passage.Stars < 0 || passage.Stars > chart.MaxStars {
			return fmt.Errorf("the chart %.40q must have 0 to %d stars", passage.Chart, chart.MaxStars)
		}
	}
	return nil
}

// Who can be in a remembered seat, beside a rival's level.
const (
	Person = "human"
	Nobody = "none"
)

// DuelSeats returns the remembered seats of one person against a rival.
func DuelSeats(rival bots.Level) []string { return []string{Person, string(rival), Nobody, Nobody} }

// Remembered is what the menus were last set to. Any of it may be missing, or unknown to this program.
type Remembered struct {
	Seats      []string `json:"seats,omitempty"` // Person, Nobody or a rival's level
	HeadStarts []int    `json:"head_starts,omitempty"`
	Mode       sim.Mode `json:"mode,omitempty"`
	Sea        string   `json:"sea,omitempty"`
	Seed       uint64   `json:"seed,omitempty"`
	Seconds    int      `json:"seconds,omitempty"` // 0 for the mode's usual length
	BestOf     int      `json:"best_of,omitempty"`

	VoyageTogether bool     `json:"voyage_together,omitempty"`
	LadderMode     sim.Mode `json:"ladder_mode,omitempty"`
	ToldOfSize     bool     `json:"told_of_size,omitempty"` // that a larger window shows more
}

// OwnMark is in the stored name of every chart that is not the voyage's.
const OwnMark = "@"

// maxPassages is where the records of one's own charts give way, the longest unplayed first.
const maxPassages = 2000

// Passage is the best that has been done on a chart with so many boats.
type Passage struct {
	Chart string `json:"chart"`
	Boats int    `json:"boats"`
	Stars int    `json:"stars"`
	Score int    `json:"score"`
}

// Passage returns the best on a chart with so many boats, which is zero before the first try.
func (p *Progress) Passage(name string, boats int) Passage {
	for _, passage := range p.Voyage {
		if passage.Chart == name && passage.Boats == boats {
			return passage
		}
	}
	return Passage{Chart: name, Boats: boats}
}

// Stars returns the most that a chart has given, to any number of boats.
func (p *Progress) Stars(name string) (stars int) {
	for _, passage := range p.Voyage {
		if passage.Chart == name {
			stars = max(stars, passage.Stars)
		}
	}
	return stars
}

// AddPassage notes a try at a chart. A worse one takes nothing away.
func (p *Progress) AddPassage(try Passage) {
	best := p.Passage(try.Chart, try.Boats)
	p.Voyage = slices.DeleteFunc(p.Voyage, func(other Passage) bool { return other == best })
	best.Stars, best.Score = max(best.Stars, try.Stars), max(best.Score, try.Score)
	p.Voyage = append(p.Voyage, best)
	if len(p.Voyage) > maxPassages {
		isOwn := func(passage Passage) bool { return strings.Contains(passage.Chart, OwnMark) }
		if oldest := slices.IndexFunc(p.Voyage, isOwn); oldest >= 0 {
			p.Voyage = slices.Delete(p.Voyage, oldest, oldest+1)
		}
	}
}

// HasBeaten reports whether a rival has ever lost to a person.
func (p *Progress) HasBeaten(rival bots.Level) bool { return slices.Contains(p.Beaten, rival) }

// AddBeaten notes a win over a rival, and reports whether it is the first.
func (p *Progress) AddBeaten(rival bots.Level) (first bool) {
	if p.HasBeaten(rival) {
		return false
	}
	p.Beaten = append(p.Beaten, rival)
	return true
}
