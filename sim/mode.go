package sim

import (
	"fmt"
	"slices"
	"strings"
)

// Mode is a kind of round. The empty Mode counts as Calm.
// To learn how a mode plays, ask for its Traits rather than comparing names.
type Mode string

// The modes.
const (
	Calm     Mode = "calm"
	Gale     Mode = "gale"
	Survival Mode = "survival"
	Crew     Mode = "crew"
)

// Traits are what a mode adds to a plain race. The zero Traits add nothing.
type Traits struct {
	FifthKey FifthKey
	Weather  Weather
	Finale   bool // points count more at the end
	Lives    bool // each crash costs a life, and the round may end when they run out
	OneSide  bool // the boats row together for a quota, and cannot ram
}

// FifthKey is what Command.Action does.
type FifthKey uint8

// The uses of the fifth key.
const (
	NoFifthKey FifthKey = iota
	Sprint
	Anchor // without which a boat cannot unload
)

// Weather says which happenings a mode brings, unless a chart gives its own.
type Weather uint8

// The kinds of weather.
const (
	Fair   Weather = iota // no happenings
	Stormy                // every kind in turn, and a bonus for a full load
	Icy                   // icebergs that gather, speed up and never melt
)

type modeRow struct {
	mode        Mode
	traits      Traits
	sections    []string // of the rules, beyond those that every mode reads
	durationKey string
	duration    func(*Rules) float64
}

// modeTable has one row for each mode, the default first.
var modeTable = []modeRow{
	{
		mode:        Calm,
		durationKey: "rescue.duration",
		duration:    func(r *Rules) float64 { return r.Rescue.RoundSeconds },
	},
	{
		mode:        Gale,
		traits:      Traits{FifthKey: Sprint, Weather: Stormy, Finale: true},
		sections:    []string{"gale"},
		durationKey: "gale.duration",
		duration:    func(r *Rules) float64 { return r.Gale.RoundSeconds },
	},
	{
		mode:        Survival,
		traits:      Traits{FifthKey: Anchor, Weather: Icy, Lives: true},
		sections:    []string{"gale", "survival"},
		durationKey: "survival.duration",
		duration:    func(r *Rules) float64 { return r.Survival.RoundSeconds },
	},
	{
		mode:        Crew,
		traits:      Traits{FifthKey: Sprint, Weather: Stormy, Finale: true, OneSide: true},
		sections:    []string{"gale", "crew"},
		durationKey: "crew.duration",
		duration:    func(r *Rules) float64 { return r.Crew.RoundSeconds },
	},
}

// Modes lists the modes, the default first.
func Modes() []Mode {
	modes := make([]Mode, len(modeTable))
	for i := range modeTable {
		modes[i] = modeTable[i].mode
	}
	return modes
}

// row returns the default mode's row for a mode that has none.
func (m Mode) row() *modeRow {
	for i := range modeTable {
		if modeTable[i].mode == m {
			return &modeTable[i]
		}
	}
	return &modeTable[0]
}

// Traits returns what the mode has.
func (m Mode) Traits() Traits { return m.row().traits }

// DurationKey names the rule that holds the length of the mode's round.
func (m Mode) DurationKey() string { return m.row().durationKey }

// RoundSeconds returns the length of a round in a mode.
func (r *Rules) RoundSeconds(mode Mode) float64 { return mode.row().duration(r) }

// FinaleTicks returns the length of a mode's finale, or zero if it has none.
func (r *Rules) FinaleTicks(mode Mode) Tick {
	if !mode.Traits().Finale {
		return 0
	}
	return min(Ticks(r.Gale.FinaleSeconds), Ticks(r.RoundSeconds(mode))/3)
}

// reads reports whether the mode uses a rule. A section that no row claims is read by all.
func (m Mode) reads(key string) bool {
	section, _, _ := strings.Cut(key, ".")
	claims := func(row modeRow) bool { return slices.Contains(row.sections, section) }
	return claims(*m.row()) || !slices.ContainsFunc(modeTable, claims)
}

func (m Mode) check() error {
	if !slices.Contains(Modes(), m) {
		return fmt.Errorf("there is no mode %q; choose from %v", m, Modes())
	}
	return nil
}

// untimedTicks ends even a round without a clock, so that its replay has a bound.
const untimedTicks = 3600 * TicksPerSecond

func (r *Rules) lastTick(mode Mode, untimed bool) Tick {
	if untimed {
		return untimedTicks
	}
	return Ticks(r.RoundSeconds(mode))
}
