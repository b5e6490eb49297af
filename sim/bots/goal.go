package bots

import (
	"slices"

	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/sim"
)

// errand is what a bot is about, and where.
type errand struct {
	kind  errandKind
	place physics.Vec
}

type errandKind int

const (
	fetching errandKind = iota // it rows through the place
	docking                    // it stops there
	ramming
	waiting // it rests, facing the place
)

// decide chooses what to do next, as if there were no danger.
func (b *Bot) decide(s situation) order {
	b.goingHome = s.boat.Aboard > 0 && (b.goingHome || s.isLoaded() || s.isLate() || s.boat.State == sim.Unloading)
	b.goingHome = b.goingHome && !s.isLeaving()
	b.errand = b.chooseErrand(s)
	switch {
	case b.errand.kind != waiting:
		return s.rowTo(b.errand.place)
	case b.errand.place == s.boat.Position:
		return order{s.boat.Heading, sim.Rest}
	}
	return order{s.rowTo(b.errand.place).heading, sim.Rest}
}

func (b *Bot) chooseErrand(s situation) errand {
	home := errand{docking, s.Ship.Centre}
	if s.boat.State == sim.Unloading && !s.isLeaving() {
		_, position, _ := s.bestPassenger(0)
		return errand{waiting, position}
	}
	if prize, ok := s.prize(); ok && !s.isLate() {
		return prize
	}
	if position, ok := s.ramPoint(); ok {
		return errand{ramming, position}
	}
	switch early := b.goingHome && s.isEarlyForFinale(); {
	case early && s.boat.Aboard == s.Rules.Boat.Capacity:
		return errand{waiting, s.Ship.Centre}
	case b.goingHome && s.isSightseeing():
		return errand{fetching, s.searchPoint()}
	case b.goingHome && !early:
		return home
	}
	target, position, ok := s.bestPassenger(b.target)
	b.target = target
	switch {
	case ok && s.isResting():
		return errand{waiting, position}
	case ok:
		return errand{fetching, position}
	case s.Running(sim.FogFalls):
		return errand{fetching, s.searchPoint()}
	case s.boat.Aboard > 0 || s.gapToShip(s.boat.Position) > s.Rules.Sea.ChannelWidth:
		return home
	}
	return errand{waiting, s.boat.Position}
}

// isSightseeing reports whether to tour the sea with a load instead of delivering it. It never
// does in a round that may end early. It delivers its first load before the finale, which
// would double the points and make it too strong.
func (s situation) isSightseeing() bool {
	if !s.skill.sightsees || s.Goal > 0 || s.Mode.Traits().Lives {
		return false
	}
	return s.boat.Delivered > 0 || s.secondsToFinale() < 0 || !s.isDueHome(s.secondsToFinale())
}

// hasDawdled reports whether a sightseer's own pace would no longer bring anybody home in time.
func (s situation) hasDawdled() bool {
	const spareSeconds = 4
	rowing := s.gapToShip(s.boat.Position)/s.pace() + aboutTurnSeconds
	return s.skill.sightsees && s.TicksLeft().Seconds() < rowing+spareSeconds
}

// dashing is the skill of a sightseer who has dawdled, until his first delivery.
var dashing = skill{reactionSeconds: 0.2, paceShare: 0.6}

// isLeaving reports whether to gather way while the last people climb out.
func (s situation) isLeaving() bool {
	nearlyDone := s.skill.leavesWith > 0 && s.boat.Aboard <= s.skill.leavesWith
	return s.boat.State == sim.Unloading && nearlyDone && !s.isLoaded() && !s.isLate()
}

// isLoaded reports whether the boat holds all that it should take home.
func (s situation) isLoaded() bool {
	_, delivered := s.Totals()
	meetsGoal := s.Goal > 0 && delivered+s.boat.Aboard >= s.Goal
	return s.boat.Captain || meetsGoal || float64(s.boat.Aboard) >= s.skill.loadShare*float64(s.Rules.Boat.Capacity)
}

func (s situation) isResting() bool { return s.pickedUpWithin(s.skill.restSeconds) }

func (s situation) pickedUpWithin(seconds float64) bool {
	return slices.ContainsFunc(s.Events, func(e sim.Event) bool {
		return e.Kind == sim.PickedUp && e.Player == s.player && (s.Tick-e.Tick).Seconds() < seconds
	})
}

// isLate reports whether those aboard can only just be delivered in time.
func (s situation) isLate() bool { return s.isDueHome(s.TicksLeft().Seconds()) }

