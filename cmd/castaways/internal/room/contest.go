package room

import (
	"path/filepath"
	"slices"

	"github.com/castaways/castaways/cmd/castaways/internal/play"
	"github.com/castaways/castaways/cmd/castaways/internal/play/ending"
	"github.com/castaways/castaways/cmd/internal/sea/chart"
	"github.com/castaways/castaways/cmd/internal/sea/replays"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/bots"
	"github.com/castaways/castaways/sim/round"
)

// contest is one round in a room. The room's mutex guards it until it has stopped; after that it never changes.
type contest struct {
	*play.Contest
	seats     []seat
	away      [sim.MaxBoats]bool // a rival rows for the seat's guest
	present   []*guest           // at the start, so none of them is somebody coming back
	terms     terms
	coach     *chart.Coach // nil without a chart
	series    ending.Series
	commands  []sim.Command // of every boat, tick after tick
	attended  sim.Tick      // when there was last a guest in the room
	calledOff bool
	stopped   bool
}

func newContest(setup sim.Setup, seats []seat, present []*guest, series ending.Series) (*contest, error) {
	started, err := play.NewContest(setup, rowersOf(seats))
	if err != nil {
		return nil, err
	}
	c := &contest{Contest: started, seats: seats, present: slices.Clone(present)}
	c.series = series.Before(c.Round.View())
	c.Round.Watch(round.ObserverFunc(func(step round.Step) { c.commands = append(c.commands, step.Commands...) }))
	return c, nil
}

// hands returns the boats that a guest rows.
func (c *contest) hands(g *guest) (hands []play.Hand) {
	for boat, s := range c.seats {
		if s.guest == g {
			hands = append(hands, play.Hand{Boat: sim.Player(boat), Keys: s.person})
		}
	}
	return hands
}

// belongsTo reports whether a guest rows, and nobody else but rivals does or may come back to.
func (c *contest) belongsTo(g *guest) bool {
	return !slices.ContainsFunc(c.seats, func(s seat) bool { return s.guest != nil && s.guest != g })
}

// reseat gives the boats of those who have gone to rivals. A new connection may well come
// before the old one is known to be dead, and then it gets them, if a key proves whose it is.
func (c *contest) reseat(guests []*guest, standIn bots.Level) {
	for boat, s := range c.seats {
		if s.guest != nil && !c.away[boat] && !slices.Contains(guests, s.guest) {
			c.away[boat] = true
			c.SeatRival(sim.Player(boat), standIn)
		}
	}
	for _, g := range guests {
		if g.identity != "" {
			c.handBack(g)
		}
	}
}

// formerSelf returns who has gone, and may have come back as this guest. That is nil for most.
func (c *contest) formerSelf(g *guest) *guest {
	if slices.Contains(c.present, g) || len(c.hands(g)) > 0 {
		return nil
	}
	for boat, s := range c.seats {
		if c.away[boat] && s.guest.identity == g.identity {
			return s.guest
		}
	}
	return nil
}

// handBack gives a guest the boats of their former self, if they have one.
func (c *contest) handBack(back *guest) {
	gone := c.formerSelf(back)
	if gone == nil {
		return
	}
	back.paired, back.nicknames = gone.paired, [2]string{gone.name(0), gone.name(1)}
	for _, hand := range c.hands(gone) {
		c.seats[hand.Boat].guest, c.away[hand.Boat] = back, false
	}
}

func (c *contest) stop() {
	c.stopped, c.present = true, nil
	if c.Round.Over() {
		c.series = c.series.After(c.Round.View())
	}
}

func (c *contest) players() (players []Player) {
	for boat, s := range c.seats {
		players = append(players, Player{s.Name, c.Round.View().Boats[boat].Score, s.guest == nil || c.away[boat]})
	}
	return players
}

// record plays the round again from its commands, into a file. So no guest ever
// waits for the disk, and a running round holds no compressor, which is larger than the rest of it.
func (c *contest) record(folder replays.Folder) (path string, err error) {
	again, err := round.New(c.Round.Setup())
	if err != nil {
		return "", err
	}
	boats := len(c.seats)
	for boat := range boats {
		again.SetPilot(sim.Player(boat), round.PilotFunc(func(view *sim.View) sim.Command {
			return c.commands[int(view.Tick)*boats+boat]
		}))
	}
	recorder, err := folder.Keep(again, play.Names(c.Rowers))
	if err != nil {
		return "", err
	}
	again.Advance(sim.Tick(len(c.commands) / boats))
	if err := recorder.Close(); err != nil {
		return "", err
	}
	return filepath.Abs(recorder.Path())
}

// copyView fills a view from another, reusing its memory.
func copyView(to, from *sim.View) {
	own := *to
	*to = *from
	to.Reefs = refill(own.Reefs, from.Reefs)
	to.Passengers = refill(own.Passengers, from.Passengers)
	to.Boats = refill(own.Boats, from.Boats)
	to.Events = refill(own.Events, from.Events)
	to.Happenings = refill(own.Happenings, from.Happenings)
	to.Icebergs = refill(own.Icebergs, from.Icebergs)
	to.Rafts = refill(own.Rafts, from.Rafts)
}

func refill[T any](memory, with []T) []T { return append(memory[:0], with...) }
