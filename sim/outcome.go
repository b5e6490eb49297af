package sim

import (
	"cmp"
	"math"
)

// TicksLeft returns what remains on the round's clock.
func (v *View) TicksLeft() Tick { return max(v.Rules.lastTick(v.Mode, v.Untimed)-v.Tick, 0) }

// Over reports whether a round has ended. A sea without boats never does.
func (v *View) Over() bool { return len(v.Boats) > 0 && (v.EndedEarly || v.TicksLeft() == 0) }

// Contested reports whether the boats compete: there are several, and they are not on one side.
func (v *View) Contested() bool { return len(v.Boats) > 1 && !v.Friendly }

// Place returns a player's place if the round ends now, from 1: by the higher
// score, then by more people delivered. Equals share a place.
func (v *View) Place(player Player) int {
	place, own := 1, &v.Boats[player]
	for i := range v.Boats {
		if other := &v.Boats[i]; cmp.Or(other.Score-own.Score, other.Delivered-own.Delivered) > 0 {
			place++
		}
	}
	return place
}

// Leader returns who has the first Place alone. In a draw, or without boats, ok is false.
func (v *View) Leader() (leader Player, ok bool) {
	for player := range Player(len(v.Boats)) {
		if v.Place(player) > 1 {
			continue
		}
		if ok {
			return Player1, false
		}
		leader, ok = player, true
	}
	return leader, ok
}

// Totals returns the score and the deliveries of all boats together.
func (v *View) Totals() (score, delivered int) {
	for i := range v.Boats {
		score, delivered = score+v.Boats[i].Score, delivered+v.Boats[i].Delivered
	}
	return score, delivered
}

// Quota returns the total score with which a crew wins. In other modes it is zero.
func (v *View) Quota() int {
	if !v.Mode.Traits().OneSide {
		return 0
	}
	const step = 10 // points, as a round figure is easier to keep in mind
	// Boats get in each other's way, so two save less than twice what one does.
	shares := len(v.Boats) + 1
	points := float64(v.Rules.Crew.QuotaPerMinute*shares) * v.Rules.RoundSeconds(v.Mode) / 60
	return step * int(math.Ceil(points/step))
}
