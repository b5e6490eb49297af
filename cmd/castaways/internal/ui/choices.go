package ui

import (
	"cmp"
	"image"
	"slices"

	"github.com/castaways/castaways/cmd/internal/lang"
	"github.com/castaways/castaways/cmd/internal/tui/screen"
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
	Before  terminal.Key   // the key that the first letter of Cap stands for, if the hint is of two
	Repeats bool           // a held key acts again; else one long press would answer screen after screen
}

// CopyChoice puts a text on the clipboard. No terminal says whether that worked, so it also lets go of the mouse, with
// which the text can then be selected. It gives told a sentence that says so.
func CopyChoice(loop *screen.Loop, words *lang.Words, key terminal.Key, text string, told func(string)) Choice {
	return Choice{Key: key, Label: words.Phrase("copy"), Do: func() {
		loop.Copy(text)
		loop.AllowSelection(true)
		told(words.Phrase("If it does not paste, select it with the mouse."))
	}}
}

// Choices are the keys of a screen. They act on events and draw their hints, and a click on a hint presses its key.
type Choices struct {
	offer   func() []Choice
	buttons screen.Buttons
}

// NewChoices takes a function that lists the choices in the order of their hints.
// It is asked for each event and each drawing, so the choices may change.
func NewChoices(offer func() []Choice) *Choices { return &Choices{offer: offer} }

// Handle does what a key stands for, and reports whether it stands for anything.
// Space counts as Enter. Of two choices with one key, the first has it.
func (c *Choices) Handle(event terminal.Event) bool {
	event = c.buttons.Press(event)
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
	c.buttons.Clear()
	for i, row := range rows {
		line, y := join(row, keys.Plain.Say("  ")), panel.Height-len(rows)+i
		left := max(panel.Width-line.Width(), 0) / 2
		panel.Line(left, y, line...)
		c.note(shown, row, image.Pt(panel.X+left, panel.Y+y))
		shown = shown[len(row):]
	}
}

// DrawOnOutline writes the hints into the bottom of a panel's outline.
func (c *Choices) DrawOnOutline(panel Panel, keys Keys) {
	shown, texts := c.hints(keys)
	space := grid.Line{keys.Faint.Say(" ")}
	line := slices.Concat(space, join(texts, keys.Faint.Say("  ")), space).Clip(panel.Width + 2)
	start := image.Pt(panel.X+panel.Width/2-line.Width()/2, panel.Y+panel.Height)
	panel.Grid.Write(start.X, start.Y, line...)
	c.buttons.Clear()
	c.note(shown, texts, start.Add(image.Pt(1, 0)))
}

// Button lets a click on a row of a panel press a key too. Call it after the hints are drawn.
func (c *Choices) Button(panel Panel, row int, key terminal.Key) {
	c.buttons.Add(panel.X, panel.Y+row, panel.Width, key)
}

// note makes buttons of a row of hints, each with half of the gap on either side.
func (c *Choices) note(shown []Choice, texts []grid.Line, at image.Point) {
	for i, text := range texts {
		c.buttons.Add(at.X-hintGap/2, at.Y, text.Width()+hintGap, shown[i].Key)
		if before := shown[i].Before; before != "" {
			c.buttons.Add(at.X-hintGap/2, at.Y, 1+hintGap/2, before)
		}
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
	l.buttons.Clear()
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
