package config

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/bots"
)

// None is the word for an empty seat.
const None bots.Level = "none"

// Seat is one of --p1 to --p4 that is not empty.
type Seat struct {
	Flag  sim.Player // which of them
	Level bots.Level // a rival, or one of the command's extra words
}

// Seats adds --p1 to --p4, which take a rival, none, or an extra word such as
// "human". Those without a default are empty. It returns a function that lists
// the seats that are taken, in the order of their boats, once the command runs.
func Seats(command *cobra.Command, extraWords []bots.Level, defaults ...bots.Level) func() []Seat {
	levels := [sim.MaxBoats]bots.Level{None, None, None, None}
	copy(levels[:], defaults)
	choices := slices.Concat(extraWords, bots.Levels(), bots.Ladder(), []bots.Level{None})
	for player := range sim.Player(sim.MaxBoats) {
		name := fmt.Sprint("p", player.Number())
		cli.ChoiceFlag(command, &levels[player], name, choices, "")
		command.Flag(name).Usage = fmt.Sprintf("who rows boat %d, as for --p1", player.Number())
	}
	command.Flag("p1").Usage = "who rows boat 1: one of "
	for _, word := range slices.Concat(extraWords, bots.Levels()) {
		command.Flag("p1").Usage += string(word) + ", "
	}
	command.Flag("p1").Usage += fmt.Sprintf("rival1 to rival%d, none", len(bots.Ladder()))

	return func() (taken []Seat) {
		for player, level := range levels {
			if level != None {
				taken = append(taken, Seat{sim.Player(player), level})
			}
		}
		return taken
	}
}
