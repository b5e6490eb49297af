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
func (c *Chart) readRules(f tomlfile.Table) sim.Rules {
	if f.Has("map") {
		c.setRule("sea.reefs", 0, f.Get("map"))
	}
	if drawn := c.drawing.count(passengerSymbols); drawn > 0 {
		c.setRule(initialKey, float64(drawn), f.Get("map"))
	}
	var trial sim.Rules
	for _, constant := range trial.Constants() {
		if setting := f.Get(rulesTable + constant.Key); setting.Given() {
			fits := func(value float64) bool { return trial.Set(constant.Key, value) == nil }
			c.setRule(constant.Key, setting.NumberThat(constant.Allowed(), fits), setting)
		}
	}
	if f.Has("duration") {
		c.setRule(c.Mode.DurationKey(), f.Get("duration").Number(1, maxSeconds), f.Get("duration"))
	}
	rules := c.ownRules()
	if !f.Get("untimed").Bool() {
		c.Seconds = rules.RoundSeconds(c.Mode)
	} else if f.Has("duration") || c.Goal == 0 {
		f.Get("untimed").Refuse("needs a goal to end the round, and no duration")
	}
	c.settleCrowd(f, rules.Passengers)
	return rules
}

// settleCrowd makes the starting crowd and the maximum agree, by changing the one that was not given.
func (c *Chart) settleCrowd(f tomlfile.Table, people sim.PassengerRules) {
	const initial, maximum = rulesTable + initialKey, rulesTable + maximumKey
	switch {
	case people.Initial > maxPeople:
		f.Get(initial).Refuse("must be at most %d in a chart", maxPeople)
	case people.Maximum > maxPeople:
		f.Get(maximum).Refuse("must be at most %d in a chart", maxPeople)
	case people.Initial <= people.Maximum:
		return
	case !f.Has(maximum):
		c.setRule(maximumKey, float64(people.Initial), f[0])
	case !f.Has(initial) && c.drawing.count(passengerSymbols) == 0:
		c.setRule(initialKey, float64(people.Maximum), f.Get(maximum))
	case !f.Has(initial):
		f.Get(maximum).Refuse("must be at least the %d swimmers on the map", people.Initial)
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
