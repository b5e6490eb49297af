// Package config turns a rules file, a chart and the values of flags into the
// setup of a round, and remembers where each constant came from, so that a
// refusal can name it. Flags win over the chart, the chart over the file, and
// the file over the defaults. Every default, range and unit comes from sim.Rules.
package config

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/sea/chart"
	"github.com/castaways/castaways/cmd/internal/tomlfile"
	"github.com/castaways/castaways/sim"
)

// The constants that other settings depend on.
const (
	InitialKey = "passengers.initial"
	MaximumKey = "passengers.maximum"
	shipKey    = "sea.ship_radius"
)

// Settings are what the user asked for.
type Settings struct {
	Rules sim.Rules
	Seed  uint64
	Mode  sim.Mode
	Chart *chart.Chart // or nil

	origins map[string]origin // by key
}

// origin is where a constant was set, or the flag with which it could be.
type origin struct {
	source  source
	flag    string // without its dashes
	setting tomlfile.Setting
}

// source ranks the places that set a constant: a later one wins.
type source int

const (
	byDefault source = iota
	byFile
	byChart
	byFlag
)

// Defaults returns the settings of a calm sea that nobody has changed.
func Defaults() Settings {
	return Settings{Rules: sim.DefaultRules(), Mode: sim.Calm, origins: map[string]origin{}}
}

// Choose sets the mode and the chart, by name or path, with its rules and its
// seed. Either may be empty. Its errors exit with 2.
func (s *Settings) Choose(mode sim.Mode, nameOrPath string) (err error) {
	s.Mode = cmp.Or(mode, sim.Calm)
	if nameOrPath == "" {
		return nil
	}
	if s.Chart, err = chart.Find(nameOrPath); err != nil {
		return cli.Usagef("%w", err)
	}
	s.Mode, s.Seed = cmp.Or(mode, s.Chart.Mode), s.Chart.Seed
	for _, rule := range s.Chart.RulesIn(s.Mode) {
		if err := s.set(rule.Key, rule.Value, origin{source: byChart, setting: rule.Setting}); err != nil {
			return err
		}
	}
	return nil
}

// setByFlag changes a constant that has a flag of its own.
func (s *Settings) setByFlag(flag, key string, value float64) error {
	return s.set(key, value, origin{source: byFlag, flag: flag})
}

// offer says which flag could set a constant, for refusals of its default to name.
func (s *Settings) offer(flag, key string) {
	if s.origins[key].source == byDefault {
		s.origins[key] = origin{flag: flag}
	}
}

// Assign changes constants for a flag that takes any key, such as --set.
func (s *Settings) Assign(flag string, assignments ...Assignment) error {
	for _, a := range assignments {
		if err := s.setByFlag(flag+" "+a.Key, a.Key, a.Value); err != nil {
			return err
		}
	}
	return nil
}

func (s *Settings) set(key string, value float64, from origin) error {
	s.origins[key] = from
	return s.Explain(s.Rules.Set(key, value))
}

// With returns a copy with some assignments made, once it has settled what they
// contradict and checked the result. Goroutines may share the original.
func (s Settings) With(flag string, assignments ...Assignment) (Settings, error) {
	origins := map[string]origin{}
	maps.Copy(origins, s.origins)
	s.origins = origins
	if err := s.Assign(flag, assignments...); err != nil {
		return s, err
	}
	s.settleCrowd()
	return s, s.Explain(s.Rules.Validate())
}

// settleCrowd settles more passengers than the maximum in favour of whichever
// has the stronger source. If they have the same, the rules stay invalid.
func (s *Settings) settleCrowd() {
	people := &s.Rules.Passengers
	if people.Initial <= people.Maximum {
		return
	}
	switch initial, maximum := s.origins[InitialKey], s.origins[MaximumKey]; {
	case initial.source > maximum.source:
		people.Maximum, s.origins[MaximumKey] = people.Initial, initial
	case maximum.source > initial.source:
		people.Initial, s.origins[InitialKey] = people.Maximum, maximum
	}
}

