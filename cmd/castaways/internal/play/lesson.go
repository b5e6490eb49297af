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
	offersAgain := d.switchedUntil > 0 && strings.Contains(text, "{switch}")
	if d.View.Tick < d.switchedUntil || offersAgain {
		text = "{steer} " + words.Phrase("%s goes back to the other way.", d.Keys().Label(input.Key(d.switchKey())))
	}
	if !strings.Contains(text, "{") {
		return text
	}
	mentions := func(placeholder string) bool { return strings.Contains(text, placeholder) }
	teachesKeys := slices.ContainsFunc(keyPlaceholders[:input.Special], mentions)
	if d.byTouch() {
		if teachesKeys || mentions("{steer}") || mentions("{switch}") {
			return d.stickAdvice()
		}
		action := ui.Capitalised(d.Keys().FifthKey(d.View.Mode))
		return strings.NewReplacer("{stop}", words.Phrase("let go"), "{action}", action).Replace(text)
	}
	if teachesKeys && d.Helm.steersByCompass() {
		return d.Keys().Advice(d.Helm.rowing(), input.Compass)
	}
	if mentions("{stop}") {
		text = strings.ReplaceAll(text, "{stop}", d.howToStop())
	}
	if mentions("{steer}") {
		text = strings.ReplaceAll(text, "{steer}", d.howToSteer())
	}
	for action, placeholder := range keyPlaceholders {
		text = strings.ReplaceAll(text, placeholder, d.keysFor(input.Action(action)))
	}
	return strings.ReplaceAll(text, "{switch}", d.Keys().Label(input.Key(d.switchKey())))
}

// keysFor names the keys that the people here have for an action, as in W/↑.
func (d *Display) keysFor(action input.Action) string {
	var labels []string
	for _, boat := range d.Helm.boats {
		labels = append(labels, d.Keys().Label(d.Helm.bindings[boat].Keys[action]))
	}
	return strings.Join(labels, "/")
}

// howToStop returns a few words, to end a sentence with.
func (d *Display) howToStop() string {
	switch words, holds := d.Session.Words(), d.Helm.rowing() == input.Hold; {
	case holds && d.Helm.steersByCompass():
		return words.Phrase("let go of the keys")
	case holds:
		return words.Phrase("let go of %s", d.keysFor(input.Ahead))
	case d.Helm.steersByCompass():
		return words.Phrase("tap %s and %s together", d.keysFor(input.Port), d.keysFor(input.Starboard))
	default:
		return words.Phrase("tap %s", d.keysFor(input.Astern))
	}
}

// howToSteer returns a sentence.
func (d *Display) howToSteer() string {
	left, right := d.keysFor(input.Port), d.keysFor(input.Starboard)
	all := strings.Join([]string{d.keysFor(input.Ahead), left, d.keysFor(input.Astern), right}, " ")
	switch words, holds := d.Session.Words(), d.Helm.rowing() == input.Hold; {
	case holds && d.Helm.steersByCompass():
		return words.Phrase("Hold %s to row up, left, down or right.", all)
	case holds:
		return words.Phrase("Hold %s or %s to turn.", left, right)
	case d.Helm.steersByCompass():
		return words.Phrase("Tap %s to row up, left, down or right.", all)
	default:
		return words.Phrase("Each tap of %s or %s turns the boat a little.", left, right)
	}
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
	})
	if err != nil {
		d.Session.Warn(d.Session.Words().Phrase("Not saved") + ": " + err.Error())
	}
	return true
}
