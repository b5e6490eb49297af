package room

import (
	"cmp"
	"slices"

	"github.com/castaways/castaways/cmd/castaways/internal/play"
	"github.com/castaways/castaways/cmd/internal/tui/screen"
	"github.com/castaways/castaways/sim"
)

// guest is one terminal in a room, with one or two people at it. The room's mutex guards it.
type guest struct {
	identity string
	isHost   bool // set before its loop starts, which may then read it without the mutex

	names     [2]string // as chosen; empty for none
	nicknames [2]string // stand in for those
	paired    bool      // two people share the keyboard
	watching  bool      // wants no boat
	ready     bool

	loop  *screen.Loop // nil until the visit is on the screen
	woken bool         // a message is on its way, so another would add nothing
}

// changed tells a guest's loop to look at the room again.
type changed struct{}

func (g *guest) wake() {
	if g.loop != nil && !g.woken {
		g.woken = true
		g.loop.Post(changed{})
	}
}

// people returns how many boats the guest would like.
func (g *guest) people() int {
	switch {
	case g.watching:
		return 0
	case g.paired:
		return 2
	}
	return 1
}

func (g *guest) name(person sim.Player) string { return cmp.Or(g.names[person], g.nicknames[person]) }

// nickname returns a default name that nobody has. These read the same in both languages.
func nickname(taken []string) string {
	names := []string{"Marlin", "Orca", "Coral", "Beluga", "Manta", "Krill", "Piranha", "Barracuda"}
	free := slices.IndexFunc(names, func(name string) bool { return !slices.Contains(taken, name) })
	return play.Distinct(names[max(free, 0)], taken)
}
