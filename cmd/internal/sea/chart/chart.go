// Package chart reads charts, which are rounds that somebody has designed, and
// holds those of the voyage. docs/charts.md describes the file.
package chart

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/castaways/castaways/cmd/internal/lang"
	"github.com/castaways/castaways/cmd/internal/tomlfile"
	"github.com/castaways/castaways/sim"
)

// MaxStars is how many stars a chart awards.
const MaxStars = 3

// Chart is one designed round.
type Chart struct {
	Name         string // for --chart and for saved progress
	Title, Story Text
	Mode         sim.Mode
	Look         sim.Look
	Seed         uint64
	Seconds      float64 // 0 if it is untimed
	Goal         int     // people whose delivery ends the round, or 0
	Friendly     bool    // the boats are on one side
	Rules        []Rule  // those that it changes
	Hints        []Hint
	Source       string // the file, as it was written

	// Flaw is why the round cannot be won, if it cannot.
	Flaw error

	stars      [2][MaxStars]int // points, for one boat and for two
	drawing    drawing
	headings   []sim.Heading // by player
	happenings []happening
}

// Rule is a constant that a chart changes.
type Rule struct {
	Key     string // as in a rules file
	Value   float64
	Setting tomlfile.Setting // the line to blame
}

// Text is a piece of writing in each of lang.Spoken. Any of them may be missing.
type Text [lang.Count]string

// In returns the text in a language, or else in the first that it has.
func (t Text) In(language lang.Language) string {
	if i := slices.Index(lang.Spoken(), language); i >= 0 && t[i] != "" {
		return t[i]
	}
	return cmp.Or(t[:]...)
}

// Setup returns the chart's own round, for so many boats.
func (c *Chart) Setup(boats int) sim.Setup {
	rules := c.ownRules()
	return sim.Setup{Rules: rules, Seed: c.Seed, Mode: c.Mode, Boats: boats, Chart: c.Lay(&rules)}
}

// RulesIn returns Rules, with the length of the round under its key in some mode.
func (c *Chart) RulesIn(mode sim.Mode) []Rule {
	rules := slices.Clone(c.Rules)
	for i := range rules {
		if rules[i].Key == c.Mode.DurationKey() {
			rules[i].Key = mode.DurationKey()
		}
	}
	return rules
}

// Lay stretches the chart over the sea that some rules describe.
func (c *Chart) Lay(rules *sim.Rules) *sim.Chart {
	laid := &sim.Chart{Goal: c.Goal, Untimed: c.Seconds == 0, Friendly: c.Friendly, Look: c.Look}
	laid.Title = c.Title.In(lang.English)
	c.drawing.lay(laid, rules, c.headings)
	for _, h := range c.happenings {
		laid.Happenings = append(laid.Happenings, h.lay(&c.drawing, rules))
	}
	return laid
}

// IsUnchanged reports whether a setup is the chart's own round, for which its stars were set.
// Its look and title may be any.
func (c *Chart) IsUnchanged(setup sim.Setup) bool {
	own := c.Setup(setup.Boats)
	if setup.Chart != nil {
		own.Chart.Look, own.Chart.Title = setup.Chart.Look, setup.Chart.Title
	}
	return reflect.DeepEqual(setup, own)
}

// StarGoals returns the points, of all boats together, that earn each star. Each
// boat beyond the second raises them by as much as the second did. They are
// zero if the chart awards no stars.
func (c *Chart) StarGoals(boats int) (goals [MaxStars]int) {
	alone, together := c.stars[0], c.stars[1]
	for star := range goals {
		goals[star] = alone[star] + max(boats-1, 0)*(together[star]-alone[star])
	}
	return goals
}

// Stars returns how many stars all boats together have earned so far.
func (c *Chart) Stars(view *sim.View) int {
	score, _ := view.Totals()
	return c.StarsFor(score, len(view.Boats), view)
}

// StarsFor returns the stars for the score of so many boats. Where there is a Goal, there are none short of it.
func (c *Chart) StarsFor(score, boats int, view *sim.View) (stars int) {
	_, delivered := view.Totals()
	for _, goal := range c.StarGoals(boats) {
		if goal > 0 && score >= goal && delivered >= c.Goal {
			stars++
		}
	}
	return stars
}
