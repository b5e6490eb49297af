package menu

import (
	"slices"
	"time"

	"github.com/castaways/castaways/cmd/castaways/internal/career"
	"github.com/castaways/castaways/cmd/castaways/internal/match"
	"github.com/castaways/castaways/cmd/castaways/internal/profile/progress"
	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/lang"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/bots"
)

func occupants() []string {
	all := []string{progress.Person}
	for _, level := range slices.Concat(bots.Ladder(), bots.Levels()) {
		all = append(all, string(level))
	}
	return append(all, progress.Nobody)
}

func lengths() []int    { return []int{0, 30, 60, 90, 120, 180, 300, 600} } // seconds
func bestOfs() []int    { return []int{0, 3, 5, 7, 9} }
func headStarts() []int { return []int{0, 100, 200, 300, 500, 750, 1000, 1500} } // points

// seaKind is a change to the rules that gives a sea its character.
type seaKind string

const (
	usualSea   seaKind = "usual"
	openSea    seaKind = "open"
	rockySea   seaKind = "rocky"
	crowdedSea seaKind = "crowded"
	swiftSea   seaKind = "swift"
)

func seaKinds() []seaKind { return []seaKind{usualSea, openSea, rockySea, crowdedSea, swiftSea} }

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
		w.Phrase("The sea of your rules. Scores are ranked on the standard sea, at the usual length.")
}

// choices are those of the set-up screen.
type choices struct {
	seats      [sim.MaxBoats]string
	headStarts [sim.MaxBoats]int
	mode       sim.Mode
	sea        seaKind
	seed       uint64 // 0 for a new one each round
	seconds    int    // 0 for the mode's usual length
	bestOf     int    // 0 for as many rematches as people like
}

// choicesOf returns the last set-up. For whatever is missing or unknown it takes the default.
func choicesOf(stored progress.Progress) choices {
	last := stored.Last
	c := choices{
		seats:   [sim.MaxBoats]string(progress.DuelSeats(career.NextRival(&stored))),
		mode:    among(menuModes(), last.Mode),
		sea:     among(seaKinds(), seaKind(last.Sea)),
		seed:    min(last.Seed, cli.MaxSeed),
		seconds: among(lengths(), last.Seconds),
		bestOf:  among(bestOfs(), last.BestOf),
	}
	for seat := range c.seats {
		if seat < len(last.Seats) {
			c.seats[seat] = among(occupants(), last.Seats[seat])
		}
		if seat < len(last.HeadStarts) {
			c.headStarts[seat] = among(headStarts(), last.HeadStarts[seat])
		}
	}
	if c.seats[0] == progress.Nobody {
		c.seats[0] = progress.Person
	}
	return c
}

// among returns a value if it is one of some, and else the first of those.
func among[T comparable](values []T, value T) T { return values[max(slices.Index(values, value), 0)] }

func (c choices) store(last *progress.Remembered) {
	last.Seats, last.HeadStarts = c.seats[:], c.headStarts[:]
	last.Mode, last.Sea, last.Seed, last.Seconds, last.BestOf = c.mode, string(c.sea), c.seed, c.seconds, c.bestOf
}

// taken returns the seats that somebody is in.
func (c choices) taken() (seats []sim.Player) {
	for seat, who := range c.seats {
		if who != progress.Nobody {
			seats = append(seats, sim.Player(seat))
		}
	}
	return seats
}

// isRace reports whether there is somebody to beat, without which a series or a handicap means nothing.
func (c choices) isRace() bool { return !c.mode.Traits().OneSide && len(c.taken()) > 1 }

// setup returns the sea, without its boats.
func (c choices) setup(rules sim.Rules, now time.Time) sim.Setup {
	setup := sim.Setup{Rules: c.sea.rules(rules), Seed: c.seed, Mode: c.mode}
	if c.seed == 0 {
		setup.Seed = freshSeed(now)
	}
	if c.seconds != 0 {
		_ = setup.Rules.Set(c.mode.DurationKey(), float64(c.seconds)) // every length on offer is in range
	}
	return setup
}

func (c choices) match(rules sim.Rules, now time.Time) match.Plan {
	plan := match.Plan{Setup: c.setup(rules, now), SameSea: c.seed != 0}
	for boat, seat := range c.taken() {
		plan.Seats = append(plan.Seats, c.seat(seat))
		if c.isRace() {
			plan.Setup.HeadStarts[boat], plan.BestOf = c.headStarts[seat], c.bestOf
		}
	}
	plan.Setup.Boats = len(plan.Seats)
	return plan
}

func (c choices) seat(seat sim.Player) match.Seat {
	if c.seats[seat] == progress.Person {
		return match.Seat{Keys: seat}
	}
	return match.Seat{Rival: bots.Level(c.seats[seat])}
}
