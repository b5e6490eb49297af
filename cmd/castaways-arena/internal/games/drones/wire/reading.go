package wire

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/rules"
)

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
	err := s.Facing.UnmarshalText([]byte(fields[2]))
	number := func(field string) int {
		n, numberErr := strconv.Atoi(field)
		if err == nil {
			err = numberErr
		}
		return n
	}
	s.X, s.Y, s.Score, s.Energy = number(fields[0]), number(fields[1]), number(fields[4]), number(fields[5])
	if s.State == Playing && !rules.Inside(s.Pos) {
		return Status{}, errors.New("the position is outside the maze")
	}
	return s, err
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
