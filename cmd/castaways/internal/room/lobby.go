package room

import (
	"slices"

	"github.com/castaways/castaways/cmd/castaways/internal/match"
	"github.com/castaways/castaways/cmd/castaways/internal/profile/prefs"
	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/internal/tui/screen"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/bots"
)

// lobby is a guest's own copy of what the lobby shows.
type lobby struct {
	boats      []lobbyBoat
	spectators []string
	me         guest
	plan       match.Plan
	sea        sim.View // of the next round, as a backdrop
	series     match.Series
	failed     error

	termsAreOpen, mayGoAhead bool
}

// lobbyBoat is a boat of the next round.
type lobbyBoat struct {
	match.Seat
	mine, ready bool
}

// follow reads a room, which must be locked.
func (l *lobby) follow(r *room, me *guest) {
	l.boats, l.spectators, l.me, l.failed = nil, nil, *me, r.failed
	l.termsAreOpen, l.mayGoAhead = r.termsAreOpen(me), r.mayGoAhead(me)
	seats := r.lineUp()
	l.plan, l.series = r.plan, r.series(seats)
	for _, s := range seats {
		l.boats = append(l.boats, lobbyBoat{s.Seat, s.guest == me, s.guest == nil || s.guest.ready})
	}
	for _, g := range r.guests {
		if !slices.ContainsFunc(seats, func(s seat) bool { return s.guest == g }) {
			l.spectators = append(l.spectators, g.name(0))
		}
	}
}

// backdrop returns the next round's sea, or nil if it cannot be made.
func (l *lobby) backdrop() *sim.View {
	setup := l.plan.Setup
	setup.Boats = len(l.boats)
	if l.sea.Seed == setup.Seed && l.sea.Mode == setup.Mode && len(l.sea.Boats) == setup.Boats {
		return &l.sea
	}
	world, err := sim.Start(setup)
	if err != nil {
		return nil
	}
	world.View(&l.sea)
	return &l.sea
}

// offer returns the keys that work at present, in the order in which they are shown.
func (v *Visit) offer() []ui.Choice {
	choices := v.ownChoices()
	if v.lobby.termsAreOpen {
		choices = append(choices, v.termsChoices()...)
	}
	if settings := v.room.registry.options.Settings; settings != nil {
		open := func() { v.open(settings(v.session)) }
		choices = append(choices, ui.Choice{Key: "o", Label: v.session.Words().Phrase("settings"), Do: open})
	}
	return append(choices, ui.Choice{Key: "q", Label: v.leaveLabel(), Do: v.loop.Pop})
}

// ownChoices concern the guest's own part in the next round.
func (v *Visit) ownChoices() []ui.Choice {
	words, r, me, seen := v.session.Words(), v.room, v.guest, &v.lobby.me
	change := func(key terminal.Key, label string, do func()) ui.Choice {
		return ui.Choice{Key: key, Label: label, Do: func() { r.change(do) }}
	}

	choices := []ui.Choice{{Key: terminal.Enter, Label: words.Phrase("ready"), Do: v.sayReady}}
	if seen.ready {
		choices = []ui.Choice{change(terminal.Escape, words.Phrase("not ready"), func() { me.ready = false })}
	}
	if v.lobby.mayGoAhead {
		choices = append(choices, change("g", words.Phrase("go without the rest"), func() { r.goAhead(me) }))
	}
	pair, watch := words.Phrase("second player"), words.Phrase("only watch")
	if seen.paired {
		pair = words.Phrase("one player")
	}
	if seen.watching {
		watch = words.Phrase("row")
	}
	return append(choices,
		ui.Choice{Key: "n", Label: words.Phrase("name"), Do: func() { v.open(newNaming(v, sim.Player1)) }},
		change("2", pair, func() { r.togglePair(me) }),
		change("v", watch, func() { me.ready, me.watching = false, !me.watching }))
}

