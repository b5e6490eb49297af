package play

import (
	"slices"

	"github.com/castaways/castaways/cmd/internal/lang"
	"github.com/castaways/castaways/sim"
)

const (
	maxAwards     = 3
	lastGaspTicks = 3 * sim.TicksPerSecond
	tripGapTicks  = 2 * sim.TicksPerSecond // deliveries further apart belong to different trips
	comebackShare = 8                      // a comeback makes up an eighth of the final score
	manyKnocks    = 3
)

// deeds is what one boat did, and what happened to it.
type deeds struct {
	rams, knocks, wrecks int // a knock is against a reef or an iceberg
	largestLoad, load    int // passengers delivered in one trip
	lastDelivery         sim.Tick
	captains             int
}

func (e *Ending) deeds() (all [sim.MaxBoats]deeds) {
	for _, event := range e.Events {
		switch event.Kind {
		case sim.Rammed:
			all[event.By].rams++
		case sim.Grounded, sim.Crashed:
			all[event.Player].knocks++
		case sim.Wrecked:
			all[event.Player].knocks++
			all[event.Player].wrecks++
		case sim.Delivered:
			all[event.Player].deliver(event)
		case sim.CaptainSaved:
			all[event.Player].captains++
		}
	}
	return all
}

func (d *deeds) deliver(event sim.Event) {
	if event.Tick-d.lastDelivery > tripGapTicks {
		d.load = 0
	}
	d.load += event.People
	d.largestLoad, d.lastDelivery = max(d.largestLoad, d.load), event.Tick
}

// award is a title that one boat has earned.
type award struct {
	Player        sim.Player
	Title, Reason string
}

// awards returns the few most notable, spread over as many boats as have earned one.
func (e *Ending) awards(words *lang.Words) []award {
	var firsts, seconds []award
	for _, next := range e.earned(words) {
		if slices.ContainsFunc(firsts, func(given award) bool { return given.Player == next.Player }) {
			seconds = append(seconds, next)
		} else {
			firsts = append(firsts, next)
		}
	}
	var awards []award
	for _, next := range slices.Concat(firsts, seconds) {
		if !slices.ContainsFunc(awards, func(given award) bool { return given.Title == next.Title }) {
			awards = append(awards, next)
		}
	}
	return awards[:min(len(awards), maxAwards)]
}

// earned returns every award, the rarest first.
func (e *Ending) earned(words *lang.Words) (awards []award) {
	all := e.deeds()
	// give finds the one boat that is best by a measure, if it reaches the least.
	give := func(title string, least int, measure func(deeds) int, reason func(int) string) {
		var measures []int
		for player := range e.View.Boats {
			measures = append(measures, measure(all[player]))
		}
		best := slices.Max(measures)
		if player := slices.Index(measures, best); best >= least && !slices.Contains(measures[player+1:], best) {
			awards = append(awards, award{sim.Player(player), title, reason(best)})
		}
	}
	if winner, behind := e.comeback(); behind > 0 {
		awards = append(awards, award{winner, words.Phrase("Comeback"), words.Phrase("was %d behind", behind)})
	}
	give(words.Phrase("Guard of honour"), 1, func(d deeds) int { return d.captains },
		func(int) string { return words.Phrase("saved the captain") })
	give(words.Phrase("Battering ram"), 1, func(d deeds) int { return d.rams },
		func(rams int) string { return words.Plural(rams, "%d ram", "%d rams") })
	give(words.Phrase("Biggest load"), 3, func(d deeds) int { return d.largestLoad },
		func(people int) string { return words.Phrase("%d in one trip", people) })
	if e.View.TicksLeft() == 0 && !e.View.Mode.Traits().Lives {
		lastGasp := max(int(e.View.Tick-lastGaspTicks), 1)
		give(words.Phrase("Last gasp"), lastGasp, func(d deeds) int { return int(d.lastDelivery) },
			func(int) string { return words.Phrase("unloaded at the bell") })
	}
	give(words.Phrase("Battered hull"), manyKnocks, func(d deeds) int { return d.knocks },
		func(knocks int) string { return words.Phrase("%d knocks", knocks) })
	for player, boat := range e.View.Boats {
		if all[player].knocks == 0 && boat.Delivered > 0 && len(e.View.Reefs) > 0 {
			title, reason := words.Phrase("Fresh paint"), words.Phrase("touched no reef")
			awards = append(awards, award{sim.Player(player), title, reason})
		}
	}
	return awards
}

// comeback returns how far the winner was behind, if that was far.
func (e *Ending) comeback() (winner sim.Player, behind int) {
	winner, won := e.winner()
	if !won {
		return winner, 0
	}
	scores := e.scoresAt(0)
	for _, event := range e.Events {
		if event.Points != 0 {
			scores[event.Player] += event.Points
			behind = max(behind, slices.Max(scores[:])-scores[winner])
		}
	}
	if behind*comebackShare < e.View.Boats[winner].Score || behind < 5*e.View.Rules.Rescue.DeliveryPoints {
		return winner, 0
	}
	return winner, behind
}

// bestMoment returns the stretch of a round, of the given length at most, in which most happened.
func (e *Ending) bestMoment(length sim.Tick) (from, to sim.Tick) {
	margin := length / 4 // of run-up, and of aftermath
	best, sum, oldest := 0, 0, 0
	to = e.View.Tick
	for _, event := range e.Events {
		sum += drama(event)
		for ; e.Events[oldest].Tick < event.Tick-length+2*margin; oldest++ {
			sum -= drama(e.Events[oldest])
		}
		if sum >= best && drama(event) > 0 {
			best, to = sum, min(max(event.Tick+margin, length), e.View.Tick)
		}
	}
	return max(to-length, 0), to
}

func drama(event sim.Event) int {
	switch event.Kind {
	case sim.Rammed, sim.Wrecked:
		return 12 + 3*event.People
	case sim.Crashed, sim.CaptainSaved:
		return 6 + 2*event.People
	case sim.PickedUp, sim.Delivered:
		return 1
	}
	return 0
}
