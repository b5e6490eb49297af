package menu

import (
	"slices"
	"time"

	"github.com/castaways/castaways/cmd/castaways/internal/career"
	"github.com/castaways/castaways/cmd/castaways/internal/match"
	"github.com/castaways/castaways/cmd/castaways/internal/profile/progress"
	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/lang"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/bots"
)

// occupants lists who can have a seat. Easy, normal and hard are for programs and flags, so
// one is offered only where an earlier release has left it in the seat.
func occupants(seated string) []string {
	all := []string{progress.Person}
	for _, level := range slices.Concat(bots.Ladder(), bots.Levels()) {
		if slices.Contains(bots.Ladder(), level) || string(level) == seated {
			all = append(all, string(level))
		}
	}
	return append(all, progress.Nobody)
}

// The values on offer.
var (
	lengths    = []int{0, 30, 60, 90, 120, 180, 300, 600} // seconds
	bestOfs    = []int{0, 3, 5, 7, 9}
	headStarts = []int{0, 100, 200, 300, 500, 750, 1000, 1500} // points
)

// seaKind is a change to the rules that gives a sea its character.
type seaKind string

const (
	usualSea   seaKind = "usual"
	openSea    seaKind = "open"
	rockySea   seaKind = "rocky"
	crowdedSea seaKind = "crowded"
	swiftSea   seaKind = "swift"
)

var seaKinds = []seaKind{usualSea, openSea, rockySea, crowdedSea, swiftSea}

func (k seaKind) rules(rules sim.Rules) sim.Rules {
	switch k {
	case openSea:
		rules.Sea.Reefs = 0
	case rockySea:
		rules.Sea.Reefs, rules.Sea.MinReefRadius, rules.Sea.MaxReefRadius = 12, 2, 3
	case crowdedSea:
		rules.Passengers.Initial, rules.Passengers.Maximum, rules.Passengers.ArrivalsPerSecond = 140, 200, 2
	case swiftSea:
		rules.Passengers.MeanSpeed = 7
	}
	return rules
}

func (k seaKind) describe(w *lang.Words) (name, help string) {
	switch k {
	case openSea:
		return w.Phrase("open water"), w.Phrase("No reefs: nothing to mind but each other.")
	case rockySea:
		return w.Phrase("rocky"), w.Phrase("Twelve reefs, and narrow channels.")
	case crowdedSea:
		return w.Phrase("crowded"), w.Phrase("Swimmers everywhere. Boats fill in no time.")
	case swiftSea:
		return w.Phrase("swift"), w.Phrase("The swimmers drift fast. Aim ahead of them.")
	}
	return w.Phrase("usual"),
		w.Phrase("The usual sea. The others do not count for the best scores or the ladder.")
}

// terms are what the set-up screen is set to.
type terms struct {
	seats      [sim.MaxBoats]string
	headStarts [sim.MaxBoats]int
	mode       sim.Mode
	sea        seaKind
	seed       uint64 // 0 for a new one each round
	seconds    int    // 0 for the mode's usual length
	bestOf     int    // 0 for as many rematches as people like
}

// termsOf returns the last set-up. For whatever is missing or unknown it takes the default.
func termsOf(stored progress.Progress) terms {
	last := stored.Last
	t := terms{
		seats:   [sim.MaxBoats]string(progress.DuelSeats(career.NextRival(&stored))),
		mode:    among(ui.Modes(), last.Mode),
		sea:     among(seaKinds, seaKind(last.Sea)),
		seed:    min(last.Seed, cli.MaxSeed),
		seconds: among(lengths, last.Seconds),
		bestOf:  among(bestOfs, last.BestOf),
	}
	for seat := range t.seats {
		if seat < len(last.Seats) {
			t.seats[seat] = among(occupants(last.Seats[seat]), last.Seats[seat])
		}
		if seat < len(last.HeadStarts) {
			t.headStarts[seat] = among(headStarts, last.HeadStarts[seat])
		}
	}
	if t.seats[0] == progress.Nobody {
		t.seats[0] = progress.Person
	}
	return t
}

// among returns a value if it is one of some, and else the first of those.
func among[T comparable](values []T, value T) T { return values[max(slices.Index(values, value), 0)] }

func (t terms) store(last *progress.Remembered) {
	last.Seats, last.HeadStarts = t.seats[:], t.headStarts[:]
	last.Mode, last.Sea, last.Seed, last.Seconds, last.BestOf = t.mode, string(t.sea), t.seed, t.seconds, t.bestOf
}

// taken returns the seats that somebody is in.
func (t terms) taken() (seats []sim.Player) {
	for seat, who := range t.seats {
		if who != progress.Nobody {
			seats = append(seats, sim.Player(seat))
		}
	}
	return seats
}

// isRace reports whether there is somebody to beat, without which a series or a handicap means nothing.
func (t terms) isRace() bool { return !t.mode.Traits().OneSide && len(t.taken()) > 1 }

// setup returns the sea, without its boats.
func (t terms) setup(rules sim.Rules, now time.Time) sim.Setup {
	setup := sim.Setup{Rules: t.sea.rules(rules), Seed: t.seed, Mode: t.mode}
	if t.seed == 0 {
		setup.Seed = freshSeed(now)
	}
	if t.seconds != 0 {
		_ = setup.Rules.Set(t.mode.DurationKey(), float64(t.seconds)) // every length on offer is in range
	}
	return setup
}

func (t terms) plan(rules sim.Rules, now time.Time) match.Plan {
	plan := match.Plan{Setup: t.setup(rules, now), SameSea: t.seed != 0, ShowsSeed: t.seed != 0}
	for boat, seat := range t.taken() {
		plan.Seats = append(plan.Seats, t.seat(seat))
		if t.isRace() {
			plan.Setup.HeadStarts[boat], plan.BestOf = t.headStarts[seat], t.bestOf
		}
	}
	plan.Setup.Boats = len(plan.Seats)
	return plan
}

func (t terms) seat(seat sim.Player) match.Seat {
	if t.seats[seat] == progress.Person {
		return match.Seat{Keys: seat}
	}
	return match.Seat{Rival: bots.Level(t.seats[seat])}
}
