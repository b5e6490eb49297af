package room

import (
	"slices"

	"github.com/castaways/castaways/cmd/castaways/internal/match"
	"github.com/castaways/castaways/cmd/internal/tui/screen"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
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

// option is a key of the lobby.
type option struct {
	key   terminal.Key
	label string
	do    func()
}

// options returns the keys that work at present, in the order in which they are shown.
func (v *Visit) options() []option {
	options := v.ownOptions()
	if v.lobby.termsAreOpen {
		options = append(options, v.termsOptions()...)
	}
	if settings := v.room.registry.options.Settings; settings != nil {
		open := func() { v.open(settings(v.session)) }
		options = append(options, option{"o", v.session.Words().Phrase("settings"), open})
	}
	return append(options, option{"q", v.leaveLabel(), v.loop.Pop})
}

// ownOptions concern the guest's own part in the next round.
func (v *Visit) ownOptions() []option {
	words, r, me, seen := v.session.Words(), v.room, v.guest, &v.lobby.me
	set := func(do func()) func() { return func() { r.change(do) } }

	options := []option{{terminal.Enter, words.Phrase("ready"), v.sayReady}}
	if seen.ready {
		options = []option{{terminal.Escape, words.Phrase("not ready"), set(func() { me.ready = false })}}
	}
	if v.lobby.mayGoAhead {
		options = append(options, option{"g", words.Phrase("go without the rest"), set(func() { r.goAhead(me) })})
	}
	pair, watch := words.Phrase("second player"), words.Phrase("only watch")
	if seen.paired {
		pair = words.Phrase("one player")
	}
	if seen.watching {
		watch = words.Phrase("row")
	}
	return append(options,
		option{"n", words.Phrase("name"), func() { v.open(newNaming(v)) }},
		option{"2", pair, set(func() { r.togglePair(me) })},
		option{"v", watch, set(func() { me.ready, me.watching = false, !me.watching })})
}

// termsOptions change what everybody has to agree to.
func (v *Visit) termsOptions() (options []option) {
	words, r := v.session.Words(), v.room
	add := func(key terminal.Key, label string, change func()) {
		do := func() { r.change(func() { r.changeTerms(v.guest, change) }) }
		options = append(options, option{key, label, do})
	}
	if v.lobby.plan.Chart == nil && (v.guest.isHost || !r.registry.options.FixedMode) {
		add("m", words.Phrase("mode"), func() { r.plan.Setup.Mode = after(sim.Modes(), r.plan.Setup.Mode) })
	}
	if !v.lobby.plan.Setup.Friendly() {
		add("b", words.Phrase("best of"), func() { r.plan.BestOf = after([]int{1, 3, 5, 7}, r.plan.BestOf) })
	}
	add("r", words.Phrase("rivals"), r.addRival)
	add("l", words.Phrase("level"), func() { r.level = after(bots.Ladder(), r.level) })
	return options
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

func (v *Visit) choose(key terminal.Key) {
	if key == terminal.Space {
		key = terminal.Enter
	}
	for _, option := range v.options() {
		if option.key == key {
			option.do()
			v.follow() // before the next key, which may be waiting already
			return
		}
	}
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
