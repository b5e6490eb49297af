package room

import (
	"maps"
	"slices"
	"time"

	"github.com/castaways/castaways/cmd/castaways/internal/match"
	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/internal/sea/chart"
	"github.com/castaways/castaways/cmd/internal/tui/screen"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/bots"
)

// lobby is a guest's own copy of what the lobby shows.
type lobby struct {
	boats      []lobbyBoat
	spectators []spectator // those in the queue first
	away       []string    // whose links are silent
	place      int         // of the guest in that queue, from 1; or 0
	me         guest
	guests     int // in the room
	selves     []formerSelf
	missed     string // who has gone from a best of N
	plan       match.Plan
	stars      map[*chart.Chart]int
	sea        sim.View // of the next round, as a backdrop
	seaChart   *chart.Chart
	series     match.Series
	chat       []remark
	failed     error

	giveWayIn time.Duration // until idle boats go to those in the queue; 0 if none of those is ready

	termsAreOpen, mayGoAhead bool
}

// spectator is a guest without a boat.
type spectator struct {
	name string
	isMe bool
}

// formerSelf is somebody whose place the guest may take.
type formerSelf struct {
	guest *guest
	name  string
	gone  bool
}

// formerSelves reads a room, which must be locked.
func formerSelves(r *room, me *guest) (selves []formerSelf) {
	for _, g := range r.formerSelves(me) {
		selves = append(selves, formerSelf{g, g.name(0), g.gone()})
	}
	return selves
}

// claims returns a choice for each former self. The first gets the given key.
func (v *Visit) claims(selves []formerSelf, first terminal.Key) (choices []ui.Choice) {
	keys := []terminal.Key{first, "j", "k", "u"}
	for i, self := range selves[:min(len(selves), len(keys))] {
		claim := func() { v.room.change(func() { v.room.takeOver(v.guest, self.guest) }) }
		label := v.session.Words().Phrase("row as %s", self.name)
		choices = append(choices, ui.Choice{Key: keys[i], Label: label, Do: claim})
	}
	return choices
}

// lobbyBoat is a boat of the next round.
type lobbyBoat struct {
	match.Seat
	mine, ready bool
}

// follow reads a room, which must be locked.
func (l *lobby) follow(r *room, me *guest) {
	seats, queue := r.lineUp(), r.queue()
	*l = lobby{
		me: *me, guests: len(r.guests), place: 1 + slices.Index(queue, me), selves: formerSelves(r, me),
		plan: r.plan, stars: maps.Clone(r.stars), series: r.meetingOf(seats).series, sea: l.sea, seaChart: l.seaChart,
		chat: slices.Clone(r.chat), failed: r.failed, termsAreOpen: r.termsAreOpen(me), mayGoAhead: r.mayGoAhead(me),
	}
	for _, s := range seats {
		l.boats = append(l.boats, lobbyBoat{s.Seat, s.guest == me, s.guest == nil || s.guest.ready})
	}
	if slices.ContainsFunc(queue, isReady) {
		l.giveWayIn = patience - r.waited
	}
	if missed := r.missed(); missed != nil {
		l.missed = missed.name(0)
	}
	for _, g := range r.guests {
		if g.absent && !g.watching {
			l.away = append(l.away, g.name(0))
		}
	}
	watchers := slices.DeleteFunc(slices.Clone(r.guests), func(g *guest) bool { return !g.watching || g.absent })
	for _, g := range append(queue, watchers...) {
		l.spectators = append(l.spectators, spectator{g.name(0), g == me})
	}
}

// backdrop returns the next round's sea, or nil if it cannot be made.
func (l *lobby) backdrop() *sim.View {
	setup := l.plan.Setup
	setup.Boats = len(l.boats)
	sameSea := l.sea.Seed == setup.Seed && l.sea.Mode == setup.Mode && l.seaChart == l.plan.Chart
	if sameSea && len(l.sea.Boats) == setup.Boats {
		return &l.sea
	}
	world, err := sim.Start(setup)
	if err != nil {
		return nil
	}
	world.View(&l.sea)
	l.seaChart = l.plan.Chart
	return &l.sea
}

// offer returns the keys that work at present, in the order in which they are shown.
func (v *Visit) offer() []ui.Choice {
	if v.display != nil {
		return v.roundChoices()
	}
	choices := append(v.ownChoices(), v.copyChoices()...)
	if v.lobby.termsAreOpen {
		choices = append(choices, v.termsChoices()...)
	}
	if settings := v.room.registry.options.Settings; settings != nil {
		open := func() { v.open(settings(v.session)) }
		choices = append(choices, ui.Choice{Key: "o", Label: v.session.Words().Phrase("settings"), Do: open})
	}
	return append(choices, ui.Choice{Key: "q", Label: v.leaveLabel(), Do: v.askToLeave})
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
	choices = append(choices, v.claims(v.lobby.selves, "i")...)
	pair, watch := words.Phrase("second player"), words.Phrase("only watch")
	if seen.paired {
		pair = words.Phrase("one player")
	}
	if seen.watching {
		watch = words.Phrase("row")
	}
	if v.byTouch() && !seen.paired { // there is no keyboard to share
		pair = ""
	}
	return append(choices,
		ui.Choice{Key: "n", Label: words.Phrase("name"), Do: func() { v.open(v.askName(sim.Player1)) }},
		v.talkChoice(),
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
	mayChoose := r.registry.options.Chart == nil && (v.guest.isHost || !r.registry.options.FixedMode)
	if mayChoose {
		open := func() { v.open(newChartList(v)) }
		choices = append(choices, ui.Choice{Key: "c", Label: words.Phrase("chart"), Do: open})
	}
	if mayChoose && v.lobby.plan.Chart == nil {
		add("m", words.Phrase("mode"), r.nextMode)
	}
	if !v.lobby.plan.Setup.Friendly() {
		add("b", words.Phrase("best of"), func() { r.plan.BestOf = after([]int{1, 3, 5, 7}, r.plan.BestOf) })
	}
	add("r", words.Phrase("rivals"), r.addRival)
	add("l", words.Phrase("level"), func() { r.level = after(bots.Ladder(), r.level) })
	return choices
}

func (v *Visit) sayReady() {
	v.room.change(func() { v.guest.ready, v.guest.watching, v.guest.idle = true, false, false })
}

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
		g.nicknames[1] = r.freeNickname()
	}
}

func (r *room) nextMode() {
	if r.plan.Chart == nil { // somebody may just have chosen one
		r.plan.Setup.Mode = after(sim.Modes(), r.plan.Setup.Mode)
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
