package play

import (
	"slices"
	"strings"

	"github.com/castaways/castaways/cmd/castaways/internal/profile/prefs"
	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/internal/sea/chart"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/input"
	"github.com/castaways/castaways/sim"
)

// switchedTicks is how long a way to steer is explained after a switch to it.
const switchedTicks = 8 * sim.TicksPerSecond

// keyPlaceholders stand for a player's keys in a hint, in the order of input.Action.
var keyPlaceholders = []string{"{row}", "{back}", "{left}", "{right}", "{action}"}

// Advice returns the chart's hint, with the keys of those who are playing.
func (d *Display) Advice() string {
	if len(d.Helm.boats) == 0 {
		return ""
	}
	words := d.Session.Words()
	text := d.Hint.In(words.Language())
	if d.View.Tick < d.switchedUntil {
		text = words.Phrase("{steer} {switch} goes back to the other way.")
	}
	if !strings.Contains(text, "{") {
		return text
	}
	keys, compass := d.Keys(), d.Helm.steersByCompass()
	mentions := func(placeholder string) bool { return strings.Contains(text, placeholder) }
	if d.byTouch() {
		if slices.ContainsFunc(keyPlaceholders[:input.Special], mentions) || mentions("{steer}") || mentions("{switch}") {
			return d.stickAdvice()
		}
		action := ui.Capitalised(keys.FifthKey(d.View.Mode))
		return strings.NewReplacer("{stop}", words.Phrase("let go"), keyPlaceholders[input.Special], action).Replace(text)
	}
	if compass && slices.ContainsFunc(keyPlaceholders[:input.Special], mentions) {
		return keys.Advice(d.Helm.rowing(), input.Compass)
	}
	stop, steer := d.howTo(compass)
	text = strings.NewReplacer("{stop}", stop, "{steer}", steer, "{switch}", keys.Label(input.Key(d.switchKey()))).
		Replace(text)
	for action, placeholder := range keyPlaceholders {
		var labels []string
		for _, boat := range d.Helm.boats {
			labels = append(labels, keys.Label(d.Helm.bindings[boat].Keys[action]))
		}
		text = strings.ReplaceAll(text, placeholder, strings.Join(labels, "/"))
	}
	return text
}

// howTo says how to stop, in a few words, and how to steer, in a sentence. Both depend on the terminal.
func (d *Display) howTo(compass bool) (stop, steer string) {
	words, holds := d.Session.Words(), d.Helm.rowing() == input.Hold
	switch {
	case compass && holds:
		return words.Phrase("let go"), words.Phrase("Hold {row} {left} {back} {right} to row up, left, down or right.")
	case compass:
		return words.Phrase("tap {left} and {right} together"),
			words.Phrase("Tap {row} {left} {back} {right} to row up, left, down or right.")
	case holds:
		return words.Phrase("let go of {row}"), words.Phrase("Hold {left} or {right} to turn.")
	}
	return words.Phrase("tap {back}"), words.Phrase("Each tap of {left} or {right} turns the boat a little.")
}

// switchKey changes the way to steer, on a chart that offers it.
func (d *Display) switchKey() terminal.Key {
	if d.Helm.steers(terminal.Tab) {
		return d.Helm.FreeKey("tcv")
	}
	return terminal.Tab
}

// SwitchSteering takes the key that a chart's hint names as {switch}, and reports whether the event was that.
// The people here then steer in the other way, in this round and from now on.
func (d *Display) SwitchSteering(event terminal.Event) bool {
	offersSwitch := func(hint chart.Hint) bool {
		return strings.Contains(hint.Text.In(d.Session.Words().Language()), "{switch}")
	}
	if event.Kind != terminal.KeyPressed || event.Key != d.switchKey() || len(d.Helm.boats) == 0 ||
		d.Plan.Chart == nil || !slices.ContainsFunc(d.Plan.Chart.Hints, offersSwitch) {
		return false
	}
	other := input.Compass
	if d.Helm.steersByCompass() {
		other = input.Turns
	}
	d.Helm.setSteering(other)
	d.Tune()
	d.switchedUntil = d.View.Tick + switchedTicks
	_, err := d.Session.ChangePrefs(func(p *prefs.Preferences) {
		for _, boat := range d.Helm.boats {
			p.Bindings[d.Plan.Seats[boat].Keys].Steering = other
		}
		if len(d.Helm.boats) == 1 { // who may use the keys of both
			p.Bindings[sim.Player1].Steering, p.Bindings[sim.Player2].Steering = other, other
		}
	})
	if err != nil {
		d.Session.Warn(d.Session.Words().Phrase("Not saved") + ": " + err.Error())
	}
	return true
}
