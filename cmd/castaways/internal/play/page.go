package play

import (
	"slices"

	"github.com/castaways/castaways/cmd/internal/tui/screen"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/input"
	"github.com/castaways/castaways/render"
	"github.com/castaways/castaways/sim"
)

var eventSounds = map[sim.EventKind]screen.Sound{
	sim.PickedUp: screen.PickUp, sim.Delivered: screen.Delivery, sim.Sprinted: screen.Sprint,
	sim.Rammed: screen.Ram, sim.Crashed: screen.Ram, sim.Wrecked: screen.Ram,
}

// playSounds has a web page play what the person's own boats have done and suffered since a tick.
func (d *Display) playSounds(since sim.Tick) {
	view, own := d.View, d.Helm.boats
	isRowed := func(boat sim.Player) bool {
		return view.Boats[boat].State == sim.Afloat && view.Boats[boat].Oars != sim.Rest
	}
	if view.Tick/render.TicksPerStroke > since/render.TicksPerStroke && slices.ContainsFunc(own, isRowed) {
		d.Loop.Play(screen.Oars)
	}
	for _, e := range view.Events {
		isOwn := slices.Contains(own, e.Player) || e.Kind == sim.Rammed && slices.Contains(own, e.By)
		if sound, isHeard := eventSounds[e.Kind]; isHeard && isOwn && e.Tick > since {
			d.Loop.Play(sound)
		}
	}
}

// Steering returns the controls of a running round, in a web page.
func (d *Display) Steering() screen.Controls {
	if len(d.Helm.boats) == 0 {
		return screen.Controls{}
	}
	controls := screen.Controls{Steering: true}
	if does := d.Keys().FifthKey(d.View.Mode); does != "" {
		key := d.Helm.bindings[d.Helm.boats[0]].Keys[input.Special]
		controls.Action = screen.Keycap{Key: terminal.Key(key), Label: does}
	}
	return controls
}

// byTouch reports whether the person has a stick and a button, and so must be told of no keys.
func (d *Display) byTouch() bool { return len(d.Helm.boats) == 1 && d.Loop.Abilities().Touch }

func (d *Display) stickAdvice() string {
	return d.Session.Words().Phrase("Push the stick the way you want to row.")
}

// Controls implements screen.Controlled. There are none until the thumbs have come to rest.
func (r *Result) Controls() screen.Controls {
	if r.sinceWhistle() < 0 {
		return screen.Controls{}
	}
	return r.keys.Controls()
}
