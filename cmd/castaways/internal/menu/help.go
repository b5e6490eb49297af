package menu

import (
	"fmt"
	"image"
	"slices"

	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/input"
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
	at   int               // the sheet that is shown
	tabs []image.Rectangle // of the chapters, as they were drawn
}

// sheet is as much of a chapter as is shown at once.
type sheet struct {
	chapter int
	cards   []card
}

func (h *help) choices() []ui.Choice {
	count := len(h.sheets(h.chapters()))
	at := min(h.at, count-1)
	turn := func(by int) { h.at = (at + by + count) % count }
	left, right := h.sideways(fmt.Sprintf("%s %d/%d", h.words.Phrase("page"), at+1, count), turn)
	up, down := h.upAndDown("", turn)
	up.Also, down.Also = append(up.Also, terminal.PageUp), append(down.Also, terminal.PageDown)
	return []ui.Choice{left, right, up, down, h.enter("", h.loop.Pop), h.back()}
}

func (h *help) handle(event terminal.Event) {
	if chapter := slices.IndexFunc(h.tabs, event.At.In); chapter >= 0 && event.Kind == terminal.Clicked {
		h.at = slices.IndexFunc(h.sheets(h.chapters()), func(s sheet) bool { return s.chapter == chapter })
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

func (h *help) draw(g *grid.Grid, hints *ui.Choices) {
	chapters, columns := h.chapters(), h.columns()
	sheets := h.sheets(chapters)
	shown := sheets[min(h.at, len(sheets)-1)]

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
	h.tabs = h.tabs[:0]
	for i, tab := range tabs {
		left := panel.X + max(panel.Width-tabs.Width(), 0)/2 + tabs[:i].Width()
		h.tabs = append(h.tabs, grid.Rect(left, panel.Y, grid.Width(tab.Text), 1))
	}

	rows := (len(shown.cards) + columns - 1) / columns
	for i, c := range shown.cards {
		place := grid.Rect(i/rows*(cardWidth+cardGap), 2+i%rows*rowHeight, cardWidth, cardHeight)
		h.drawCard(panel.Part(place), c)
	}
	hints.DrawOnOutline(panel, h.keys())
}

func (h *help) drawCard(place ui.Panel, c card) {
	picture := grid.New(pictureWidth, cardHeight)
	render.DrawIcon(picture, c.icon, c.player, h.look)
	place.Grid.Paste(place.X, place.Y, picture)

	place = place.Part(image.Rect(pictureWidth+1, 0, place.Width, place.Height))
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
		keys: h.keys().Guide(player, h.session.Prefs.Bindings[player], ui.Modes()[0]),
	}
}

// chapter is the help on one subject. It quotes the rules in force.
type chapter struct {
	name  string
	cards []card
}

// card is a thing on the sea, with a few words on it or a player's keys.
type card struct {
	icon   render.Icon
	player sim.Player
	title  grid.Span
	text   string
	keys   []grid.Line
}

func (h *help) chapters() []chapter {
	var keys []card
	for player := range sim.Player(sim.MaxBoats) {
		keys = append(keys, h.keyCard(player))
	}
	chapters := []chapter{{h.words.Phrase("Basics"), h.basics()}, {h.words.Phrase("Keys"), keys}}

	// A mode's chapter tells only what no earlier one has told.
	told := map[string]bool{}
	for _, mode := range ui.Modes() {
		cards := slices.DeleteFunc(h.cardsOf(mode), func(c card) bool { return told[c.title.Text] })
		for _, c := range cards {
			told[c.title.Text] = true
		}
		if len(cards) > 0 {
			chapters = append(chapters, chapter{modeName(h.words, mode), cards})
		}
	}
	return chapters
}

// cardsOf explains each of a mode's traits.
func (h *help) cardsOf(mode sim.Mode) (cards []card) {
	traits := mode.Traits()
	switch traits.FifthKey {
	case sim.Sprint:
		cards = append(cards, h.sprint())
	case sim.Anchor:
		cards = append(cards, h.anchor())
	}
	if traits.Lives {
		cards = append(cards, h.lives()...)
	}
	switch traits.Weather {
	case sim.Stormy:
		cards = append(cards, h.storm()...)
	case sim.Icy:
		cards = append(cards, h.ice())
	}
	if traits.OneSide {
		cards = append(cards, h.oneSide(mode)...)
	}
	return cards
}

func (h *help) gain(icon render.Icon, title, text string) card {
	return card{icon: icon, title: h.theme.Good.Say(title), text: text}
}

func (h *help) danger(icon render.Icon, title, text string) card {
	return card{icon: icon, player: sim.Player2, title: h.theme.Alarm.Say(title), text: text}
}

func (h *help) fact(icon render.Icon, title, text string) card {
	return card{icon: icon, title: h.theme.Strong.Say(title), text: text}
}

func (h *help) basics() []card {
	w, rules := h.words, h.Rules
	advice := h.keys().Advice(h.session.Prefs.KeyMode(h.loop.ReportsReleases()), h.session.Prefs.Bindings[0].Steering)
	return []card{
		h.fact(render.BoatIcon, w.Phrase("Your boat."), advice+" "+w.Phrase("Esc or P pauses.")),
		h.gain(render.SwimmerIcon, w.Phrase("A swimmer."),
			w.Phrase("Row into them: +%d. A boat holds %d.", rules.Rescue.PickUpPoints, rules.Boat.Capacity)),
		h.gain(render.AsimovIcon, w.Phrase("The Asimov."),
			w.Phrase("Slow down beside her, and your swimmers climb aboard: +%d for each.",
				rules.Rescue.DeliveryPoints)),
		h.danger(render.ReefIcon, w.Phrase("A reef."),
			w.Phrase("A touch holds you for a moment. At speed it is a crash.")),
		h.danger(render.DamagedBoatIcon, w.Phrase("A crash."),
			w.Phrase("It spills swimmers, and costs one of %d hearts. With the last, you sink and get a new boat.",
				rules.Boat.Hull)),
		h.danger(render.RamIcon, w.Phrase("A ram."),
			w.Phrase("Drive your bow into the side of another boat, and pick up whoever falls out.")),
		h.fact(render.FullBoatIcon, w.Phrase("A full boat."),
			w.Phrase("It is slow to start and slow to stop. Take it to the Asimov.")),
		h.gain(render.AsimovIcon, w.Phrase("To win."),
			w.Phrase("Have the best score when time is up: after %s in a calm, or %s in a gale.",
				clock(rules.RoundSeconds(sim.Calm)), clock(rules.RoundSeconds(sim.Gale)))),
	}
}

func (h *help) sprint() card {
	return h.gain(render.SprintingBoatIcon, h.words.Phrase("The sprint."),
		h.words.Phrase("Tap %s to sprint: to ram, to dodge, or to get there first. It recharges in %g s.",
			h.fifthKey(), h.Rules.Gale.RechargeSeconds))
}

func (h *help) storm() []card {
	w, gale := h.words, h.Rules.Gale
	return []card{
		h.gain(render.RaftIcon, w.Phrase("A raft."),
			w.Phrase("Its swimmers board only a slow boat: +%d each. Stop, and risk a ram.", gale.RaftPoints)),
		h.gain(render.CaptainIcon, w.Phrase("The captain."),
			w.Phrase("Worth +%d at the Asimov, and everyone sees which boat has him.", gale.CaptainPoints)),
		h.gain(render.FullBoatIcon, w.Phrase("The finale."),
			w.Phrase("At the end, points are multiplied by %d. At any time, unloading a full boat earns +%d.",
				gale.FinaleFactor, gale.FullLoadPoints)),
		h.danger(render.IcebergIcon, w.Phrase("Icebergs."),
			w.Phrase("They herd the swimmers, and break a boat as a reef does.")),
		h.danger(render.CurrentIcon, w.Phrase("A current."),
			w.Phrase("It carries everyone along. Row with it, and mind the reefs.")),
		h.danger(render.FogIcon, w.Phrase("Fog."),
			w.Phrase("It hides the swimmers, but for those near a boat. Remember where they were.")),
		h.fact(render.AsimovIcon, w.Phrase("The Asimov sails."),
			w.Phrase("Your way home changes. Like all that happens, it is announced %g s ahead.", gale.WarningSeconds)),
	}
}

func (h *help) anchor() card {
	return h.gain(render.AnchoredBoatIcon, h.words.Phrase("The anchor."),
		h.words.Phrase("Tap %s beside the Asimov: you unload only at anchor. Tap again to row on.", h.fifthKey()))
}

func (h *help) lives() []card {
	w, survival := h.words, h.Rules.Survival
	return []card{
		h.danger(render.DamagedBoatIcon, w.Phrase("Lives."),
			w.Phrase("You have %d, and any crash costs one. Without lives you are out.", survival.Lives)),
		h.gain(render.SwimmerIcon, w.Phrase("A new life."),
			w.Phrase("You earn one for every %d points, up to %d. The best score wins.", survival.PointsPerLife,
				survival.MaxLives)),
	}
}

func (h *help) ice() card {
	return h.danger(render.IcebergIcon, h.words.Phrase("The ice."),
		h.words.Phrase("More icebergs gather as time goes by, and ever faster."))
}

func (h *help) oneSide(mode sim.Mode) []card {
	w := h.words
	quota := func(boats int) int {
		view := sim.View{Rules: h.Rules, Mode: mode, Boats: make([]sim.Boat, boats)}
		return view.Quota()
	}
	friend := h.gain(render.FullBoatIcon, w.Phrase("One crew."),
		w.Phrase("All boats are on one side, and their points add up."))
	friend.player = sim.Player2
	cards := []card{
		friend,
		h.gain(render.AsimovIcon, w.Phrase("The quota."),
			w.Phrase("Reach it in %s, and you all win: %d points for two boats, %d for four.",
				clock(h.Rules.RoundSeconds(mode)), quota(2), quota(4))),
		h.fact(render.BoatIcon, w.Phrase("No rams."),
			w.Phrase("Boats only bump each other. Spread out, and share the sea.")),
	}
	if mode.Traits().Weather == sim.Stormy {
		cards = append(cards, h.danger(render.IcebergIcon, w.Phrase("Still a gale."),
			w.Phrase("It brings the same ice, fog, rafts and finale, and you can sprint.")))
	}
	return cards
}

func (h *help) fifthKey() string {
	return h.keys().Label(h.session.Prefs.Bindings[sim.Player1].Keys[input.Special])
}
