package chart

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/castaways/castaways/cmd/internal/console"
	"github.com/castaways/castaways/cmd/internal/tomlfile"
	"github.com/castaways/castaways/sim"
)

// fileVersion is the newest format of a chart.
const fileVersion = 1

// Limits on a chart, besides those of any TOML file and of its map.
const (
	maxNameLetters  = 40
	maxTitleLetters = 60
	maxStoryLetters = 1000
	maxPeople       = 2000
	maxGoal         = 100_000    // people
	maxPoints       = 10_000_000 // for a star
	maxSeconds      = 3600
)

const rulesTable = "rules."

// Parse reads a chart and makes sure that it can be played. The path is for its errors.
func Parse(path, text string) (*Chart, error) {
	c, err := parse(path, text)
	if err != nil {
		return nil, err
	}
	if _, err := sim.Start(c.Setup(len(sim.Commands{}))); err != nil {
		return nil, c.blame(path, err)
	}
	return c, nil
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

func knownKeys() []string {
	keys := []string{
		"name", "title", "title.en", "title.pt", "story", "story.en", "story.pt", "mode", "seed", "duration",
		"untimed", "goal", "friendly", "map", "headings", "stars.one", "stars.two", "happening", "hint",
	}
	for _, constant := range new(sim.Rules).ConstantsOf(sim.Modes()...) {
		keys = append(keys, rulesTable+constant.Key)
	}
	return keys
}

func parse(path, text string) (*Chart, error) {
	settings, err := tomlfile.Parse(path, text, fileVersion, knownKeys())
	if err != nil {
		return nil, err
	}
	if len(settings) == 0 {
		return nil, fmt.Errorf("%s is empty; 'castaways charts NAME' prints a chart to start from", path)
	}
	f := newFields(settings)
	c := &Chart{
		Source:   text,
		Name:     f.text("name", maxNameLetters),
		Title:    f.translated("title", maxTitleLetters),
		Story:    f.translated("story", maxStoryLetters),
		Mode:     cmp.Or(choice(f, "mode", sim.Modes()), sim.Calm),
		Seed:     uint64(f.whole("seed", 0, console.MaxSeed)),
		Goal:     int(f.whole("goal", 1, maxGoal)),
		Friendly: f.flag("friendly", true),
	}
	c.Name = cmp.Or(c.Name, strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)))
	c.Title = cmp.Or(c.Title, Text{English: c.Name})
	c.readStars(f)
	c.drawing = readDrawing(f)
	rules := c.readRules(f, settings)
	c.drawing.check(f, &rules)
	c.readHeadings(f)
	c.readHappenings(f)
	c.readHints(f)
	return c, f.err
}

func (c *Chart) readStars(f *fields) {
	for boats, key := range []string{"stars.one", "stars.two"} {
		items := f.list(key, MaxStars)
		if f.has(key) && len(items) < MaxStars {
			f.refuse(key, "must list three scores, such as [300, 600, 900]")
		}
		for star, item := range items {
			c.stars[boats][star] = int(f.wholeIn(item, 1, maxPoints))
		}
		if !slices.IsSorted(c.stars[boats][:]) {
			f.refuse(key, "must go from the lowest score to the highest")
		}
	}
	switch {
	case f.has("stars.one") && !f.has("stars.two"):
		c.stars[1] = c.stars[0]
	case f.has("stars.two") && !f.has("stars.one"):
		f.refuse("stars.two", "needs stars.one beside it, for a player alone")
	}
	for star := range MaxStars {
		if c.stars[1][star] < c.stars[0][star] {
			f.refuse("stars.two", "must ask at least as much of two boats as stars.one does of one")
		}
	}
}

// readRules gathers the rules that the chart sets, or that follow from its map.
func (c *Chart) readRules(f *fields, settings []tomlfile.Setting) sim.Rules {
	rules := sim.DefaultRules()
	set := func(key string, value float64, setting tomlfile.Setting) error {
		c.Rules = slices.DeleteFunc(c.Rules, func(r Rule) bool { return r.Key == key })
		c.Rules = append(c.Rules, Rule{key, value, setting})
		return rules.Set(key, value)
	}
	if f.has("map") {
		_ = set("sea.reefs", 0, f.byKey["map"])
	}
	if drawn := c.drawing.count(swimmerSymbols); drawn > 0 {
		_ = set("passengers.initial", float64(drawn), f.byKey["map"])
	}
	for _, constant := range rules.ConstantsOf(sim.Modes()...) {
		setting, given := f.byKey[rulesTable+constant.Key]
		if value, isNumber := setting.Number(); given && (!isNumber || set(constant.Key, value, setting) != nil) {
			f.fail(func() error { return setting.MustBe(constant.Allowed()) })
		}
	}
	if f.has("duration") {
		_ = set(c.Mode.DurationKey(), f.number("duration", 1, maxSeconds), f.byKey["duration"])
	}
	if !f.flag("untimed", false) {
		c.Seconds = rules.RoundSeconds(c.Mode)
	} else if f.has("duration") || c.Goal == 0 {
		f.refuse("untimed", "needs a goal to end the round, and no duration")
	}

	const initial, maximum = "passengers.initial", "passengers.maximum"
	switch people := rules.Passengers; {
	case people.Initial > maxPeople:
		f.refuse(rulesTable+initial, "must be at most %d in a chart", maxPeople)
	case people.Maximum > maxPeople:
		f.refuse(rulesTable+maximum, "must be at most %d in a chart", maxPeople)
	case people.Initial <= people.Maximum:
	case !f.has(rulesTable + maximum):
		_ = set(maximum, float64(people.Initial), settings[0])
	case !f.has(rulesTable+initial) && c.drawing.count(swimmerSymbols) == 0:
		_ = set(initial, float64(people.Maximum), f.byKey[rulesTable+maximum])
	case !f.has(rulesTable + initial):
		f.refuse(rulesTable+maximum, "must be at least the %d swimmers on the map", people.Initial)
	}
	return rules
}

// compass lists the sixteen headings' names, as sim numbers them.
func compass() []string {
	return []string{"n", "nne", "ne", "ene", "e", "ese", "se", "sse", "s", "ssw", "sw", "wsw", "w", "wnw", "nw", "nnw"}
}

// heading reads "NE", "north-east" and the like.
func (f *fields) heading(setting tomlfile.Setting) sim.Heading {
	text, _ := setting.Text()
	short := strings.NewReplacer("north", "n", "east", "e", "south", "s", "west", "w", "-", "", " ", "")
	point := slices.Index(compass(), short.Replace(strings.ToLower(text)))
	if point < 0 {
		f.fail(func() error { return setting.MustBe(`a point of the compass, such as "north", "south-west" or "ENE"`) })
	}
	return sim.Heading(max(point, 0))
}

func (c *Chart) readHeadings(f *fields) {
	for _, item := range f.list("headings", sim.MaxBoats) {
		c.headings = append(c.headings, f.heading(item))
	}
	if starts := c.drawing.count(startSymbols); len(c.headings) > starts {
		f.refuse("headings", "lists %d, but the map has %d starts", len(c.headings), starts)
	}
}
