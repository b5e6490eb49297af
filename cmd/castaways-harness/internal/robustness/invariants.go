package robustness

import (
	"cmp"
	"fmt"

	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/round"
)

// inspector checks what must hold at every tick of one round, in order. It
// shares no code with the simulation, so that they cannot share a fault.
type inspector struct {
	solids
	accounts  []account // by player
	plainCalm bool      // there are no happenings, and so no bonuses

	seenUntil  []sim.Tick // by ID: one past the last tick at sea, or 0 if never
	atSea      int        // in the previous view
	departures int        // up to the previous view
}

func newInspector(setup sim.Setup, start *sim.View) *inspector {
	in := &inspector{plainCalm: setup.Mode == sim.Calm && setup.Chart == nil}
	for player, boat := range start.Boats {
		in.accounts = append(in.accounts, account{
			aboard: boat.Aboard, delivered: boat.Delivered, score: boat.Score, lives: boat.Lives,
			headStart: setup.HeadStarts[player],
		})
	}
	return in
}

func (in *inspector) inspect(step round.Step) error {
	view := step.View
	err := cmp.Or(in.solids.inspect(view), in.boatsAddUp(step), peopleAddUp(view), in.nobodyVanishes(step))
	if err != nil {
		return fmt.Errorf("tick %d: %w", view.Tick, err)
	}
	return nil
}

func peopleAddUp(view *sim.View) error {
	tally, present, delivered := view.Tally, len(view.Passengers), 0
	for i := range view.Boats {
		present += view.Boats[i].Aboard
		delivered += view.Boats[i].Delivered
	}
	if maximum := view.Rules.Passengers.Maximum + tally.Extras; present > maximum {
		return fmt.Errorf("%d people are above the maximum of %d", present, maximum)
	}
	if found, due := present+delivered+tally.Waiting, tally.Initial+tally.Arrivals; found != due || tally.Waiting < 0 {
		return fmt.Errorf("%d people are accounted for (%d of them waiting), out of %d", found, tally.Waiting, due)
	}
	for _, raft := range view.Rafts {
		if raft.People < 0 || raft.People > view.Rules.Gale.RaftPeople {
			return fmt.Errorf("a raft holds %d people", raft.People)
		}
	}
	return nil
}

// nobodyVanishes follows people by ID, so it does not take the tally's word.
func (in *inspector) nobodyVanishes(step round.Step) error {
	view, vanished := step.View, in.atSea
	for i := range view.Passengers {
		id := view.Passengers[i].ID
		for len(in.seenUntil) <= int(id) {
			in.seenUntil = append(in.seenUntil, 0)
		}
		switch until := in.seenUntil[id]; {
		case until > view.Tick:
			return fmt.Errorf("two passengers have the ID %d", id)
		case until == 0: // a newcomer
		case until == view.Tick:
			vanished--
		case len(view.Boats) == 0: // only a spill brings anyone back
			return fmt.Errorf("the ID %d is used again", id)
		}
		in.seenUntil[id] = view.Tick + 1
	}
	explained := view.Tally.Departures - in.departures
	for _, event := range step.Events {
		if event.Kind == sim.PickedUp {
			explained += event.People
		}
	}
	in.atSea, in.departures = len(view.Passengers), view.Tally.Departures
	if vanished > explained {
		return fmt.Errorf("%d people vanished, but only %d left or were picked up", vanished, explained)
	}
	return nil
}
