package chart

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/lang"
	"github.com/castaways/castaways/cmd/internal/tomlfile"
	"github.com/castaways/castaways/render/grid"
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
	c, f, err := parse(path, text)
	if err != nil {
		return nil, err
	}
	const boats = 2
	world, err := sim.Start(c.Setup(boats))
	if err != nil {
		return nil, c.blame(path, err)
	}
	var start sim.View
	world.View(&start)
	c.Flaw = c.findFlaw(f, &start)
	return c, nil
}

func knownKeys() []string {
	keys := slices.Concat([]string{"name"}, textKeys("title"), textKeys("story"), []string{
		"mode", "seed", "duration", "untimed", "goal", "friendly", "map", "headings", "stars.one", "stars.two",
		"look", "happening", "hint",
	})
	for _, constant := range new(sim.Rules).Constants() {
		keys = append(keys, rulesTable+constant.Key)
	}
	return keys
}

func parse(path, text string) (*Chart, tomlfile.Table, error) {
	f, err := tomlfile.Parse(path, text, fileVersion, knownKeys())
	if err != nil {
		return nil, nil, err
	}
	if len(f) == 0 {
		return nil, nil, fmt.Errorf("%s is empty; 'castaways charts NAME' prints a chart to start from", path)
	}
	c := &Chart{
		Source:   text,
		Name:     oneLine(f.Get("name"), maxNameLetters),
		Title:    readText(f, "title", maxTitleLetters),
		Story:    readText(f, "story", maxStoryLetters),
		Mode:     cmp.Or(tomlfile.Choice(f.Get("mode"), sim.Modes()), sim.Calm),
		Look:     tomlfile.Choice(f.Get("look"), sim.Looks()),
		Seed:     uint64(f.Get("seed").Whole(0, cli.MaxSeed)),
		Goal:     int(f.Get("goal").Whole(1, maxGoal)),
		Friendly: !f.Has("friendly") || f.Get("friendly").Bool(),
	}
	c.Name = cmp.Or(c.Name, strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)))
	c.Title = cmp.Or(c.Title, Text{c.Name})
	c.readStars(f)
	c.drawing = readDrawing(f)
	rules := c.readRules(f)
	c.drawing.check(f, &rules)
	c.readHeadings(f)
	c.readHappenings(f)
	c.readHints(f)
	return c, f, f.Err()
}

func (c *Chart) readStars(f tomlfile.Table) {
	for i, key := range []string{"stars.one", "stars.two"} {
		items := f.Get(key).List(MaxStars)
		if f.Has(key) && len(items) < MaxStars {
			f.Get(key).Refuse("must list three scores, such as [300, 600, 900]")
		}
		for star, item := range items {
			c.stars[i][star] = int(item.Whole(1, maxPoints))
		}
		if !slices.IsSorted(c.stars[i][:]) {
			f.Get(key).Refuse("must go from the lowest score to the highest")
		}
	}
	switch {
	case f.Has("stars.one") && !f.Has("stars.two"):
		c.stars[1] = c.stars[0]
	case f.Has("stars.two") && !f.Has("stars.one"):
		f.Get("stars.two").Refuse("needs stars.one beside it, for a player alone")
	}
	for star := range MaxStars {
		if c.stars[1][star] < c.stars[0][star] {
			f.Get("stars.two").Refuse("must ask at least as much of two boats as stars.one does of one")
		}
	}
}

func (c *Chart) readHeadings(f tomlfile.Table) {
	for _, item := range f.Get("headings").List(sim.MaxBoats) {
		c.headings = append(c.headings, readHeading(item))
	}
	if starts := c.drawing.count(startSymbols); len(c.headings) > starts {
		f.Get("headings").Refuse("lists %d, but the map has %d starts", len(c.headings), starts)
	}
}

// compass names the sixteen headings, as sim numbers them.
var compass = strings.Fields("n nne ne ene e ese se sse s ssw sw wsw w wnw nw nnw")

var abbreviate = strings.NewReplacer("north", "n", "east", "e", "south", "s", "west", "w", "-", "", " ", "")

// readHeading reads "NE", "north-east" and the like.
func readHeading(setting tomlfile.Setting) sim.Heading {
	text, _ := setting.Text()
	point := slices.Index(compass, abbreviate.Replace(strings.ToLower(text)))
	if point < 0 {
		setting.Want(`a point of the compass, such as "north", "south-west" or "ENE"`)
	}
	return sim.Heading(max(point, 0))
}

// textKeys lists the keys of a text, which is given once or for each language: "title", "title.en" and so on.
func textKeys(key string) []string {
	keys := []string{key}
	for _, language := range lang.Spoken() {
		keys = append(keys, key+"."+string(language))
	}
	return keys
}

func readText(f tomlfile.Table, key string, maxLetters int) (text Text) {
	for i, language := range lang.Spoken() {
		text[i] = oneLine(f.Get(key+"."+string(language)), maxLetters)
	}
	text[0] = cmp.Or(oneLine(f.Get(key), maxLetters), text[0]) // one that is given once counts as English
	return text
}

// oneLine joins the lines of a text, which the screen wraps anew.
func oneLine(setting tomlfile.Setting, maxLetters int) string {
	join := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	return grid.Printable(setting.ShortText(maxLetters, join))
}
