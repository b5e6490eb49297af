package oldplay

import (
	"time"

	"github.com/castaways/castaways/cmd/castaways/internal/prefs"
	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/internal/replay"
	"github.com/castaways/castaways/cmd/internal/terminal"
	"github.com/castaways/castaways/input"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/bots"
)

const (
	countdownTicks = 3 * sim.TicksPerSecond
	ticksPerFrame  = 2
	keyGlow        = 200 * time.Millisecond
)

// round is one world on its way from the countdown to the last tick.
type round struct {
	stage    *ui.Stage
	world    *sim.World
	view     sim.View
	names    [2]string
	bots     [2]*bots.Bot // nil for a person
	humans   int
	keyboard *input.Keyboard
	lights   ui.Lights

	clock     ui.Clock
	countdown sim.Tick
	paused    bool

	scores      [][2]int         // after each tick, for the plot
	stats       [2]stats         // for the result
	asked, kept *replay.Recorder // by --record, and among the latest rounds
	keepErr     error
}

// stats is what befell a boat.
type stats struct{ rams, reefs, wrecks int }

func newRound(stage *ui.Stage, world *sim.World, players [2]Who) *round {
	r := &round{stage: stage, world: world, keyboard: input.New(stage.Prefs.Keys), lights: ui.Lights{}, countdown: countdownTicks}
	world.View(&r.view)
	for seat, who := range players {
		player := sim.Player(seat)
		if who == Human {
			r.names[player] = stage.Prefs.Name(player)
			r.humans++
			continue
		}
		r.names[player], r.bots[player] = who.Name(), bots.New(bots.Level(who), player, r.view.Seed)
		r.keyboard.Solo(player.Rival())
	}
	return r
}

// play returns when the round is over, or has been left.
func (r *round) play() error {
	r.clock.Restart()
	for stale, hurry := true, false; !r.view.Over(); {
		r.keyboard.SetMode(r.stage.Prefs.Mode(r.stage.Terminal))
		r.paused = r.paused || r.stage.TooSmall()
		if stale || r.paused {
			r.stage.Draw(r.draw)
		}
		event, err := r.stage.Next(r.nextFrame(hurry))
		if err != nil || r.paused && event.Kind == terminal.KeyPressed && event.Key == r.stage.Prefs.QuitKey() {
			return err
		}
		steered := r.handle(event)
		stepped := !r.paused && r.clock.Run(r.step)
		stale, hurry = stepped, (hurry || steered) && !stepped
	}
	return nil
}

// nextFrame comes a tick early if a key is waiting to be seen, and in a pause never.
func (r *round) nextFrame(hurry bool) <-chan time.Time {
	switch {
	case r.paused:
		return nil
	case hurry:
		return r.clock.After(1)
	}
	return r.clock.After(ticksPerFrame)
}

// handle reports whether the event was one of the players' keys.
func (r *round) handle(event terminal.Event) (steered bool) {
	r.lights.Note(r.stage.Terminal, event, keyGlow)
	switch {
	case event.Kind == terminal.Resumed, event.Kind == terminal.FocusLost && r.humans > 0:
		r.keyboard.LetGo()
		r.paused = true
	case event.Kind == terminal.KeyReleased:
		r.keyboard.Release(input.Key(event.Key))
	case event.Kind == terminal.KeyPressed && prefs.Pauses(event.Key), r.paused && ui.Confirms(event):
		r.paused = !r.paused
		r.clock.Restart()
	case event.Typed() != "" && (!r.paused || r.holdsOars(event.Key)):
		return r.keyboard.Press(input.Key(event.Key), time.Now())
	}
	return false
}

// holdsOars reports whether a key rows for as long as it is down. Such a key
// counts even in a pause, so that players can get ready for the restart.
func (r *round) holdsOars(key terminal.Key) bool {
	_, action, bound := r.stage.Prefs.Keys.Find(input.Key(key))
	return bound && r.keyboard.Mode() == input.Hold && (action == input.Ahead || action == input.Astern)
}

func (r *round) step() {
	switch {
	case r.countdown > 0:
		r.countDown()
	case !r.view.Over():
		commands := sim.Commands{r.command(sim.Player1), r.command(sim.Player2)}
		r.world.Step(commands)
		r.world.View(&r.view)
		r.asked.Record(commands, &r.view)
		r.kept.Record(commands, &r.view)
		r.takeNotes()
	}
}

// countDown lets players try their keys. Turns are spent on nothing, but oars
// that are set show, and give a flying start.
func (r *round) countDown() {
	for player, boat := range r.view.Boats {
		r.view.Boats[player].Oars = r.keyboard.Command(sim.Player(player), boat).Oars
	}
	if r.countdown--; r.countdown == 0 {
		r.world.View(&r.view)
		r.kept, r.keepErr = replay.Keep(r.names, &r.view)
	}
}

func (r *round) command(player sim.Player) sim.Command {
	if bot := r.bots[player]; bot != nil {
		return bot.Command(&r.view)
	}
	return r.keyboard.Command(player, r.view.Boats[player])
}

func (r *round) takeNotes() {
	r.scores = append(r.scores, [2]int{r.view.Boats[sim.Player1].Score, r.view.Boats[sim.Player2].Score})
	for _, event := range r.view.Events {
		if event.Tick != r.view.Tick {
			continue
		}
		switch event.Kind {
		case sim.Rammed:
			r.stats[event.Player.Rival()].rams++
		case sim.Grounded, sim.Crashed:
			r.stats[event.Player].reefs++
		case sim.Wrecked:
			r.stats[event.Player].reefs++
			r.stats[event.Player].wrecks++
		}
	}
}
