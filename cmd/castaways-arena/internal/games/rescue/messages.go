package rescue

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/castaways/castaways/cmd/internal/sea/frames"
	"github.com/castaways/castaways/sim"
)

// View is what every player sees. As JSON it is the frame that "castaways
// snapshot" prints, without the passengers that fog hides. It has no seed,
// because a player could work out the drift from that.
type View struct {
	*frames.Frame

	sea *sim.View // for built-in bots
}

// Move is the keys held until the next turn. An empty field presses none.
type Move struct {
	Oars   string `json:"oars"`
	Steer  string `json:"steer"`
	Action bool   `json:"action,omitempty"` // one tap of the fifth key
}

// The words for sim.Oars and sim.Turn, which both run from -1 to 1.
var (
	oarsWords  = []string{"astern", "rest", "ahead"}
	steerWords = []string{"port", "straight", "starboard"}
)

func moveOf(command sim.Command) Move {
	return Move{oarsWords[command.Oars+1], steerWords[command.Turn+1], command.Action}
}

func (m Move) command() (sim.Command, error) {
	oars, oarsErr := wordValue("oars", m.Oars, oarsWords)
	turn, steerErr := wordValue("steer", m.Steer, steerWords)
	return sim.Command{Oars: sim.Oars(oars), Turn: sim.Turn(turn), Action: m.Action}, cmp.Or(oarsErr, steerErr)
}

func (rescue) Canonical(m Move) Move {
	if command, err := m.command(); err == nil {
		return moveOf(command)
	}
	return m
}

// wordValue returns -1, 0 or 1 for one of three words. An empty word is the middle one.
func wordValue(field, word string, words []string) (int, error) {
	if word == "" {
		return 0, nil
	}
	if i := slices.Index(words, strings.ToLower(word)); i >= 0 {
		return i - 1, nil
	}
	return 0, fmt.Errorf("%q must be one of %s, not %.40q", field, strings.Join(words, ", "), word)
}
