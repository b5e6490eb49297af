package menu

import (
	"image"
	"strings"
	"unicode/utf8"

	"github.com/rivo/tview"

	"github.com/castaways/castaways/cmd/castaways/internal/prefs"
	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/internal/terminal"
	"github.com/castaways/castaways/cmd/internal/widget"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

// notice is a message that stays until it is dismissed.
type notice struct {
	*menu
	widget *widget.Widget
}

// tell opens a notice of some paragraphs.
func (m *menu) tell(title string, paragraphs ...string) {
	modal := tview.NewModal().SetText(widget.Text(strings.Join(paragraphs, "\n\n")))
	modal.AddButtons([]string{m.words.Phrase("Go on")}).SetTitle(widget.Text(" " + title + " "))
	m.open(notice{m, widget.New(modal)})
}

func (notice) refresh() {}

func (n notice) handle(event terminal.Event) {
	if ui.Leaves(event) || ui.Confirms(event) {
		n.loop.Pop()
	}
}

func (n notice) draw(g *grid.Grid) {
	// A modal takes a third of its area for its text, so the area is wider than the window.
	width, height := g.Size()
	area := 3 * min(width-6, 68)
	left := (width - area) / 2
	theme := n.theme.Widgets()
	theme.Field = theme.Plain
	n.widget.Draw(g, image.Rect(left, 0, left+area, height), theme)
}

// nameForm asks for a player's name.
type nameForm struct {
	*menu
	player sim.Player
	field  *tview.InputField
	widget *widget.Widget
}

func newNameForm(m *menu, player sim.Player) nameForm {
	field := tview.NewInputField().SetLabel(m.words.Phrase("Name"))
	field.SetText(grid.Printable(m.session.Prefs.Names[player]))
	field.SetPlaceholder(m.words.Phrase("Player %d", player.Number()))
	field.SetAcceptanceFunc(func(text string, _ rune) bool {
		return utf8.RuneCountInString(text) <= prefs.MaxNameLength
	})
	form := tview.NewForm().AddFormItem(field)
	form.SetBorderPadding(0, 0, 1, 1)
	return nameForm{m, player, field, widget.New(form)}
}

func (nameForm) refresh() {}

func (f nameForm) handle(event terminal.Event) {
	switch {
	case event.Typed() == terminal.Escape:
		f.loop.Pop()
	case event.Key == terminal.Enter && ui.Confirms(event):
		f.loop.Pop()
		f.change(func(p *prefs.Preferences) { p.Names[f.player] = strings.TrimSpace(f.field.GetText()) })
	default:
		f.widget.Handle(event)
	}
}

func (f nameForm) draw(g *grid.Grid) {
	title := f.theme.Players[f.player].Say(f.words.Phrase("Name of player %d", f.player.Number()))
	panel := f.theme.Panel(g, ui.Centred(g, optionsWidth, 5), title)
	panel.Widget(1, 1, f.widget)
	panel.Hints(ui.Hint{Key: "Enter", Action: f.words.Phrase("save")},
		ui.Hint{Key: "Esc", Action: f.words.Phrase("cancel")})
}
