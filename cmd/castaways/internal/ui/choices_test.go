package ui_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/internal/lang"
	"github.com/castaways/castaways/cmd/internal/testkit/langtest"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/render"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

func keys() ui.Keys {
	return ui.Keys{Theme: ui.NewTheme(render.Options{}), Words: lang.New(lang.English)}
}

func press(key terminal.Key) terminal.Event {
	return terminal.Event{Kind: terminal.KeyPressed, Key: key}
}

func TestAChoiceActsOnAPressAndOnARepeatOnlyIfItAsks(t *testing.T) {
	done := ""
	choices := ui.NewChoices(func() []ui.Choice {
		return []ui.Choice{
			{Key: terminal.Enter, Do: func() { done += "enter " }},
			{Key: terminal.Left, Also: []terminal.Key{"a"}, Repeats: true, Do: func() { done += "left " }},
			{Key: "a", Do: func() { done += "hidden " }},
		}
	})
	for _, kind := range []terminal.Kind{terminal.KeyPressed, terminal.KeyRepeated, terminal.KeyReleased} {
		for _, key := range []terminal.Key{terminal.Space, "a"} {
			assert.Equal(t, kind != terminal.KeyReleased, choices.Handle(terminal.Event{Kind: kind, Key: key}))
		}
	}
	assert.False(t, choices.Handle(press("x")))
	assert.False(t, choices.Handle(terminal.Event{Kind: terminal.Pasted, Paste: "a"}))
	assert.Equal(t, "enter left left ", done)
}

func TestAClickOnAHintPressesItsKey(t *testing.T) {
	var pressed terminal.Key
	choice := func(key terminal.Key, label string) ui.Choice {
		return ui.Choice{Key: key, Label: label, Do: func() { pressed = key }}
	}
	offer := func() []ui.Choice {
		return []ui.Choice{choice("x", "one"), choice("h", ""), choice("y", "two"), choice("z", "three")}
	}
	choices, list := ui.NewChoices(offer), ui.NewList(offer)
	handle := func(event terminal.Event) { choices.Handle(event) }
	for name, c := range map[string]struct {
		width  int
		draw   func(ui.Panel)
		handle func(terminal.Event)
	}{
		"in two rows":    {18, func(p ui.Panel) { choices.Draw(p, keys()) }, handle},
		"on the outline": {31, func(p ui.Panel) { choices.DrawOnOutline(p, keys()) }, handle},
		"in a list":      {40, func(p ui.Panel) { list.Draw(p, 1, keys()) }, list.Handle},
	} {
		g := grid.New(50, 10)
		c.draw(keys().Panel(g, grid.Rect(3, 2, c.width, 6), grid.Span{}))
		under := map[terminal.Key]string{}
		for cell := range grid.Points(g.Bounds()) {
			pressed = ""
			c.handle(terminal.Event{Kind: terminal.Clicked, At: cell})
			if pressed != "" {
				under[pressed] += strings.TrimSpace(g.At(cell.X, cell.Y).Glyph)
			}
		}
		assert.Equal(t, map[terminal.Key]string{"x": "Xone", "y": "Ytwo", "z": "Zthree"}, under, name)
	}
}

func TestATableScrollsToItsSelection(t *testing.T) {
	content := grid.NewTable("n")
	for n := range 10 {
		content.Add(n)
	}
	var table ui.Table
	for _, step := range []struct {
		key            terminal.Key
		selected       int
		rows, outlines string
	}{
		{terminal.Down, 1, "n012", "│││▼"},
		{terminal.PageDown, 4, "n234", "│▲│▼"},
		{"w", 3, "n234", "│▲│▼"},
		{terminal.Home, 0, "n012", "│││▼"},
		{terminal.Up, 9, "n789", "│▲││"},
	} {
		table.Handle(press(step.key), 10)
		g := grid.New(10, 6)
		table.Draw(keys().Panel(g, g.Bounds(), grid.Span{}), 4, *content)
		rows, outlines := "", ""
		for y := 1; y <= 4; y++ {
			rows, outlines = rows+g.At(2, y).Glyph, outlines+g.At(9, y).Glyph
			assert.Equal(t, g.At(2, y).Glyph == strconv.Itoa(step.selected), g.At(2, y).Reverse)
		}
		assert.Equal(t, step.rows, rows)
		assert.Equal(t, step.outlines, outlines)
	}
}

func TestEveryModeHasItsWordsInEveryLanguage(t *testing.T) {
	assert.ElementsMatch(t, sim.Modes(), ui.Modes())
	for _, language := range lang.Spoken() {
		for _, mode := range sim.Modes() {
			assert.NotEmpty(t, ui.ModeWords(langtest.Words(t, language), mode).Summary)
		}
	}
}
