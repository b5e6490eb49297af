package chart

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/castaways/castaways/cmd/internal/cli"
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

// Parse reads a chart and makes sure that it can be played. The path is for its errors.
func Parse(path, text string) (*Chart, error) {
	c, err := parse(path, text)
	if err != nil {
		return nil, err
	}
	const boats = 2
	if _, err := sim.Start(c.Setup(boats)); err != nil {
		return nil, c.blame(path, err)
	}
	return c, nil
}

func knownKeys() []string {
	keys := []string{
		"name", "title", "title.en", "title.pt", "story", "story.en", "story.pt", "mode", "seed", "duration",
		"untimed", "goal", "friendly", "map", "headings", "stars.one", "stars.two", "happening", "hint",
	}
	for _, constant := range new(sim.Rules).Constants() {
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
		Seed:     uint64(f.whole("seed", 0, cli.MaxSeed)),
		Goal:     int(f.whole("goal", 1, maxGoal)),
		Friendly: f.flag("friendly", true),
	}
	c.Name = cmp.Or(c.Name, strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)))
	c.Title = cmp.Or(c.Title, Text{English: c.Name})
	c.readStars(f)
	c.drawing = readDrawing(f)
	rules := c.readRules(f, settings[0])
	c.drawing.check(f, &rules)
	c.readHeadings(f)
	c.readHappenings(f)
	c.readHints(f)
	return c, f.err
}

func (c *Chart) readStars(f *fields) {
	for i, key := range []string{"stars.one", "stars.two"} {
		items := f.list(key, MaxStars)
		if f.has(key) && len(items) < MaxStars {
			f.refuse(key, "must list three scores, such as [300, 600, 900]")
		}
		for star, item := range items {
			c.stars[i][star] = int(f.wholeIn(item, 1, maxPoints))
		}
		if !slices.IsSorted(c.stars[i][:]) {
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

func (c *Chart) readHeadings(f *fields) {
	for _, item := range f.list("headings", sim.MaxBoats) {
		c.headings = append(c.headings, f.heading(item))
	}
	if starts := c.drawing.count(startSymbols); len(c.headings) > starts {
		f.refuse("headings", "lists %d, but the map has %d starts", len(c.headings), starts)
	}
}
