package robustness

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/round"
)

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
		if prices := &view.Rules.Rescue; in.plainCalm {
			// Here the score follows from the people, whatever the events say.
			account.score = account.headStart +
				(boat.Aboard+boat.Delivered)*prices.PickUpPoints + boat.Delivered*prices.DeliveryPoints
		}
		if err := cmp.Or(isPossible(boat, view), obeysItsMode(boat, view), account.agreesWith(boat)); err != nil {
			return fmt.Errorf("boat %d %w", i+1, err)
		}
	}
	return nil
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
	if event.Kind == sim.Wrecked && mode == sim.Survival {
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
	survival, charged := view.Mode == sim.Survival, 0 <= boat.Charge && boat.Charge <= 1
	switch {
	case !charged:
		return fmt.Errorf("has a charge of %g", boat.Charge)
	case boat.Sprinting && view.Mode.Traits().FifthKey != sim.Sprint, boat.Anchored && !survival:
		return fmt.Errorf("uses a fifth key that %s does not have", view.Mode)
	case boat.Out != (survival && boat.Lives == 0), boat.Out && boat.State != sim.Sunk:
		return fmt.Errorf("is %v with %d lives, and out: %v", boat.State, boat.Lives, boat.Out)
	case survival && boat.State == sim.Unloading && !boat.Anchored:
		return errors.New("unloads without its anchor")
	}
	return nil
}
