package bots

import (
	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/sim"
)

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
