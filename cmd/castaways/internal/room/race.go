package room

import (
	"path/filepath"
	"slices"

	"github.com/castaways/castaways/cmd/castaways/internal/ending"
	"github.com/castaways/castaways/cmd/castaways/internal/play"
	"github.com/castaways/castaways/cmd/internal/chart"
	"github.com/castaways/castaways/cmd/internal/replayfile"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/bots"
	"github.com/castaways/castaways/sim/round"
)

// race is one round in a room. The room's mutex guards it until it has stopped; after that it never changes.
type race struct {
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

func newRace(setup sim.Setup, seats []seat, present []*guest, series ending.Series) (*race, error) {
	contest, err := play.NewContest(setup, rowersOf(seats))
	if err != nil {
		return nil, err
	}
	r := &race{Contest: contest, seats: seats, present: slices.Clone(present)}
	r.series = series.Before(contest.Round.View())
	contest.Round.Watch(round.ObserverFunc(func(step round.Step) { r.commands = append(r.commands, step.Commands...) }))
	return r, nil
}

// hands returns the boats that a guest rows.
func (r *race) hands(g *guest) (hands []play.Hand) {
	for boat, s := range r.seats {
		if s.guest == g {
			hands = append(hands, play.Hand{Boat: sim.Player(boat), Keys: s.person})
		}
	}
	return hands
}

// belongsTo reports whether a guest rows, and nobody else but rivals does or may come back to.
func (r *race) belongsTo(g *guest) bool {
	return !slices.ContainsFunc(r.seats, func(s seat) bool { return s.guest != nil && s.guest != g })
}

// reseat gives the boats of those who have gone to rivals. A new connection may well come
// before the old one is known to be dead, and then it gets them, if a key proves whose it is.
func (r *race) reseat(guests []*guest, standIn bots.Level) {
	for boat, s := range r.seats {
		if s.guest != nil && !r.away[boat] && !slices.Contains(guests, s.guest) {
			r.away[boat] = true
			r.SeatRival(sim.Player(boat), standIn)
		}
	}
	for _, g := range guests {
		if g.identity != "" {
			r.handBack(g)
		}
	}
}

// formerSelf returns who has gone, and may have come back as this guest. That is nil for most.
func (r *race) formerSelf(g *guest) *guest {
	if slices.Contains(r.present, g) || len(r.hands(g)) > 0 {
		return nil
	}
	for boat, s := range r.seats {
		if r.away[boat] && s.guest.identity == g.identity {
			return s.guest
		}
	}
	return nil
}

// handBack gives a guest the boats of their former self, if they have one.
func (r *race) handBack(back *guest) {
	gone := r.formerSelf(back)
	if gone == nil {
		return
	}
	back.paired, back.nicknames = gone.paired, [2]string{gone.name(0), gone.name(1)}
	for _, hand := range r.hands(gone) {
		r.seats[hand.Boat].guest, r.away[hand.Boat] = back, false
	}
}

func (r *race) stop() {
	r.stopped, r.present = true, nil
	if r.Round.Over() {
		r.series = r.series.After(r.Round.View())
	}
}

func (r *race) players() (players []Player) {
	for boat, s := range r.seats {
		players = append(players, Player{s.Name, r.Round.View().Boats[boat].Score, s.guest == nil || r.away[boat]})
	}
	return players
}

// record plays the round again from its commands, into a file. So no guest ever
// waits for the disk, and a running round holds no compressor, which is larger than the rest of it.
func (r *race) record(folder replayfile.Folder) (path string, err error) {
	again, err := round.New(r.Round.Setup())
	if err != nil {
		return "", err
	}
	boats := len(r.seats)
	for boat := range boats {
		again.SetPilot(sim.Player(boat), round.PilotFunc(func(view *sim.View) sim.Command {
			return r.commands[int(view.Tick)*boats+boat]
		}))
	}
	recorder, err := folder.Keep(again, play.Names(r.Rowers))
	if err != nil {
		return "", err
	}
	again.Advance(sim.Tick(len(r.commands) / boats))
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
