package room

import (
	"slices"

	"github.com/castaways/castaways/cmd/castaways/internal/match"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/bots"
)

// seat is a place in the match, and which guest has it.
type seat struct {
	match.Seat        // its Keys are those of the first or the second person at the guest's keyboard
	guest      *guest // nil for a rival
}

func matchSeats(seats []seat) (plain []match.Seat) {
	for _, s := range seats {
		plain = append(plain, s.Seat)
	}
	return plain
}

// lineUp returns the boats of the next round: first come, first seated, and then the rivals.
// Players who have met before get the boats that they had.
func (r *room) lineUp() []seat { return r.lineUpOf(r.guests) }

func (r *room) lineUpOf(guests []*guest) (seats []seat) {
	add := func(s seat) {
		s.Name = match.Distinct(s.Name, match.Names(matchSeats(seats)))
		seats = append(seats, s)
	}
	for _, g := range guests {
		if len(seats)+g.people() > sim.MaxBoats {
			continue
		}
		for person := range sim.Player(g.people()) {
			add(seat{match.Seat{Name: g.name(person), Keys: person}, g})
		}
	}
	if len(seats) == 0 {
		return nil
	}
	rivals := min(max(len(seats)+r.rivals, fewestBoats(&r.plan.Setup)), sim.MaxBoats) - len(seats)
	for _, level := range rivalsFrom(r.level)[:rivals] {
		add(seat{Seat: match.Seat{Name: level.Name(), Rival: level}})
	}
	before := r.meetingOf(slices.Clone(seats))
	slices.SortFunc(seats, func(a, b seat) int { return before.boatOf(a) - before.boatOf(b) })
	return seats
}

// rivalsFrom returns the rival of a level, and then others: those below it, and those above, the nearest first.
func rivalsFrom(level bots.Level) []bots.Level {
	ladder := slices.Clone(bots.Ladder())
	slices.Reverse(ladder[:slices.Index(ladder, level)+1])
	return ladder
}

// fewestBoats gives somebody who is alone a rival, but not on a friendly chart, which has no race to win.
func fewestBoats(setup *sim.Setup) int {
	if setup.Chart != nil && setup.Chart.Friendly {
		return 1
	}
	return 2
}

// takeTurns sends those who have just rowed to the back, if anybody is waiting for a boat. Only the idle come later.
func (r *room) takeTurns(ended *sharedRound) {
	if len(r.queue()) > 0 {
		r.moveUp(func(g *guest) bool { return !ended.has(g) })
		r.moveUp(func(g *guest) bool { return !g.idle })
	}
}

// queue returns those who want a boat and have none, the next first.
func (r *room) queue() []*guest {
	next := meeting{seats: r.lineUp()}
	return slices.DeleteFunc(slices.Clone(r.guests), func(g *guest) bool { return g.people() == 0 || next.has(g) })
}

// moveUp puts some guests before the others, and otherwise keeps their order.
func (r *room) moveUp(goesFirst func(*guest) bool) {
	var first, rest []*guest
	for _, g := range r.guests {
		if goesFirst(g) {
			first = append(first, g)
		} else {
			rest = append(rest, g)
		}
	}
	r.guests = slices.Concat(first, rest)
}
