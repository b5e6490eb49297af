package wire

import (
	"cmp"
	"errors"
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

// Reading is what a client has been told: the latest reply of each kind, and
// the pushes that bear on a fight.
type Reading struct {
	Clock  Clock
	Status Status
	Senses rules.Senses
	Hit    bool   // one of its shots hit
	ShotBy string // the name of a drone that hit it
}

// Add takes in one line from a server and returns its tag. It passes over the
// lines and words that it has no use for.
func (r *Reading) Add(line string) (Tag, error) {
	word, rest, _ := strings.Cut(strings.Trim(line, padding), ";")
	tag := Tag(word)
	var err error
	switch tag {
	case TagClock:
		r.Clock, err = parseClock(rest)
	case TagStatus:
		r.Status, err = parseStatus(rest)
	case TagSenses:
		r.Senses = parseSenses(rest)
	case TagHit:
		r.Hit = true
	case TagDamage:
		r.ShotBy = Clean(rest, MaxName)
	}
	if err != nil {
		return tag, fmt.Errorf("malformed reply %.80q: %w", line, err)
	}
	return tag, nil
}

func parseClock(text string) (Clock, error) {
	phase, seconds, _ := strings.Cut(text, ";")
	n, err := strconv.Atoi(seconds)
	return Clock{Phase(phase), n}, err
}

func parseStatus(text string) (Status, error) {
	fields := strings.Split(text, ";")
	if len(fields) != 6 {
		return Status{}, errors.New("a status has six fields")
	}
	s := Status{State: State(fields[3])}
	var errs [5]error
	s.X, errs[0] = strconv.Atoi(fields[0])
	s.Y, errs[1] = strconv.Atoi(fields[1])
	errs[2] = s.Facing.UnmarshalText([]byte(fields[2]))
	s.Score, errs[3] = strconv.Atoi(fields[4])
	s.Energy, errs[4] = strconv.Atoi(fields[5])
	if s.State == Playing && !rules.Inside(s.Pos) {
		return Status{}, errors.New("the position is outside the maze")
	}
	return s, cmp.Or(errs[:]...)
}

func parseSenses(text string) rules.Senses {
	var s rules.Senses
	for word := range strings.SplitSeq(text, ",") {
		switch word {
		case blockedWord:
			s.Blocked = true
		case stepsWord:
			s.Steps = true
		case breezeWord:
			s.Breeze = true
		case flashWord:
			s.Flash = true
		case string(rules.BlueLight), string(rules.RedLight), string(rules.GreenLight), string(rules.WeakLight):
			s.Light = rules.Light(word)
		}
		if distance, ok := strings.CutPrefix(word, enemyPrefix); ok {
			s.Enemy, _ = strconv.Atoi(distance) // nonsense is 0: no enemy
		}
	}
	return s
}
