package config

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/sea/chart"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/bots"
)

// Flags are the sea flags of one command.
type Flags struct {
	command     *cobra.Command
	seed        uint64
	configPath  string
	personal    bool // without --config, the user's own rules file is read
	noShip      bool
	mode        sim.Mode
	chart       string
	overrides   []override
	assignments assignments
}

// override is a flag that sets one constant.
type override struct {
	flag  string
	key   string // empty for the length of the round, whose key depends on the mode
	value func() float64
}

// ForConfig adds only --config, which stands in for the user's own rules file.
func ForConfig(command *cobra.Command) *Flags {
	f := &Flags{command: command, personal: true}
	command.Flags().StringVar(&f.configPath, "config", "", "rules `FILE` to read instead of your own")
	return f
}

// ForPlay adds the flags of a round on a screen, which also obeys the user's
// own rules file, unless it is a chart's.
func ForPlay(command *cobra.Command) *Flags {
	f := ForConfig(command)
	f.addCommon()
	f.AddDuration()
	return f
}

// ForHeadless adds the flags of a command that must print the same on every
// machine, and so reads no file unless it is named.
func ForHeadless(command *cobra.Command) *Flags {
	f := &Flags{command: command}
	command.Flags().StringVar(&f.configPath, "config", "",
		"rules `FILE`, as printed by 'castaways config'; flags win over it")
	f.addCommon()
	f.addNumber("width", "sea.width")
	f.addNumber("height", "sea.height")
	command.Flags().BoolVar(&f.noShip, "no-ship", false, "leave out the Asimov; only without boats")
	return f
}

// ForMode adds only --mode and --chart.
func ForMode(command *cobra.Command) *Flags {
	f := &Flags{command: command}
	f.addMode()
	return f
}

// AddDuration adds --duration, the length of a round.
func (f *Flags) AddDuration() {
	c := constant(sim.Calm.DurationKey())
	seconds := func(s float64) time.Duration { return time.Duration(s * float64(time.Second)) }
	duration := seconds(c.Default)
	cli.DurationFlag(f.command, &duration, "duration", seconds(c.Min), seconds(c.Max), "length of a round")
	f.command.Flag("duration").DefValue += " in calm, or the mode's or the chart's own"
	f.overrides = append(f.overrides, override{flag: "duration", value: func() float64 { return duration.Seconds() }})
}

// AddSet adds --set to a command that lacks the other sea flags.
func (f *Flags) AddSet() {
	f.command.Flags().Var(&f.assignments, "set", "change a constant that 'castaways config' lists; may be repeated")
	keys := ruleKeys()
	for i := range keys {
		keys[i] += "="
	}
	f.complete("set", keys, cobra.ShellCompDirectiveNoFileComp|cobra.ShellCompDirectiveNoSpace)
}

func (f *Flags) addCommon() {
	cli.SeedFlag(f.command, &f.seed)
	f.addMode()
	f.AddSet()
	f.addNumber("rate", "passengers.rate")
	f.addNumber("speed", "passengers.speed")
	f.addNumber("passengers", InitialKey)
	f.addNumber("max-passengers", MaximumKey)
	f.addNumber("reefs", "sea.reefs")
}

func (f *Flags) addMode() {
	cli.ChoiceFlag(f.command, &f.mode, "mode", sim.Modes(), "kind of round")
	f.command.Flag("mode").DefValue = "calm, or the chart's own"
	f.command.Flags().StringVar(&f.chart, "chart", "",
		"play a chart, with its own seed and rules: a `NAME|FILE`; 'castaways charts' lists the names")
	f.complete("chart", chart.Names(), cobra.ShellCompDirectiveDefault)
}

func (f *Flags) complete(flag string, words []string, directive cobra.ShellCompDirective) {
	// This fails only for a flag that does not exist.
	_ = f.command.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(words, directive))
}

func (f *Flags) addNumber(flag, key string) {
	c := constant(key)
	usage := fmt.Sprintf("%s (%s)", lowerFirst(c.Doc), c.Unit)
	if c.Whole {
		n := int(c.Default)
		cli.IntFlag(f.command, &n, flag, int(c.Min), int(c.Max), usage)
		f.overrides = append(f.overrides, override{flag, key, func() float64 { return float64(n) }})
		return
	}
	x := c.Default
	cli.FloatFlag(f.command, &x, flag, c.Min, c.Max, usage)
	f.overrides = append(f.overrides, override{flag, key, func() float64 { return x }})
}

