package sim

import (
	"fmt"
	"slices"
)

// Mode is a kind of round. The empty Mode counts as Calm.
type Mode string

// The modes.
const (
	Calm     Mode = "calm"     // a plain race, with four keys
	Gale     Mode = "gale"     // happenings and a finale; the fifth key sprints
	Survival Mode = "survival" // lives run out; the fifth key is an anchor
	Crew     Mode = "crew"     // a gale with all boats on one side
)

// Modes lists the modes, the default first.
func Modes() []Mode { return []Mode{Calm, Gale, Survival, Crew} }

// DurationKey names the rule that holds the length of the mode's round.
func (m Mode) DurationKey() string {
	if m == Calm || m == "" {
		return "rescue.duration"
	}
	return string(m) + ".duration"
}

// HasSprint reports whether the fifth key is a sprint.
func (m Mode) HasSprint() bool { return m.isStormy() }

func (m Mode) isStormy() bool { return m == Gale || m == Crew }

// uses reports whether a mode reads a section of the rules that is named after a mode.
func (m Mode) uses(section Mode) bool {
	return section == m || section == Gale && (m == Crew || m == Survival)
}

func (m Mode) check() error {
	if !slices.Contains(Modes(), m) {
		return fmt.Errorf("there is no mode %q; choose from %v", m, Modes())
	}
	return nil
}

// RoundSeconds returns the length of a round in a mode.
func (r *Rules) RoundSeconds(mode Mode) float64 {
	switch mode {
	case Gale:
		return r.Gale.RoundSeconds
	case Survival:
		return r.Survival.RoundSeconds
	case Crew:
		return r.Crew.RoundSeconds
	}
	return r.Rescue.RoundSeconds
}

// untimedTicks ends even a round without a clock, so that its recording has a bound.
const untimedTicks = 3600 * TicksPerSecond

func (r *Rules) lastTick(mode Mode, untimed bool) Tick {
	if untimed {
		return untimedTicks
	}
	return Ticks(r.RoundSeconds(mode))
}
