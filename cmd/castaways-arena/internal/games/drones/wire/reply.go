package wire

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/board"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/rules"
)

// Tag is the first field of a line from the server.
type Tag string

// The replies.
const (
	TagSenses   Tag = "o"
	TagStatus   Tag = "s" // answers AskStatus, whose letter is another
	TagClock    Tag = "g"
	TagPosition Tag = "p"
	TagScores   Tag = "u"
)

// The pushes, which come unasked.
const (
	TagHit     Tag = "h" // with the victim's name
	TagDamage  Tag = "d" // with the shooter's name
	TagHello   Tag = "hello"
	TagGoodbye Tag = "goodbye"
	TagRename  Tag = "changename" // with the old name and the new
	TagNotice  Tag = "notification"
)

// Line returns a message. It always holds a semicolon, as clients discard any that doesn't.
func (t Tag) Line(fields ...string) string { return string(t) + ";" + strings.Join(fields, ";") }

// Phase is a part of the server's cycle.
type Phase string

// The phases, in order.
const (
	Ready    Phase = "Ready"
	Game     Phase = "Game"
	Gameover Phase = "Gameover"
)

// Clock is the reply to AskClock.
type Clock struct {
	Phase   Phase
	Seconds int // since the phase began
}

func (c Clock) String() string { return TagClock.Line(string(c.Phase), strconv.Itoa(c.Seconds)) }

// State is the phase as one drone sees it.
type State string

// The states.
const (
	Waiting  State = "ready"
	Playing  State = "game"
	Dead     State = "dead"
	Finished State = "gameover"
)

// Status is the reply to AskStatus.
type Status struct {
	rules.Pose
	State         State
	Score, Energy int
}

func (s Status) String() string {
	return TagStatus.Line(strconv.Itoa(s.X), strconv.Itoa(s.Y), s.Facing.String(),
		string(s.State), strconv.Itoa(s.Score), strconv.Itoa(s.Energy))
}

// Position is the reply to AskPosition.
type Position board.Pos

func (p Position) String() string { return TagPosition.Line(strconv.Itoa(p.X), strconv.Itoa(p.Y)) }

// The words of an observation, besides the lights.
const (
	blockedWord = "blocked"
	stepsWord   = "steps"
	breezeWord  = "breeze"
	flashWord   = "flash"
	enemyPrefix = "enemy#"
)

// Observation is the reply to AskSenses.
type Observation rules.Senses

func (s Observation) String() string {
	var words []string
	add := func(sensed bool, word string) {
		if sensed {
			words = append(words, word)
		}
	}
	add(s.Blocked, blockedWord)
	add(s.Steps, stepsWord)
	add(s.Breeze, breezeWord)
	add(s.Flash, flashWord)
	add(s.Light != rules.NoLight, string(s.Light))
	add(s.Enemy > 0, enemyPrefix+strconv.Itoa(s.Enemy))
	return TagSenses.Line(strings.Join(words, ","))
}

// Scoreboard is the reply to AskScores.
type Scoreboard []Entry

func (s Scoreboard) String() string {
	fields := make([]string, len(s))
	for i, entry := range s {
		fields[i] = entry.String()
	}
	return TagScores.Line(fields...)
}

// Entry is one drone on the Scoreboard.
type Entry struct {
	Name          string
	Offline       bool
	Score, Energy int
	Color         Color
}

// String writes the colour as .NET prints one, which is how clients take it apart.
func (e Entry) String() string {
	presence := "connected"
	if e.Offline {
		presence = "offline"
	}
	return fmt.Sprintf("%s#%s#%d#%d#Color [A=255, R=%d, G=%d, B=%d]",
		e.Name, presence, e.Score, e.Energy, e.Color[0], e.Color[1], e.Color[2])
}