func lowerFirst(sentence string) string { return strings.ToLower(sentence[:1]) + sentence[1:] }

// Load reads the rules file and the chart, and applies the flags. Its errors exit with 2.
func (f *Flags) Load() (Settings, error) {
	s, err := f.Draft()
	if err != nil {
		return s, err
	}
	return s.With("")
}

// Draft is Load before the settings are checked against each other, which their With does.
func (f *Flags) Draft() (s Settings, err error) {
	given := f.command.Flags().Changed
	s = Defaults()
	switch {
	case given("chart") && f.chart == "":
		err = cli.Usagef("--chart needs a name or a file; 'castaways charts' lists the names")
	case given("config"):
		err = s.ApplyFile(f.configPath)
	case f.personal && f.chart == "":
		err = s.applyUsersFile()
	}
	if err != nil {
		return s, err
	}
	if err := s.Choose(f.mode, f.chart); err != nil {
		return s, err
	}
	if s.Chart != nil && s.Chart.Flaw != nil {
		f.command.PrintErrln("warning:", s.Chart.Flaw)
	}
	if s.Chart == nil || given("seed") {
		s.Seed = f.seed
	}
	return s, f.applyFlags(&s)
}

func (f *Flags) applyFlags(s *Settings) error {
	for _, o := range f.overrides {
		key := cmp.Or(o.key, s.Mode.DurationKey())
		if !f.command.Flags().Changed(o.flag) {
			s.offer(o.flag, key)
		} else if f.assignments.has(key) {
			return cli.Usagef("--%s and --set both change %s; give only one", o.flag, key)
		} else if err := s.setByFlag(o.flag, key, o.value()); err != nil {
			return err
		}
	}
	if err := s.Assign("set", f.assignments...); err != nil || !f.noShip {
		return err
	}
	return s.setByFlag("no-ship", shipKey, 0)
}

// EveryFlag adds --every, and returns a function that gives its value once the
// command runs: whole ticks, and at least one.
func EveryFlag(command *cobra.Command) func() sim.Tick {
	every := time.Second
	cli.DurationFlag(command, &every, "every", 0, 24*time.Hour,
		"game time between frames, rounded to ticks of 1/60 s, at least one")
	return func() sim.Tick { return max(sim.Ticks(every.Seconds()), 1) }
}

// None is the word for an empty seat.
const None bots.Level = "none"

// Seat is one of --p1 to --p4 that is not empty.
type Seat struct {
	Flag  sim.Player // which of them
	Level bots.Level // a rival, or one of the command's extra words
}

// Seats adds --p1 to --p4, which take a rival, none, or an extra word such as
// "human". Those without a default are empty. It returns a function that lists
// the seats that are taken, in the order of their boats, once the command runs.
func Seats(command *cobra.Command, extraWords []bots.Level, defaults ...bots.Level) func() []Seat {
	levels := [sim.MaxBoats]bots.Level{None, None, None, None}
	copy(levels[:], defaults)
	choices := slices.Concat(extraWords, bots.Levels(), bots.Ladder(), []bots.Level{None})
	for player := range sim.Player(sim.MaxBoats) {
		name := fmt.Sprint("p", player.Number())
		cli.ChoiceFlag(command, &levels[player], name, choices, "")
		command.Flag(name).Usage = fmt.Sprintf("who rows boat %d, as for --p1", player.Number())
	}
	command.Flag("p1").Usage = "who rows boat 1: one of "
	for _, word := range slices.Concat(extraWords, bots.Levels()) {
		command.Flag("p1").Usage += string(word) + ", "
	}
	command.Flag("p1").Usage += fmt.Sprintf("rival1 to rival%d, none", len(bots.Ladder()))

	return func() (taken []Seat) {
		for player, level := range levels {
			if level != None {
				taken = append(taken, Seat{sim.Player(player), level})
			}
		}
		return taken
	}
}