// termsChoices change what everybody has to agree to.
func (v *Visit) termsChoices() (choices []ui.Choice) {
	words, r := v.session.Words(), v.room
	add := func(key terminal.Key, label string, change func()) {
		do := func() { r.change(func() { r.changeTerms(v.guest, change) }) }
		choices = append(choices, ui.Choice{Key: key, Label: label, Do: do})
	}
	if v.lobby.plan.Chart == nil && (v.guest.isHost || !r.registry.options.FixedMode) {
		add("m", words.Phrase("mode"), func() { r.plan.Setup.Mode = after(sim.Modes(), r.plan.Setup.Mode) })
	}
	if !v.lobby.plan.Setup.Friendly() {
		add("b", words.Phrase("best of"), func() { r.plan.BestOf = after([]int{1, 3, 5, 7}, r.plan.BestOf) })
	}
	add("r", words.Phrase("rivals"), r.addRival)
	add("l", words.Phrase("level"), func() { r.level = after(bots.Ladder(), r.level) })
	return choices
}

func (v *Visit) sayReady() { v.room.change(func() { v.guest.ready, v.guest.watching = true, false }) }

// open shows a screen over the lobby. Whoever is busy with one is not ready.
func (v *Visit) open(next screen.Screen) {
	v.room.change(func() { v.guest.ready = false })
	v.loop.Push(next)
}

// leaveLabel warns the host, who takes the game with them.
func (v *Visit) leaveLabel() string {
	if v.guest.isHost {
		return v.session.Words().Phrase("stop hosting")
	}
	return v.session.Words().Phrase("leave")
}

func (r *room) togglePair(g *guest) {
	g.paired, g.watching, g.ready = !g.paired, false, false
	if g.nicknames[1] == "" {
		g.nicknames[1] = nickname(r.namesInUse())
	}
}

// addRival fills one more boat, or if all are full, takes the rivals away.
func (r *room) addRival() {
	seats := r.lineUp()
	r.rivals = 0
	if len(seats) < sim.MaxBoats {
		r.rivals = 1 + len(slices.DeleteFunc(seats, func(s seat) bool { return s.guest != nil }))
	}
}

// after returns the choice that follows one, and after the last the first.
func after[T comparable](choices []T, choice T) T {
	return choices[(slices.Index(choices, choice)+1)%len(choices)]
}

// naming asks for the name of a person at a guest's keyboard, and then for the second one's.
type naming struct {
	visit  *Visit
	person sim.Player
	form   *ui.LineForm
}

func newNaming(v *Visit, person sim.Player) *naming {
	n := &naming{visit: v, person: person}
	n.form = ui.NewNameForm(v.session.Words(), "", v.lobby.me.name(person), n.save, v.loop.Pop)
	return n
}

// save keeps the old name if none was typed.
func (n *naming) save(name string) {
	v, s := n.visit, n.visit.session
	if name != "" {
		if _, err := s.ChangePrefs(func(p *prefs.Preferences) { p.Names[n.person] = name }); err != nil {
			s.Warn(s.Words().Phrase("the name was not saved: %v", err))
		}
	}
	if n.person == sim.Player1 && v.lobby.me.paired {
		v.loop.Replace(newNaming(v, sim.Player2))
	} else {
		v.loop.Pop()
	}
}

// IsOverlay implements screen.Overlay.
func (*naming) IsOverlay() {}

// Update implements screen.Screen.
func (n *naming) Update(_ *screen.Loop, message screen.Message) {
	if event, isEvent := message.(terminal.Event); isEvent {
		n.form.Handle(event)
	}
}

// Draw implements screen.Screen.
func (n *naming) Draw(g *grid.Grid) {
	keys := n.visit.keys()
	title := keys.Words.Phrase("Your name")
	if n.person == sim.Player2 {
		title = keys.Words.Phrase("The second player's name")
	}
	n.form.Draw(g, keys, keys.Strong.Say(title))
}
