package menu

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/castaways/castaways/cmd/castaways/internal/career"
	"github.com/castaways/castaways/cmd/castaways/internal/profile/progress"
	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/bots"
)

// setUp is the one screen before a round. It remembers, so that Enter starts.
type setUp struct {
	optionList
	terms
	stored   progress.Progress
	lastSeed uint64 // of the round just played, or the one typed last
	unfolded bool   // the options that few people change are shown
}

func newSetUp(m *menu) *setUp {
	s := new(setUp)
	s.optionList = m.newOptionList(s.options)
	return s
}

func (s *setUp) refresh() {
	s.stored = s.progress()
	s.terms = termsOf(s.stored)
}

// preview has rivals row the chosen sea, behind the panel.
func (s *setUp) preview() {
	wanted := scenery{mode: s.mode, sea: s.sea, seed: s.seed}
	for _, seat := range s.taken() {
		wanted.rivals[seat] = cmp.Or(s.seat(seat).Rival, bots.Normal)
	}
	s.backdrop.show(wanted)
}

func (s *setUp) choices() []ui.Choice {
	left, right := s.sideways(s.words.Phrase("change"), s.stepSelected)
	enter := s.enter(s.words.Phrase("start"), s.start)
	if open := s.selected().open; open != nil {
		enter = s.enter(s.words.Phrase("show"), open)
	}
	return []ui.Choice{enter, left, right, s.back()}
}

func (s *setUp) handle(event terminal.Event) {
	if s.selected().label == s.words.Phrase("Seed") {
		s.typeSeed(event)
	}
	s.optionList.handle(event)
}

func (s *setUp) start() {
	s.session.Career().Remember(s.store)
	plan := s.plan(s.Rules, s.loop.Now())
	s.lastSeed = plan.Setup.Seed
	s.play(s.session.Career().Keep(plan))
}

// typeSeed takes digits for the seed, or rubs one out.
func (s *setUp) typeSeed(event terminal.Event) {
	var digits string
	switch {
	case event.Typed() == terminal.Backspace:
		digits = fmt.Sprint(s.seed / 10)
	case event.Kind == terminal.Pasted:
		digits = strings.TrimSpace(event.Paste)
	case event.Typed() != "" && event.Text != 0: // some layouts type digits with Shift
		digits = fmt.Sprintf("%d%c", s.seed, event.Text)
	default:
		digits = fmt.Sprintf("%d%s", s.seed, event.Typed())
	}
	if seed, err := strconv.ParseUint(digits, 10, 64); err == nil && seed <= cli.MaxSeed {
		s.seed = seed
	}
}

func (s *setUp) draw(g *grid.Grid, hints *ui.Choices) {
	s.drawTitled(g, s.theme.Strong.Say(s.words.Phrase("Play")), hints)
}

func (s *setUp) options() []option {
	options := []option{{
		label: s.words.Phrase("Mode"), value: modeName(s.words, s.mode), help: ui.ModeWords(s.words, s.mode).Summary,
		ink:  s.theme.Strong,
		step: func(by int) { s.mode = cycle(ui.Modes(), s.mode, by) },
	}}
	for seat := range sim.Player(sim.MaxBoats) {
		options = append(options, s.seatOption(seat))
	}
	further := s.seaOptions()
	if s.isRace() {
		further = append(further, s.raceOptions()...)
	}
	if s.unfolded {
		return append(options, further...)
	}
	return append(options, s.fold(further))
}

// fold stands for some options, and names those that are not as usual, so that none works unseen.
func (s *setUp) fold(options []option) option {
	var changed []string
	for _, o := range options {
		if o.changed {
			changed = append(changed, o.label+": "+o.value)
		}
	}
	return option{
		label: s.words.Phrase("More") + s.theme.Either("…", "..."),
		value: strings.Join(changed, ", "), ink: s.theme.Gold,
		help: s.words.Phrase("The kind of sea, the length, a series, and head starts."),
		open: func() { s.unfolded = true },
	}
}

