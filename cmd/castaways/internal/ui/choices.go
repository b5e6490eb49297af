package ui

import (
	"cmp"
	"image"
	"slices"

	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/input"
	"github.com/castaways/castaways/render/grid"
)

// Choice is a key that a screen offers, with its label and its action.
type Choice struct {
	Key   terminal.Key
	Label string // without one, the key works but gets no hint
	Do    func()

	Also    []terminal.Key // further keys, which the hint leaves out
	Cap     string         // what the hint shows in place of the key's name
	Repeats bool           // a held key acts again; else one long press would answer screen after screen
}

// Choices are the keys of a screen. They act on events, draw their hints, and know where each hint is.
type Choices struct {
	offer func() []Choice
	drawn []hint
}

// hint is a choice as it was drawn.
type hint struct {
	choice Choice
	area   image.Rectangle
}

// NewChoices takes a function that lists the choices in the order of their hints.
// It is asked for each event and each drawing, so the choices may change.
func NewChoices(offer func() []Choice) *Choices { return &Choices{offer: offer} }

// Handle does what a key stands for, and reports whether it stands for anything.
// Space counts as Enter. Of two choices with one key, the first has it.
func (c *Choices) Handle(event terminal.Event) bool {
	key := event.Typed()
	if key == "" {
		return false
	}
	if key == terminal.Space {
		key = terminal.Enter
	}
	for _, choice := range c.offer() {
		if choice.Key != key && !slices.Contains(choice.Also, key) {
			continue
		}
		if event.Kind == terminal.KeyPressed || choice.Repeats {
			choice.Do()
		}
		return true
	}
	return false
}

// At returns the choice whose hint was last drawn in a cell.
func (c *Choices) At(cell image.Point) (choice Choice, found bool) {
	for _, h := range c.drawn {
		if cell.In(h.area) {
			return h.choice, true
		}
	}
	return Choice{}, false
}

// shown returns the choices that have a label.
func (c *Choices) shown() []Choice {
	return slices.DeleteFunc(slices.Clone(c.offer()), func(choice Choice) bool { return choice.Label == "" })
}

func (k Keys) capOf(choice Choice) string { return cmp.Or(choice.Cap, k.Label(input.Key(choice.Key))) }

// hintGap is the columns between two hints.
const hintGap = 2

// hints returns the choices that are shown, and the text of each.
func (c *Choices) hints(keys Keys) (shown []Choice, texts []grid.Line) {
	shown = c.shown()
	for _, choice := range shown {
		texts = append(texts, grid.Line{keys.Strong.Say(keys.capOf(choice)), keys.Faint.Say(" " + choice.Label)})
	}
	return shown, texts
}

// Width returns the columns that the hints take in one row, with a space at each end.
func (c *Choices) Width(keys Keys) (width int) {
	_, texts := c.hints(keys)
	for _, text := range texts {
		width += text.Width() + hintGap
	}
	return width
}

// Height returns the rows that Draw needs in a panel of some width.
func (c *Choices) Height(keys Keys, width int) int {
	_, texts := c.hints(keys)
	return len(flow(texts, hintGap, width))
}

// Draw writes the hints into the last rows of a panel.
func (c *Choices) Draw(panel Panel, keys Keys) {
	shown, texts := c.hints(keys)
	rows := flow(texts, hintGap, panel.Width)
	c.drawn = c.drawn[:0]
	for i, row := range rows {
		line, y := join(row, keys.Plain.Say("  ")), panel.Height-len(rows)+i
		left := max(panel.Width-line.Width(), 0) / 2
		panel.Line(left, y, line...)
		c.note(shown[len(c.drawn):], row, image.Pt(panel.X+left, panel.Y+y))
	}
}

// DrawOnOutline writes the hints into the bottom of a panel's outline.
func (c *Choices) DrawOnOutline(panel Panel, keys Keys) {
	shown, texts := c.hints(keys)
	space := grid.Line{keys.Faint.Say(" ")}
	line := slices.Concat(space, join(texts, keys.Faint.Say("  ")), space).Clip(panel.Width + 2)
	start := image.Pt(panel.X+panel.Width/2-line.Width()/2, panel.Y+panel.Height)
	panel.Grid.Write(start.X, start.Y, line...)
	c.drawn = c.drawn[:0]
	c.note(shown, texts, start.Add(image.Pt(1, 0)))
}

// note remembers where a row of hints was written.
func (c *Choices) note(shown []Choice, texts []grid.Line, at image.Point) {
	for i, text := range texts {
		c.drawn = append(c.drawn, hint{shown[i], image.Rect(at.X, at.Y, at.X+text.Width(), at.Y+1)})
		at.X += text.Width() + hintGap
	}
}

// List is choices one below another, which can also be picked with the arrows and Enter.
type List struct {
	Choices
	selected int
}

// NewList is NewChoices for a List.
func NewList(offer func() []Choice) *List { return &List{Choices: Choices{offer: offer}} }

// Height returns the rows that Draw needs.
func (l *List) Height() int { return len(l.shown()) }

// Handle does what a key stands for, or moves the selection.
func (l *List) Handle(event terminal.Event) {
	if l.Choices.Handle(event) {
		return
	}
	switch shown := l.shown(); {
	case Confirms(event):
		shown[l.selected].Do()
	case event.Typed() == terminal.Up:
		l.selected = max(l.selected-1, 0)
	case event.Typed() == terminal.Down, event.Typed() == terminal.Tab:
		l.selected = min(l.selected+1, len(shown)-1)
	}
}

// Draw writes the list in the middle of a panel, from a row down.
func (l *List) Draw(panel Panel, top int, keys Keys) {
	const width, capWidth = 26, 5
	left := (panel.Width - width) / 2
	l.drawn = l.drawn[:0]
	for i, choice := range l.shown() {
		style := keys.Plain
		if i == l.selected {
			style = keys.Players[0].Reversed()
		}
		text := grid.Line{style.Say(Pad(" "+Pad(keys.capOf(choice), capWidth)+choice.Label, width))}
		panel.Line(left, top+i, text...)
		l.note([]Choice{choice}, []grid.Line{text}, image.Pt(panel.X+left, panel.Y+top+i))
	}
}
