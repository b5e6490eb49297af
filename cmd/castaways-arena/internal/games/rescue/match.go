package rescue

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/game"
	"github.com/castaways/castaways/cmd/internal/film"
	"github.com/castaways/castaways/cmd/internal/sea/frames"
	"github.com/castaways/castaways/cmd/internal/sea/replays"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/round"
)

// match is one round. The sea stands still while the players think.
type match struct {
	round    *round.Round
	frame    frames.Frame // of what the fog leaves visible
	rowing   []game.Seat  // those who have not forfeited
	orders   []order      // by seat
	accounts []account    // likewise
	recorder *replays.Recorder
}

// order is a pilot that holds a player's keys until the next turn.
type order struct {
	player sim.Player
	keys   sim.Command
	rowed  bool
}

// Command implements round.Pilot.
func (o *order) Command(view *sim.View) sim.Command {
	command := o.keys
	o.keys.Action = false // it is one tap
	// An order to turn waits until the boat can obey it, and counts once.
	if view.Boats[o.player].CanTurn {
		o.keys.Turn = sim.Straight
	}
	return command
}

func newMatch(setup sim.Setup) (*match, error) {
	played, err := round.New(setup)
	if err != nil {
		return nil, err
	}
	m := &match{round: played, orders: make([]order, setup.Boats), accounts: make([]account, setup.Boats)}
	for player := range sim.Player(setup.Boats) {
		m.orders[player].player, m.accounts[player] = player, account{}
		played.SetPilot(player, &m.orders[player])
		m.rowing = append(m.rowing, game.Seat(player))
	}
	played.Watch(round.ObserverFunc(func(step round.Step) {
		for _, event := range step.Events {
			m.accounts[event.Player].add(event)
		}
	}))
	m.frame.Fill(played.Visible())
	return m, nil
}

func (m *match) ToMove() []game.Seat {
	if m.round.Over() {
		return nil
	}
	return m.rowing
}

func (m *match) View(game.Seat) View { return View{Frame: &m.frame, sea: m.round.Visible()} }

func (m *match) Play(seat game.Seat, move Move) error {
	command, err := move.command()
	if err == nil {
		o := &m.orders[seat]
		o.keys, o.rowed = command, o.rowed || command.Oars != sim.Command{}.Oars
	}
	return err
}

// Forfeit leaves a boat adrift.
func (m *match) Forfeit(seat game.Seat, reason string) {
	m.orders[seat].keys = sim.Command{}
	m.recorder.Forfeit(sim.Player(seat), reason)
	// A copy, as the referee is still going through the list.
	m.rowing = slices.DeleteFunc(slices.Clone(m.rowing), func(s game.Seat) bool { return s == seat })
}

func (m *match) EndTurn() {
	m.round.Advance(ticksPerTurn)
	m.frame.Fill(m.round.Visible())
}

func (m *match) Outcomes() []game.Outcome {
	view := m.round.View()
	outcomes := make([]game.Outcome, len(view.Boats))
	for player, boat := range view.Boats {
		outcomes[player] = game.Outcome{
			Score: boat.Score, Finished: true, Rank: view.Place(sim.Player(player)) - 1,
			Note: note(view, boat), Account: m.accounts[player].String(),
		}
		// Swimmers drift aboard a boat at rest, and a current can take it to the ship.
		if boat.Delivered == 0 {
			outcomes[player].Idle = "delivered nobody"
		} else if !m.orders[player].rowed {
			outcomes[player].Idle = "never rowed"
		}
	}
	return outcomes
}

func note(view *sim.View, boat sim.Boat) string {
	total, _ := view.Totals()
	switch quota := view.Quota(); {
	case boat.Out:
		return "out of lives"
	case quota > 0 && total >= quota:
		return "the crew met its quota"
	case quota > 0:
		return "the crew missed its quota"
	}
	return ""
}

// Record writes the game's own kind of replay, which "castaways replay" opens too.
func (m *match) Record(path string, header film.Header) (_ game.Recorder, err error) {
	if m.recorder, err = replays.Create(path, m.round, header.Players); err != nil {
		return nil, err
	}
	return tickRecorder{m.recorder}, nil
}

// tickRecorder has nothing to do between turns: it follows every tick by itself.
type tickRecorder struct{ *replays.Recorder }

func (tickRecorder) Snap() error { return nil }

// account says where a boat's score came from.
type account map[sim.EventKind]entry

type entry struct{ times, points int }

func (a account) add(event sim.Event) {
	if event.Points != 0 {
		a[event.Kind] = entry{a[event.Kind].times + 1, a[event.Kind].points + event.Points}
	}
}

var eventWords = map[sim.EventKind]string{
	sim.PickedUp: "picked up", sim.Delivered: "delivered", sim.Crashed: "crashed", sim.Wrecked: "sunk",
	sim.Rammed: "was rammed", sim.FullLoad: "came home full", sim.CaptainSaved: "saved the captain",
}

func (a account) String() string {
	var parts []string
	for _, kind := range slices.Sorted(maps.Keys(a)) {
		words := cmp.Or(eventWords[kind], kind.String())
		parts = append(parts, fmt.Sprintf("%s %d (%+d)", words, a[kind].times, a[kind].points))
	}
	return cmp.Or(strings.Join(parts, ", "), "nothing won or lost")
}
