package chart

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/castaways/castaways/cmd/internal/tomlfile"
	"github.com/castaways/castaways/sim"
)

const (
	rulesTable = "rules."
	initialKey = "passengers.initial"
	maximumKey = "passengers.maximum"
)

// readRules gathers the rules that the chart sets, or that follow from its map.
// It returns those that the map is checked against.
func (c *Chart) readRules(f *fields, first tomlfile.Setting) sim.Rules {
	if f.has("map") {
		c.setRule("sea.reefs", 0, f.byKey["map"])
	}
	if drawn := c.drawing.count(swimmerSymbols); drawn > 0 {
		c.setRule(initialKey, float64(drawn), f.byKey["map"])
	}
	var trial sim.Rules
	for _, constant := range trial.Constants() {
		if setting, given := f.byKey[rulesTable+constant.Key]; given {
			value, isNumber := setting.Number()
			if !isNumber || trial.Set(constant.Key, value) != nil {
				f.mustBe(setting.Key, constant.Allowed())
			}
			c.setRule(constant.Key, value, setting)
		}
	}
	if f.has("duration") {
		c.setRule(c.Mode.DurationKey(), f.number("duration", 1, maxSeconds), f.byKey["duration"])
	}
	rules := c.ownRules()
	if !f.flag("untimed", false) {
		c.Seconds = rules.RoundSeconds(c.Mode)
	} else if f.has("duration") || c.Goal == 0 {
		f.refuse("untimed", "needs a goal to end the round, and no duration")
	}
	c.settleCrowd(f, rules.Passengers, first)
	return rules
}

// settleCrowd makes the starting crowd and the maximum agree, by changing the one that was not given.
func (c *Chart) settleCrowd(f *fields, people sim.PassengerRules, first tomlfile.Setting) {
	const initial, maximum = rulesTable + initialKey, rulesTable + maximumKey
	switch {
	case people.Initial > maxPeople:
		f.refuse(initial, "must be at most %d in a chart", maxPeople)
	case people.Maximum > maxPeople:
		f.refuse(maximum, "must be at most %d in a chart", maxPeople)
	case people.Initial <= people.Maximum:
	case !f.has(maximum):
		c.setRule(maximumKey, float64(people.Initial), first)
	case !f.has(initial) && c.drawing.count(swimmerSymbols) == 0:
		c.setRule(initialKey, float64(people.Maximum), f.byKey[maximum])
	case !f.has(initial):
		f.refuse(maximum, "must be at least the %d swimmers on the map", people.Initial)
	}
}

func (c *Chart) setRule(key string, value float64, blamed tomlfile.Setting) {
	c.Rules = slices.DeleteFunc(c.Rules, func(r Rule) bool { return r.Key == key })
	c.Rules = append(c.Rules, Rule{key, value, blamed})
}

// ownRules returns the default rules with the chart's changes.
func (c *Chart) ownRules() sim.Rules {
	rules := sim.DefaultRules()
	for _, rule := range c.Rules {
		_ = rules.Set(rule.Key, rule.Value) // a value out of range has been refused as it was read
	}
	return rules
}

// blame finds the line behind a refusal of the simulation.
func (c *Chart) blame(path string, err error) error {
	broken, ok := errors.AsType[*sim.RuleError](err)
	if !ok {
		return fmt.Errorf("%s: %w", path, err)
	}
	for _, rule := range c.Rules {
		if rule.Key == broken.Key && rule.Setting.Key == rulesTable+rule.Key {
			return rule.Setting.Errorf("%s", broken.Problem)
		}
	}
	// A default is at fault only because of some rule that the chart has changed.
	for _, rule := range c.Rules {
		if strings.HasPrefix(rule.Setting.Key, rulesTable) {
			return rule.Setting.Errorf("or another rule does not suit a default: %w; set it under [rules]", broken)
		}
	}
	return fmt.Errorf("%s: %w; set it under [rules]", path, broken)
}
