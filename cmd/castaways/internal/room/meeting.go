package room

import (
	"slices"

	"github.com/castaways/castaways/cmd/castaways/internal/match"
	"github.com/castaways/castaways/cmd/internal/sea/chart"
	"github.com/castaways/castaways/sim"
)

// maxMeetings is how many line-ups with results a room remembers.
const maxMeetings = 32

// meeting is a line-up that has rowed, and its wins. They stand whenever the same players
// meet on the same terms, so somebody who drops out finds them again, and their old boat.
type meeting struct {
	seats    []seat
	terms    terms
	series   match.Series
	arrivals int // the room's, when its last round began; whoever came later may be somebody coming back
}

// terms are what a series is played on.
type terms struct {
	mode   sim.Mode
	chart  *chart.Chart
	bestOf int
}

func (r *room) terms() terms { return terms{r.plan.Setup.Mode, r.plan.Chart, r.plan.BestOf} }

// boatOf returns the boat that a seat's player had, or -1.
func (m *meeting) boatOf(s seat) int {
	return slices.IndexFunc(m.seats, func(old seat) bool {
		return old.guest == s.guest && old.Keys == s.Keys && old.Rival == s.Rival
	})
}

func (m *meeting) has(g *guest) bool {
	return slices.ContainsFunc(m.seats, func(s seat) bool { return s.guest == g })
}

func (m *meeting) hasWins() bool { return slices.Max(m.series.Wins[:]) > 0 }

// meetingOf returns the meeting that some seats go on with, which may be a new one.
func (r *room) meetingOf(seats []seat) *meeting {
	for _, m := range r.meetings {
		stranger := func(s seat) bool { return m.boatOf(s) < 0 }
		if m.terms == r.terms() && len(m.seats) == len(seats) && !slices.ContainsFunc(seats, stranger) {
			return m
		}
	}
	return &meeting{seats: seats, terms: r.terms(), series: match.Series{BestOf: r.plan.BestOf}}
}

// meet makes a meeting the latest, as its round begins.
func (r *room) meet(m *meeting, seats []seat) {
	m.seats, m.arrivals = seats, r.arrivals
	others := slices.DeleteFunc(r.meetings, func(other *meeting) bool {
		return other == m || !other.hasWins() && other.series.Draws == 0
	})
	r.meetings = slices.Insert(others[:min(len(others), maxMeetings-1)], 0, m)
}

// missed returns somebody who has gone from the middle of a best of N, or nil.
func (r *room) missed() *guest {
	if r.round == nil || r.round.terms != r.terms() || !r.round.series.Open() || !r.round.hasWins() {
		return nil
	}
	for _, s := range r.round.seats {
		if s.guest != nil && s.guest.gone() {
			return s.guest
		}
	}
	return nil
}

// formerSelves returns those who may have come back as a guest, which is nobody for most.
// One with the same key may still be here, as a link is not known at once to have hung.
func (r *room) formerSelves(g *guest) (selves []*guest) {
	for _, m := range r.meetings {
		if g.arrival <= m.arrivals || m.has(g) {
			break
		}
		atStake := m.hasWins() || r.playing() && m == r.round.meeting
		for _, s := range m.seats {
			same := s.guest != nil && s.guest.identity == g.identity && (s.guest.gone() || g.identity != "")
			if atStake && same && !slices.Contains(selves, s.guest) {
				selves = append(selves, s.guest)
			}
		}
	}
	return selves
}

// welcomeBack gives guests the places that a key proves to be theirs. Anybody else has to ask.
func (r *room) welcomeBack() {
	for _, g := range slices.Clone(r.guests) {
		if g.identity != "" && !g.absent {
			selves := r.formerSelves(g)
			if i := slices.IndexFunc(selves, (*guest).gone); i >= 0 {
				r.takeOver(g, selves[i])
			}
		}
	}
}

// takeOver gives a guest the name, place, boats and wins of a former self, who from then on only watches.
func (r *room) takeOver(back, former *guest) {
	if back.left || !slices.Contains(r.formerSelves(back), former) { // another was quicker
		return
	}
	back.paired, back.watching, back.nicknames = former.paired, false, [2]string{former.name(0), former.name(1)}
	former.paired, former.watching, former.ready = false, true, false
	former.nicknames = [2]string{r.freeNickname()}
	if place := slices.Index(r.guests, former); place >= 0 {
		r.guests[slices.Index(r.guests, back)] = former
		r.guests[place] = back
	}
	for _, m := range r.meetings {
		m.handOver(back, func(g *guest) bool { return g == former })
		// One key may have rowed from several terminals.
		m.handOver(back, func(g *guest) bool { return g.left && g.identity != "" && g.identity == back.identity })
	}
}

// handOver gives a guest who has no seat in the meeting those of the first who qualifies.
func (m *meeting) handOver(to *guest, qualifies func(*guest) bool) {
	first := slices.IndexFunc(m.seats, func(s seat) bool { return s.guest != nil && qualifies(s.guest) })
	if first < 0 || m.has(to) {
		return
	}
	from := m.seats[first].guest
	for boat := range m.seats {
		if m.seats[boat].guest == from {
			m.seats[boat].guest = to
		}
	}
}
