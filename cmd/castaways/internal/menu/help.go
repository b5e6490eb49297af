package menu

import (
	"fmt"
	"slices"

	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/render"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

// The size of a card, and of the picture on it.
const (
	cardWidth    = terminal.MinWidth - 4
	cardHeight   = 4
	pictureWidth = 13
	cardGap      = 2
	maxCardRows  = 4
)

// help is "How to play": chapters of cards, as many to a sheet as the window has room for.
type help struct {
	*menu
	at int // the sheet that is shown
}

// sheet is as much of a chapter as is shown at once.
type sheet struct {
	chapter int
	cards   []card
}

func (h *help) handle(event terminal.Event) {
	by := sideways(event)
	switch event.Typed() {
	case terminal.Up, terminal.PageUp, "w":
		by = -1
	case terminal.Down, terminal.PageDown, terminal.Tab, "s":
		by = +1
	}
	if by != 0 {
		count := len(h.sheets(h.chapters()))
		h.at = (min(h.at, count-1) + by + count) % count
	} else if ui.Leaves(event) || ui.Confirms(event) {
		h.loop.Pop()
	}
}

func (h *help) columns() int {
	if width, _ := h.loop.Size(); width >= 2*cardWidth+cardGap+4 {
		return 2
	}
	return 1
}

func (h *help) sheets(chapters []chapter) (sheets []sheet) {
	for i, c := range chapters {
		for cards := range slices.Chunk(c.cards, h.columns()*maxCardRows) {
			sheets = append(sheets, sheet{i, cards})
		}
	}
	return sheets
}

func (h *help) draw(g *grid.Grid) {
	chapters, columns := h.chapters(), h.columns()
	sheets := h.sheets(chapters)
	at := min(h.at, len(sheets)-1)
	shown := sheets[at]

	rowHeight := cardHeight
	if _, height := g.Size(); height >= maxCardRows*(cardHeight+1)+4 {
		rowHeight++
	}
	box := grid.Centred(g.Bounds(), columns*(cardWidth+cardGap)-cardGap+4, maxCardRows*rowHeight+4)
	panel := h.theme.Panel(g, box, h.theme.Strong.Say(h.words.Phrase("How to play")))
	var tabs grid.Line
	for i, c := range chapters {
		tab := h.theme.Faint.Say(" " + c.name + " ")
		if i == shown.chapter {
			tab.Style = h.theme.Players[0].Reversed()
		}
		tabs = append(tabs, tab)
	}
	panel.Centre(0, tabs...)

	rows := (len(shown.cards) + columns - 1) / columns
	for i, c := range shown.cards {
		place := grid.Rect(i/rows*(cardWidth+cardGap), 2+i%rows*rowHeight, cardWidth, cardHeight)
		h.drawCard(panel.Part(place), c)
	}
	panel.Hints(h.sidewaysHint(fmt.Sprintf("%s %d/%d", h.words.Phrase("page"), at+1, len(sheets))), h.backHint())
}

func (h *help) drawCard(place ui.Panel, c card) {
	picture := grid.New(pictureWidth, cardHeight)
	render.DrawIcon(picture, c.icon, c.player, h.look)
	place.Grid.Paste(place.X, place.Y, picture)

	place.X, place.Width = place.X+pictureWidth+1, place.Width-pictureWidth-1
	if c.keys == nil {
		place.Paragraph(0, c.title, h.theme.Plain.Say(" "+c.text))
		return
	}
	place.Line(0, 0, c.title)
	for i, line := range c.keys {
		place.Line(i%2*(place.Width/2+1), 1+i/2, line...)
	}
}

// keyCard says what a player's keys do.
func (h *help) keyCard(player sim.Player) card {
	return card{
		icon: render.BoatIcon, player: player, title: h.theme.Players[player].Say(h.session.PlayerName(player)),
		keys: h.keys().Guide(player, h.session.Prefs.Bindings[player], sim.Gale),
	}
}
