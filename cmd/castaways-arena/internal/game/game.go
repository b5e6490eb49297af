// Package game is the contract between the arena and its games. A Refereed game
// loads a Map once; a Map starts any number of Matches; the referee takes each
// Match from turn to turn.
//
// Two types run through it. V is the view, which is all that a player is told
// on its turn, and M is the move that it answers with. Built-in bots handle
// them as they are. Outside programs get and give them as JSON, in which a
// field that M does not have is an error.
package game

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"strings"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/process"
	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/film"
)

// Game is what every game of the arena has, refereed or not.
type Game struct {
	Name string // on the command line and in a replay's header
	Unit string // of a score, such as "moves", unless it is plain points
	Kits []Kit
	Load Loader[film.Film] // a refereed game gets it from package overlay

	// ReadEnding is set for a game without a referee whose replays make a championship.
	ReadEnding func(ctx context.Context, replay string) (Ending, error)
}

// Ending is how a match stands at the end of its replay.
type Ending struct {
	Seed     uint64
	Finished bool
	Scores   []Score  // in order of arrival
	BuiltIn  []string // the names of the arena's own players
}

// Score is one player's part of an Ending.
type Score struct {
	Name   string
	Points int
	Note   string
}

// Kit is a starter player.
type Kit struct {
	Language string // in lower case: "python"
	File     string // "player.py"
	Source   string

	Others []File // written beside File, which is the one that Play names

	// Play is the command that plays the kit, with %s for the file. A
	// refereed game leaves it empty, and gets a match against "easy".
	Play string
}

// File is one more file of a Kit.
type File struct{ Name, Source string }

// Files lists all that a kit consists of, without the constraint that keeps a starter out of this module's build.
func (k Kit) Files() []File {
	return append([]File{{k.File, strings.TrimPrefix(k.Source, "//go:build ignore\n\n")}}, k.Others...)
}

// Info describes a refereed game.
type Info struct {
	Game
	Summary  string   // one line for the help
	MaxSeats int      // the least is two, but for an Option that AllowsSolo
	Maps     []string // the built-in ones; the first is the default
	Bots     []string // weakest first
	Options  []Option

	// NewAdapter is nil unless the game has an Adapter. It is given a map's Setup.Dir.
	NewAdapter func(dir string) Adapter

	// SlowFirstMove gives each player's first move as long as its start.
	SlowFirstMove bool
}

// Option returns the game's option of that name.
func (i Info) Option(name string) (_ Option, found bool) {
	for _, option := range i.Options {
		if option.Name == name {
			return option, true
		}
	}
	return Option{}, false
}

// Option is a flag of one game. Another game may have one of the same name, with other choices.
type Option struct {
	Name, Doc string
	Choices   []string // the first is the default, unless File is set

	File       bool   // it may also be the path of a file, and has no default
	SetBy      string // another option which, if it is given, takes the place of the default
	AllowsSolo bool   // when it is given, a match may have a single player
}

// Refereed is a game that the referee can run.
type Refereed[V, M any] interface {
	Info() Info

	// Load reads and checks a map. It is called once for a whole league.
	Load(ctx context.Context, setup Setup) (Map[V, M], error)

	// Canonical returns the one spelling that all moves with this effect share, so that moves can be compared.
	Canonical(move M) M
}

// Setup is what the user chose.
type Setup struct {
	Map     string            // one of Info.Maps, or the path of a file
	Seats   int               // players in each match
	Options map[string]string // of Info.Options, each that was given or has a default

	// Recorded, if set, takes the place of Map and Options: the Map's
	// NewMatch(Recorded.Seed) must be the match that was recorded.
	Recorded *film.Header

	// Dir is an empty folder for the files that an Adapter needs. It lasts as
	// long as the Map, and sandboxed players can read it at the same path.
	Dir string

	// Confine returns the command that runs a map's own code, from Dir, as a player's is run.
	Confine func(Adapted) (process.Command, error)

	// Warn tells the user of something odd that is no reason to stop.
	Warn func(message string)
}

// Map is what a game is played on, with its rules. Goroutines share it.
type Map[V, M any] interface {
	// Briefing is what outside players are told, as JSON, before a match.
	Briefing() any

	NewMatch(seed uint64) (Match[V, M], error)

	// NewBot returns one of Info.Bots, for one match.
	NewBot(name string, seat Seat, seed uint64) Bot[V, M]
}

// Bot is a built-in player.
type Bot[V, M any] interface {
	Move(view V) M
}

// Seat is a player's place in a match, from 0, in the order named.
type Seat int

// Number counts seats from 1, as people and the protocol do.
func (s Seat) Number() int { return int(s) + 1 }

// Seed gives each seat's player random numbers of its own, unrelated to the game's.
func (s Seat) Seed(matchSeed uint64) uint64 {
	sum := sha256.Sum256(fmt.Appendf(nil, "%d/%d", matchSeed, s))
	return binary.BigEndian.Uint64(sum[:]) & cli.MaxSeed
}

// Match is one play of a game. The referee repeats, until ToMove is empty:
//
//	View             for every seat in ToMove, before any of them answers
//	Play or Forfeit  for each of those seats, in order
//	EndTurn
type Match[V, M any] interface {
	// ToMove lists who must move now: one seat if turns alternate, several if
	// they are simultaneous, and never one that has forfeited.
	ToMove() []Seat

	// View need stay valid only until the next call of Play or Forfeit.
	View(seat Seat) V

	// Play takes a seat's move. If that is illegal it changes nothing, and the
	// error tells the player's author why; Forfeit follows.
	Play(seat Seat, move M) error

	// Forfeit takes a seat out of the match; the others play on. A player that
	// fails to start forfeits on its first turn.
	Forfeit(seat Seat, reason string)

	EndTurn()

	// Outcomes has an entry for each seat, once the match is over.
	Outcomes() []Outcome

	// Record starts a replay, having filled in the header's Setup. The
	// referee takes a frame at once, and another after each turn.
	Record(path string, header film.Header) (Recorder, error)
}

// Outcome is how one seat did, by the rules of its game.
type Outcome struct {
	Score    int    // in the game's own unit
	Finished bool   // without which there are no points
	Idle     string // what it never did, if that leaves it unfinished: "delivered nobody"
	Rank     int    // among those who finished, lowest wins and equals tie
	Note     string // for people, if there is more to say: "severe damage"
	Account  string // where the score came from: "12 hits +24, 3 kills +9"
}
