package chart

import (
	"cmp"
	"slices"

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

func (c *Chart) readHappenings(f *fields) {
	names := []string{"kind", "at", "lasts", "place", "toward", "speed"}
	f.eachTable("happening", maxHappenings, names, func(table *fields) {
		c.happenings = append(c.happenings, c.readHappening(table))
	})
}

func (c *Chart) readHappening(f *fields) (h happening) {
	if !f.has("happening.kind") || !f.has("happening.at") {
		f.refuse("happening", "needs a kind, and the second at which it starts: at = 20")
	}
	kind := slices.Index(happeningNames(), choice(f, "happening.kind", happeningNames()))
	h.Kind = sim.HappeningKinds()[max(kind, 0)]
	h.Start = sim.Ticks(f.number("happening.at", 0, cmp.Or(c.Seconds, maxSeconds)))
	if seconds := f.number("happening.lasts", 1, maxSeconds); seconds > 0 {
		h.End = h.Start + sim.Ticks(seconds)
	}

	moves := h.Kind == sim.IcebergsDrift || h.Kind == sim.CurrentRuns
	h.speed = f.number("happening.speed", 0.1, maxHappeningSpeed)
	if f.has("happening.toward") {
		h.toward = new(f.heading(f.byKey["happening.toward"]))
		if !moves {
			f.refuse("happening.toward", "is only for icebergs and a current")
		}
	} else if f.has("happening.speed") {
		f.refuse("happening.speed", `needs a direction beside it: toward = "east"`)
	}

	if f.has("happening.place") {
		h.place = c.readPlace(f)
		if h.Kind == sim.CurrentRuns || h.Kind == sim.FogFalls || h.Kind == sim.Finale {
			f.refuse("happening.place", "is only for icebergs, a raft, the captain and the ship")
		}
	}
	return h
}

func (c *Chart) readPlace(f *fields) *figure {
	text, _ := f.byKey["happening.place"].Text()
	for _, mark := range c.drawing.figures {
		if mark.isMark() && string(mark.symbol) == text {
			return &mark
		}
	}
	f.mustBe("happening.place", "a small letter that is drawn on the map")
	return nil
}

func (h happening) lay(d *drawing, rules *sim.Rules) sim.Happening {
	laid := h.Happening
	if h.place != nil {
		laid.Position = d.outline(*h.place, rules).Centre
	}
	if h.toward != nil {
		usual := rules.Gale.CurrentSpeed
		if h.Kind == sim.IcebergsDrift {
			usual = rules.Gale.IcebergSpeed
		}
		// A hair under the limit, which rounding must not carry a diagonal past.
		laid.Velocity = h.toward.Vec().Scale(min(cmp.Or(h.speed, usual), maxHappeningSpeed-1e-9))
	}
	return laid
}
