package chart

import (
	"cmp"
	"slices"
	"strings"

	"github.com/castaways/castaways/cmd/internal/tomlfile"
	"github.com/castaways/castaways/sim"
)

const (
	maxHappenings     = 100
	maxHappeningSpeed = 20 // units/s
)

// happening is one line of a chart's script. What it leaves open, the sea chooses.
type happening struct {
	sim.Happening
	place  *figure
	toward *sim.Heading
	speed  float64
}

func happeningNames() (names []string) {
	for _, kind := range sim.HappeningKinds() {
		names = append(names, kind.String())
	}
	return names
}

// kindsThat names the kinds that have something, for a message.
func kindsThat(have func(sim.HappeningKind) bool) string {
	var names []string
	for _, kind := range sim.HappeningKinds() {
		if have(kind) {
			names = append(names, kind.String())
		}
	}
	return strings.Join(names, ", ")
}

func (c *Chart) readHappenings(f tomlfile.Table) {
	for _, item := range f.Get("happening").List(maxHappenings) {
		table := item.Table("kind", "at", "lasts", "place", "toward", "speed")
		c.happenings = append(c.happenings, c.readHappening(table))
	}
}

func (c *Chart) readHappening(f tomlfile.Table) (h happening) {
	if !f.Has("happening.kind") || !f.Has("happening.at") {
		f.Get("happening").Refuse("needs a kind, and the second at which it starts: at = 20")
	}
	kind := slices.Index(happeningNames(), tomlfile.Choice(f.Get("happening.kind"), happeningNames()))
	h.Kind = sim.HappeningKinds()[max(kind, 0)]
	h.Start = sim.Ticks(f.Get("happening.at").Number(0, cmp.Or(c.Seconds, maxSeconds)))
	if seconds := f.Get("happening.lasts").Number(1, maxSeconds); seconds > 0 {
		h.End = h.Start + sim.Ticks(seconds)
	}

	h.speed = f.Get("happening.speed").Number(0.1, maxHappeningSpeed)
	if f.Has("happening.toward") {
		h.toward = new(readHeading(f.Get("happening.toward")))
		if !h.Kind.HasVelocity() {
			f.Get("happening.toward").Refuse("is only for these kinds: %s", kindsThat(sim.HappeningKind.HasVelocity))
		}
	} else if f.Has("happening.speed") {
		f.Get("happening.speed").Refuse(`needs a direction beside it: toward = "east"`)
	}

	if f.Has("happening.place") {
		h.place = c.readPlace(f)
		if !h.Kind.HasPosition() {
			f.Get("happening.place").Refuse("is only for these kinds: %s", kindsThat(sim.HappeningKind.HasPosition))
		}
	}
	return h
}

func (c *Chart) readPlace(f tomlfile.Table) *figure {
	text, _ := f.Get("happening.place").Text()
	for _, mark := range c.drawing.figures {
		if mark.isMark() && string(mark.symbol) == text {
			return &mark
		}
	}
	f.Get("happening.place").Want("a small letter that is drawn on the map")
	return nil
}

func (h happening) lay(d *drawing, rules *sim.Rules) sim.Happening {
	laid := h.Happening
	if h.place != nil {
		laid.Position = d.outline(*h.place, rules).Centre
	}
	if h.toward != nil {
		speed := cmp.Or(h.speed, h.Kind.UsualSpeed(rules))
		// Stay just under the limit, or rounding could take a diagonal past it.
		laid.Velocity = h.toward.Vec().Scale(min(speed, maxHappeningSpeed-1e-9))
	}
	return laid
}
