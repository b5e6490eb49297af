package room

import (
	"path/filepath"
	"slices"

	"github.com/castaways/castaways/cmd/castaways/internal/ending"
	"github.com/castaways/castaways/cmd/castaways/internal/play"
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
	series    ending.Series
	commands  []sim.Command // of every boat, tick after tick
	attended  sim.Tick      // when there was last a guest in the room
	calledOff bool
	stopped   bool
}

func newRace(setup sim.Setup, seats []seat, present []*guest, last *race) (*race, error) {
	var rowers []play.Rower
	for _, s := range seats {
		rowers = append(rowers, s.Rower)
	}
	contest, err := play.NewContest(setup, rowers)
	if err != nil {
		return nil, err
	}
	r := &race{Contest: contest, seats: seats, present: slices.Clone(present)}
	if last != nil && slices.Equal(last.Rowers, rowers) {
		r.series = last.series
	}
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

// reseat gives the boats of those who have gone to rivals, and back to those who have returned.
func (r *race) reseat(guests []*guest, standIn bots.Level) {
	for boat := range r.seats {
		owner := r.seats[boat].guest
		if owner == nil || slices.Contains(guests, owner) {
			continue
		}
		// The new connection may well come before the old one is known to be dead.
		isOwner := func(g *guest) bool {
			return g.identity == owner.identity && !slices.Contains(r.present, g) && len(r.hands(g)) == 0
		}
		if back := slices.IndexFunc(guests, isOwner); back >= 0 {
			r.handBack(owner, guests[back])
		} else if !r.away[boat] {
			r.away[boat] = true
			r.SeatRival(sim.Player(boat), standIn)
		}
	}
}

func (r *race) handBack(gone, back *guest) {
	back.paired, back.nicknames = gone.paired, [2]string{gone.name(0), gone.name(1)}
	for _, hand := range r.hands(gone) {
		r.seats[hand.Boat].guest, r.away[hand.Boat] = back, false
	}
}

func (r *race) stop() {
	r.stopped, r.present = true, nil
	if r.Round.Over() {
		r.series.Count(r.Round.View())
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