// Plan returns the setup for so many boats, which may not start: pass sim's refusals of it to Explain.
func (s Settings) Plan(boats int) sim.Setup {
	setup := sim.Setup{Rules: s.Rules, Seed: s.Seed, Mode: s.Mode, Boats: boats}
	if s.Chart != nil {
		setup.Chart = s.Chart.Lay(&s.Rules)
		setup.Chart.Untimed = setup.Chart.Untimed && s.origins[s.Mode.DurationKey()].source != byFlag
		setup.Chart.Passengers = setup.Chart.Passengers[:min(len(setup.Chart.Passengers), s.Rules.Passengers.Maximum)]
	}
	if people := &setup.Rules.Passengers; s.maximumYields() {
		for people.Maximum > people.Initial && isTooCrowded(setup) {
			people.Maximum--
		}
	}
	return setup
}

// maximumYields reports whether the maximum gives way to a small sea, as the user gave only the starting crowd.
func (s Settings) maximumYields() bool {
	return s.Chart == nil && s.origins[MaximumKey].source == byDefault && s.origins[InitialKey].source != byDefault
}

func isTooCrowded(setup sim.Setup) bool {
	_, err := sim.Start(setup)
	broken, ok := errors.AsType[*sim.RuleError](err)
	return ok && broken.Key == MaximumKey
}

// Setup is Plan, once a world has been started from it. Its errors exit with 2.
func (s Settings) Setup(boats int) (sim.Setup, error) {
	setup := s.Plan(boats)
	_, err := sim.Start(setup)
	return setup, s.Explain(err)
}

// Explain rewords a *sim.RuleError, such as sim.Start returns, to name the flag
// or the line at fault and to exit with 2. Other errors pass unchanged.
func (s Settings) Explain(err error) error {
	broken, ok := errors.AsType[*sim.RuleError](err)
	switch {
	case err != nil && !ok && s.Chart != nil:
		return cli.Usagef("%sthe chart %s does not fit: %w", s.changes(), s.Chart.Name, err)
	case !ok:
		return err
	}
	at := s.origins[broken.Key]
	if broken.Key == MaximumKey && s.maximumYields() {
		at = s.origins[InitialKey]
	}
	switch at.source {
	case byFlag:
		return cli.Usagef("--%s %s", at.flag, broken.Problem)
	case byChart:
		return cli.Usagef("%sthe chart %s does not fit: its %w", s.changes(), s.Chart.Name, broken)
	case byFile:
		return cli.Usagef("%w", at.setting.Errorf("%s", broken.Problem))
	}
	cause := s.changes() + "a default does not fit"
	switch {
	case at.flag != "":
		return cli.Usagef("%s: --%s %s", cause, at.flag, broken.Problem)
	case broken.Key == shipKey:
		return cli.Usagef("%s: %w (set it in a rules file, or use --no-ship)", cause, broken)
	}
	return cli.Usagef("%s: %w (set it in a rules file)", cause, broken)
}

// changes names what the user has changed, as the start of a sentence.
func (s Settings) changes() string {
	var changed []string
	for _, at := range s.origins {
		switch at.source {
		case byFlag:
			changed = append(changed, "--"+at.flag)
		case byFile:
			changed = append(changed, at.setting.File())
		}
	}
	if len(changed) == 0 {
		return ""
	}
	slices.Sort(changed)
	return fmt.Sprintf("with your %s, ", strings.Join(slices.Compact(changed), ", "))
}

// WarnOfBorrowedReefs tells a command's user if some seas are not their seeds' own: so many, from the setup's seed up.
func WarnOfBorrowedReefs(stderr io.Writer, setup sim.Setup, seas int) {
	var seeds []uint64
	for range seas {
		if setup.BorrowsReefs() {
			seeds = append(seeds, setup.Seed)
		}
		setup.Seed = (setup.Seed + 1) & cli.MaxSeed
	}
	if reefs := setup.Rules.Sea.Reefs; len(seeds) == 1 {
		_, _ = fmt.Fprintf(stderr, "Seed %d has no room for %d reefs, so it borrows those of seed 0.\n",
			seeds[0], reefs)
	} else if len(seeds) > 1 {
		_, _ = fmt.Fprintf(stderr, "%d of the %d seeds have no room for %d reefs, so they borrow those of seed 0.\n",
			len(seeds), seas, reefs)
	}
}
