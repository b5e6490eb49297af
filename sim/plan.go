package sim

import (
	"cmp"
	"math"
	"slices"

	"github.com/castaways/castaways/physics"
)

// quietSeconds lets the boats get going before the first warning.
const quietSeconds = 2

// planHappenings decides what will happen and when. Where is left until each
// is announced, because a fair place depends on where the boats are by then.
func (w *World) planHappenings() {
	if w.setup.Chart != nil {
		w.planned = slices.Clone(w.chart.Happenings)
	} else {
		w.planned = w.planMode()
	}
	slices.SortStableFunc(w.planned, func(a, b Happening) int { return cmp.Compare(a.Start, b.Start) })
}

func (w *World) planMode() (plan []Happening) {
	finale := w.lastTick - w.rules.FinaleTicks(w.setup.Mode)
	if finale < w.lastTick {
		plan = append(plan, Happening{Kind: Finale, Start: finale})
	}
	switch w.traits.Weather {
	case Stormy:
		plan = append(plan, w.planStorm(finale)...)
	case Icy:
		plan = append(plan, w.planIce()...)
	}
	return plan
}

// planStorm works back from the finale. The captain comes last, so that whoever
// has him may risk keeping him until points count more. The other kinds are
// dealt like cards: none comes twice before all have come once.
func (w *World) planStorm(finale Tick) (plan []Happening) {
	rules, chance := &w.rules.Gale, &w.chance.happenings
	deck := []HappeningKind{CaptainAppears}
	for start := finale; ; {
		start -= Ticks(chance.between(rules.MinGapSeconds, rules.MaxGapSeconds))
		if start < Ticks(rules.WarningSeconds+quietSeconds) {
			return plan
		}
		if len(deck) == 0 {
			deck = slices.DeleteFunc(HappeningKinds(), func(k HappeningKind) bool { return !happeningTable[k].dealt })
		}
		card := chance.below(len(deck))
		plan = append(plan, Happening{Kind: deck[card], Start: start})
		deck = slices.Delete(deck, card, card+1)
	}
}

// planIce brings pairs of icebergs that never melt.
func (w *World) planIce() (plan []Happening) {
	rules := &w.rules.Survival
	for pair := range Tick(rules.IcePairs) {
		if start := (pair + 1) * Ticks(rules.IceGapSeconds); start < w.lastTick {
			plan = append(plan, Happening{Kind: IcebergsDrift, Start: start, End: w.endOfTime()})
		}
	}
	return plan
}

// fairSpotDraws is how many places a prize is chosen from.
const fairSpotDraws = 64

// fairSpot finds a place for a prize: in open water, a good row from the ship,
// and as nearly as possible the same distance from every boat.
func (w *World) fairSpot() physics.Vec {
	size, chance := w.rules.Sea.Size(), &w.chance.happenings
	margin := min(w.rules.Sea.ChannelWidth, size.X/2, size.Y/2)
	best, leastFault := w.ship.Centre, math.Inf(1)
	for range fairSpotDraws {
		spot := physics.Vec{X: chance.between(margin, size.X-margin), Y: chance.between(margin, size.Y-margin)}
		nearShip := max(float64(size.X/4)-spot.Sub(w.ship.Centre).Len(), 0)
		nearReef := max(margin-w.gapToReefs(spot), 0)
		if fault := w.spreadOfDistances(spot) + nearShip + float64(10*nearReef); fault < leastFault {
			best, leastFault = spot, fault
		}
	}
	return best
}

// spreadOfDistances is how much nearer the nearest boat is to a point than the furthest.
func (w *World) spreadOfDistances(point physics.Vec) float64 {
	nearest, furthest := math.Inf(1), 0.0
	for i := range w.boats {
		distance := w.position(&w.boats[i]).Sub(point).Len()
		nearest, furthest = min(nearest, distance), max(furthest, distance)
	}
	return max(furthest-nearest, 0)
}

func (w *World) gapToReefs(point physics.Vec) float64 {
	gap := math.Inf(1)
	for _, reef := range w.reefs {
		gap = min(gap, point.Sub(reef.Centre).Len()-reef.Radius)
	}
	return gap
}
