package menu

import (
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/rivo/tview"

	"github.com/castaways/castaways/cmd/castaways/internal/prefs"
	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/castaways/internal/userfile"
	"github.com/castaways/castaways/cmd/internal/terminal"
	"github.com/castaways/castaways/cmd/internal/widget"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

// notice is a message that stays until it is dismissed.
type notice struct {
	*menu
	title      string
	paragraphs []string
}

// tell opens a notice of some paragraphs.
func (m *menu) tell(title string, paragraphs ...string) { m.open(notice{m, title, paragraphs}) }

// tellUnloaded tells of a file that did not load, and what will become of it.
func (m *menu) tellUnloaded(title string, err error) {
	fate := m.words.Phrase("You can play, and the file is left as it is.")
	if errors.Is(err, userfile.ErrDamaged) {
		fate = m.words.Phrase("The next round starts a new file, and keeps a copy of this one.")
	}
	m.tell(title, fate, err.Error())
}

func (notice) refresh() {}

func (n notice) handle(event terminal.Event) {
	if ui.Leaves(event) || ui.Confirms(event) {
		n.loop.Pop()
	}
}

func (n notice) draw(g *grid.Grid) {
	const widest = 72
	width := min(ui.Whole(g).Width, widest)
	if len(n.paragraphs) == 1 {
		width = min(width, max(grid.Width(n.paragraphs[0])+4, optionsWidth))
	}
	lines := []grid.Line{nil}
	for text := range strings.SplitSeq(strings.Join(n.paragraphs, "\n"), "\n") {
		lines = append(lines, grid.Line{n.theme.Plain.Say(text)}.Wrap(width-4)...)
		lines = append(lines, nil)
	}
	panel := n.theme.Panel(g, ui.Centred(g, width, len(lines)+2), n.theme.Strong.Say(n.title))
	for row, line := range lines[:min(len(lines), panel.Height)] {
		panel.Line(0, row, line...)
	}
	panel.Hints(ui.Hint{Key: "Enter", Action: n.words.Phrase("go on")})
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
