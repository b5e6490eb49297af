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

// isSightseeing is never true in a round that may end before its clock does.
// A sightseer's day ends as the finale starts, or its one load would count double.
func (s situation) isSightseeing() bool {
	if !s.skill.sightsees || s.Goal > 0 || s.Mode.Traits().Lives {
		return false
	}
	return s.boat.Delivered > 0 || s.secondsToFinale() < 0 || !s.isDueHome(s.secondsToFinale())
}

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
