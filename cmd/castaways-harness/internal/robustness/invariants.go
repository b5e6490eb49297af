package robustness

import (
	"errors"
	"fmt"

	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/round"
)

// inspector checks what must hold at every tick of one round, in order. It
// shares no code with the simulation, so that they cannot share a fault.
type inspector struct {
	solids
	accounts  []account // by player
	noBonuses bool      // the round has no happenings, and no finale

	seenUntil  []sim.Tick // by ID: one past the last tick at sea, or 0 if never
	atSea      int        // in the previous view
	departures int        // up to the previous view
}

func newInspector(setup sim.Setup, start *sim.View) *inspector {
	traits := setup.Mode.Traits()
	in := &inspector{noBonuses: traits.Weather == sim.Fair && !traits.Finale && setup.Chart == nil}
	for player, boat := range start.Boats {
		in.accounts = append(in.accounts, account{
			aboard: boat.Aboard, delivered: boat.Delivered, score: boat.Score, lives: boat.Lives,
			headStart: setup.HeadStarts[player],
		})
	}
	return in
}

func (in *inspector) inspect(step round.Step) error {
	if err := in.firstFault(step); err != nil {
		return fmt.Errorf("tick %d: %w", step.View.Tick, err)
	}
	return nil
}

func (in *inspector) firstFault(step round.Step) error {
	if err := in.solids.inspect(step.View); err != nil {
		return err
	}
	if err := in.boatsAddUp(step); err != nil {
		return err
	}
	if err := peopleAddUp(step.View); err != nil {
		return err
	}
	return in.nobodyVanishes(step)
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

// nobodyVanishes follows people by ID, so it does not rely on the simulation's own counts.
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

// account is what a boat should have, going by its events alone.
type account struct{ aboard, delivered, score, lives, headStart int }

func (in *inspector) boatsAddUp(step round.Step) error {
	view := step.View
	for _, event := range step.Events {
		if event.Kind == sim.Rammed && (view.Friendly || event.By == event.Player) {
			return fmt.Errorf("boat %d was rammed by its own side", event.Player.Number())
		}
		in.accounts[event.Player].enter(event, view.Mode)
	}
	for i := range view.Boats {
		boat, account := &view.Boats[i], in.accounts[i]
		if prices := &view.Rules.Rescue; in.noBonuses {
			// Here the score follows from the people, whatever the events say.
			account.score = account.headStart +
				(boat.Aboard+boat.Delivered)*prices.PickUpPoints + boat.Delivered*prices.DeliveryPoints
		}
		if err := checkBoat(boat, account, view); err != nil {
			return fmt.Errorf("boat %d %w", i+1, err)
		}
	}
	return nil
}

func checkBoat(boat *sim.Boat, account account, view *sim.View) error {
	if err := isPossible(boat, view); err != nil {
		return err
	}
	if err := obeysItsMode(boat, view); err != nil {
		return err
	}
	return account.agreesWith(boat)
}

func (a *account) enter(event sim.Event, mode sim.Mode) {
	a.score += event.Points
	switch event.Kind {
	case sim.PickedUp:
		a.aboard += event.People
	case sim.Delivered:
		a.aboard, a.delivered = a.aboard-event.People, a.delivered+event.People
	case sim.Crashed, sim.Wrecked, sim.Rammed:
		a.aboard -= event.People
	case sim.LifeWon:
		a.lives++
	}
	if event.Kind == sim.Wrecked && mode.Traits().Lives {
		a.lives--
	}
}

func (a *account) agreesWith(boat *sim.Boat) error {
	switch {
	case boat.Score != a.score:
		return fmt.Errorf("has %d points, but has earned %d", boat.Score, a.score)
	case boat.Aboard != a.aboard || boat.Delivered != a.delivered:
		return fmt.Errorf("has %d aboard and %d delivered, but should have %d and %d",
			boat.Aboard, boat.Delivered, a.aboard, a.delivered)
	case boat.Lives != a.lives:
		return fmt.Errorf("has %d lives, but should have %d", boat.Lives, a.lives)
	}
	return nil
}

func isPossible(boat *sim.Boat, view *sim.View) error {
	rules, sunk := &view.Rules.Boat, boat.State == sim.Sunk
	switch {
	case boat.Aboard < 0 || boat.Aboard > rules.Capacity || boat.Aboard > 0 && sunk:
		return fmt.Errorf("is %v with %d aboard", boat.State, boat.Aboard)
	case boat.Hull < 0 || boat.Hull > rules.Hull || (boat.Hull == 0) != sunk:
		return fmt.Errorf("is %v with hull %d", boat.State, boat.Hull)
	case boat.Captain && boat.Aboard == 0:
		return errors.New("has the captain, but nobody aboard")
	case boat.Score < 0:
		return fmt.Errorf("has %d points", boat.Score)
	}
	return nil
}

func obeysItsMode(boat *sim.Boat, view *sim.View) error {
	traits, charged := view.Mode.Traits(), 0 <= boat.Charge && boat.Charge <= 1
	switch {
	case !charged:
		return fmt.Errorf("has a charge of %g", boat.Charge)
	case boat.Sprinting && traits.FifthKey != sim.Sprint, boat.Anchored && traits.FifthKey != sim.Anchor:
		return fmt.Errorf("uses a fifth key that %s does not have", view.Mode)
	case boat.Out != (traits.Lives && boat.Lives == 0), boat.Out && boat.State != sim.Sunk:
		return fmt.Errorf("is %v with %d lives, and out: %v", boat.State, boat.Lives, boat.Out)
	case traits.FifthKey == sim.Anchor && boat.State == sim.Unloading && !boat.Anchored:
		return errors.New("unloads without its anchor")
	}
	return nil
}