func (s situation) isDueHome(secondsLeft float64) bool {
	rowing := s.gapToShip(s.boat.Position)/s.pace() + aboutTurnSeconds
	unloading := float64(s.boat.Aboard) / s.Rules.Rescue.UnloadsPerSecond
	return s.boat.Aboard > 0 && secondsLeft < rowing+unloading+1
}

func (s situation) gapToShip(position physics.Vec) float64 {
	return position.Sub(s.Ship.Centre).Len() - s.Ship.Radius - s.Rules.Boat.Radius
}

// pace is the speed that it counts on, in units/s. It is never zero.
func (s situation) pace() float64 {
	return max(float64(0.85*s.skill.paceShare*s.Rules.Boat.CruiseSpeed), 0.1)
}

// How long a row a prize is worth, in seconds.
const (
	captainSeconds    = 8.0
	raftSecondsBySeat = 0.9
)

// prize returns the errand to a captain or a raft that is worth the row.
func (s situation) prize() (errand, bool) {
	seats := s.Rules.Boat.Capacity - s.boat.Aboard
	nothingHappened := len(s.Happenings) == 0 && s.Tally.Extras == 0
	if nothingHappened || !s.skill.seeksPrizes || seats == 0 || s.boat.Captain {
		return errand{}, false
	}
	for i := range s.Passengers {
		if p := &s.Passengers[i]; p.Captain && s.secondsTo(p.Position) < captainSeconds {
			return errand{fetching, s.forecast(p, s.secondsTo(p.Position))}, true
		}
	}
	for _, raft := range s.Rafts {
		if s.secondsTo(raft.Centre) < float64(min(seats, raft.People)+1)*raftSecondsBySeat {
			return s.board(raft), true
		}
	}
	for _, h := range s.Happenings {
		worth := captainSeconds
		if h.Kind == sim.RaftAppears {
			worth = float64(min(seats, s.Rules.Gale.RaftPeople)) * raftSecondsBySeat
		}
		seconds, wait := s.secondsTo(h.Position), (h.Start - s.Tick).Seconds()
		isPrize := h.Kind == sim.RaftAppears || h.Kind == sim.CaptainAppears
		if isPrize && 0 < wait && wait < seconds && seconds < worth {
			return errand{docking, h.Position}, true
		}
	}
	return errand{}, false
}

func (s situation) board(raft sim.Raft) errand {
	gap := raft.Centre.Sub(s.boat.Position).Len() - raft.Radius - s.Rules.Boat.Radius
	if gap < s.Rules.Rescue.UnloadRange/2 && s.boat.Velocity.Len() < s.Rules.Rescue.UnloadSpeed {
		return errand{waiting, raft.Centre}
	}
	return errand{docking, raft.Centre}
}

func (s situation) secondsTo(place physics.Vec) float64 {
	return rowingSeconds(place.Sub(s.boat.Position), s.boat.Heading.Vec(), s.pace())
}

// How long a load is worth keeping for the finale, in seconds.
const (
	keepLoadSeconds    = 4.0
	keepCaptainSeconds = 14.0
)

// isEarlyForFinale reports whether a load would count more, if only it came home a little later.
func (s situation) isEarlyForFinale() bool {
	if !s.skill.seeksPrizes || !s.Mode.Traits().Finale || s.Goal > 0 || s.Running(sim.Finale) {
		return false
	}
	wait := s.secondsToFinale() - s.gapToShip(s.boat.Position)/s.Rules.Boat.CruiseSpeed
	return 0 < wait && (wait < keepLoadSeconds || s.boat.Captain && wait < keepCaptainSeconds)
}

// secondsToFinale is negative in the finale. In a mode without one, it is the time left.
// Like a player who knows the rules, it counts on the finale long before that is announced.
func (s situation) secondsToFinale() float64 {
	return s.TicksLeft().Seconds() - s.Rules.FinaleTicks(s.Mode).Seconds()
}

// searchPoint is a place that circles the sea, for a tour or a search in the fog.
func (s situation) searchPoint() physics.Vec {
	const unitsPerPoint = 16
	size := s.Rules.Sea.Size()
	bearing := sim.Heading(int(s.Tick.Seconds()*s.pace()/unitsPerPoint) % sim.Headings).Vec()
	if favouriteTurn(s.player) == sim.Port {
		bearing.X = -bearing.X
	}
	return size.Scale(0.5).Add(physics.Vec{X: bearing.X * size.X, Y: bearing.Y * size.Y}.Scale(0.35))
}
