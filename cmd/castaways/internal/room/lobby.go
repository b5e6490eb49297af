package room

import (
	"slices"

	"github.com/castaways/castaways/cmd/castaways/internal/ending"
	"github.com/castaways/castaways/cmd/castaways/internal/play"
	"github.com/castaways/castaways/cmd/castaways/internal/session"
	"github.com/castaways/castaways/cmd/internal/screen"
	"github.com/castaways/castaways/cmd/internal/terminal"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/bots"
)

// lobby is a guest's own copy of what the lobby shows.
type lobby struct {
	boats      []berth
	spectators []string
	me         guest
	setup      sim.Setup
	sea        sim.View // of the next round, as a backdrop
	series     ending.Series
	failed     error
}

// berth is a boat of the next round.
type berth struct {
	play.Rower
	mine, ready bool
}

// follow reads a room, which must be locked.
func (l *lobby) follow(r *room, me *guest) {
	l.boats, l.spectators, l.me, l.failed = nil, nil, *me, r.failed
	seats := r.lineUp()
	l.setup, l.series = r.setup, r.series(seats)
	for _, s := range seats {
		l.boats = append(l.boats, berth{s.Rower, s.guest == me, s.guest == nil || s.guest.ready})
	}
	for _, g := range r.guests {
		if !slices.ContainsFunc(seats, func(s seat) bool { return s.guest == g }) {
			l.spectators = append(l.spectators, g.name(0))
		}
	}
}

// backdrop returns the next round's sea, or nil if it cannot be made.
func (l *lobby) backdrop() *sim.View {
	l.setup.Boats = len(l.boats)
	if l.sea.Seed == l.setup.Seed && l.sea.Mode == l.setup.Mode && len(l.sea.Boats) == l.setup.Boats {
		return &l.sea
	}
	world, err := sim.Start(l.setup)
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

func (v *Visit) options() []option {
	words, r, me, seen := v.session.Words(), v.room, v.guest, &v.lobby.me
	// own changes something of this guest's, and shared something that everybody has to agree to again.
	own := func(do func()) func() { return func() { r.change(func() { me.ready = false; do() }) } }
	shared := func(do func()) func() { return func() { r.change(func() { r.unready(); do() }) } }
	open := func(next func(*session.Session) screen.Screen) func() {
		return func() {
			r.change(func() { me.ready = false })
			v.loop.Push(next(v.session))
		}
	}

	first := option{terminal.Enter, words.Phrase("ready"), own(func() { me.ready, me.watching = true, false })}
	if seen.ready {
		first = option{terminal.Escape, words.Phrase("not ready"), own(func() {})}
	}
	pair, watch := words.Phrase("two here"), words.Phrase("watch")
	if seen.paired {
		pair = words.Phrase("one here")
	}
	if seen.watching {
		watch = words.Phrase("row")
	}
	options := []option{
		first,
		{"n", words.Phrase("name"), open(func(*session.Session) screen.Screen { return newNaming(v) })},
		{"2", pair, own(func() { r.pair(me) })},
		{"v", watch, own(func() { me.watching = !me.watching })},
	}
	if v.chart() == nil && (v.isHost || !r.harbour.options.FixedMode) {
		options = append(options, option{"m", words.Phrase("mode"),
			shared(func() { r.setup.Mode = after(sim.Modes(), r.setup.Mode) })})
	}
	if hasWinner(&v.lobby.setup) {
		options = append(options, option{"b", words.Phrase("best of"),
			shared(func() { r.bestOf = after([]int{1, 3, 5, 7}, r.bestOf) })})
	}
	options = append(options,
		option{"r", words.Phrase("rivals"), shared(r.addRival)},
		option{"l", words.Phrase("level"), shared(func() { r.level = after(bots.Ladder(), r.level) })})
	if settings := r.harbour.options.Settings; settings != nil {
		options = append(options, option{"o", words.Phrase("Settings"), open(settings)})
	}
	return append(options, option{"q", v.leaveLabel(), v.loop.Pop})
}

// leaveLabel warns the host, who takes the game with them.
func (v *Visit) leaveLabel() string {
	if v.isHost {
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

func (r *room) pair(g *guest) {
	g.paired, g.watching = !g.paired, false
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