func (s *setUp) seatOption(seat sim.Player) option {
	w, allowed := s.words, occupants(s.seats[seat])
	if seat == sim.Player1 {
		allowed = slices.DeleteFunc(allowed, func(who string) bool { return who == progress.Nobody })
	}
	o := option{
		label: w.Phrase("Boat %d", seat.Number()),
		step:  func(by int) { s.seats[seat] = cycle(allowed, s.seats[seat], by) },
	}
	switch who := s.seats[seat]; who {
	case progress.Nobody:
		o.value, o.ink, o.help = w.Phrase("nobody"), s.theme.Faint, w.Phrase("Room for one more: a friend, or a rival.")
		return o
	case progress.Person:
		o.value = s.session.PlayerName(seat)
		o.help = w.Phrase("A person, with the keys %s.", s.keysOf(seat))
	default:
		rival := bots.Level(who)
		o.value, o.help = career.RivalTitle(w, rival), w.Lookup(rival.Habit())
		if s.stored.HasBeaten(rival) {
			o.value += s.theme.Either(" ✓", "")
		}
	}
	o.ink = s.theme.Players[slices.Index(s.taken(), seat)]
	first, second := s.session.Career().Player(s.seat(sim.Player1)), s.session.Career().Player(s.seat(seat))
	if rivalry := s.stored.Rivalry(first, second); rivalry.Rounds() > 0 {
		o.help += " " + career.DescribeRivalry(w, rivalry)
	} else if cycle(allowed, s.seats[seat], -1) == progress.Person { // the first rival, whom a newcomer finds in boat 2
		o.help += " " + w.Phrase("To seat a friend, press %s.", s.theme.Either("←", "A"))
	}
	return o
}

func (s *setUp) seaOptions() []option {
	w := s.words
	seaName, seaHelp := s.sea.describe(w)
	seed, length := w.Phrase("new each round"), clock(float64(s.seconds))
	if s.seed != 0 {
		seed = fmt.Sprint(s.seed)
	}
	if s.seconds == 0 {
		length = w.Phrase("%s, as usual", clock(s.Rules.RoundSeconds(s.mode)))
	}
	return []option{{
		label: w.Phrase("Sea"), value: seaName, help: seaHelp, changed: s.sea != usualSea,
		step: func(by int) { s.sea = cycle(seaKinds, s.sea, by) },
	}, {
		label: w.Phrase("Seed"), value: seed, step: s.stepSeed, changed: s.seed != 0,
		help: w.Phrase("The same seed gives the same sea. Type a number to keep to one."),
	}, {
		label: w.Phrase("Length"), value: length, changed: s.seconds != 0,
		help: w.Phrase("Only the usual length counts for the best scores and the ladder."),
		step: func(by int) { s.seconds = cycle(lengths, s.seconds, by) },
	}}
}

func (s *setUp) stepSeed(int) {
	if s.seed == 0 {
		s.seed = cmp.Or(s.lastSeed, freshSeed(s.loop.Now()))
	} else {
		s.seed, s.lastSeed = 0, s.seed
	}
}

func (s *setUp) raceOptions() []option {
	w := s.words
	rounds := w.Phrase("one at a time")
	if s.bestOf > 0 {
		rounds = w.Phrase("best of %d", s.bestOf)
	}
	options := []option{{
		label: w.Phrase("Rounds"), value: rounds, changed: s.bestOf != 0,
		help: w.Phrase("Play rematches for as long as you like, or a series with a champion."),
		step: func(by int) { s.bestOf = cycle(bestOfs, s.bestOf, by) },
	}}
	for _, seat := range s.taken() {
		o := option{
			label: w.Phrase("Head start, boat %d", seat.Number()), value: w.Phrase("none"), ink: s.theme.Faint,
			help: w.Phrase("A handicap: points to begin with, for whoever keeps losing."),
			step: func(by int) { s.headStarts[seat] = cycle(headStarts, s.headStarts[seat], by) },
		}
		if points := s.headStarts[seat]; points > 0 {
			o.value, o.ink, o.changed = fmt.Sprintf("+%d", points), s.theme.Good, true
		}
		options = append(options, o)
	}
	return options
}
