// Package seaflags turns a command line and a rules file into the rules of a
// sea. Flags win over the file, and the file over the defaults. Every default,
// range and unit comes from sim.Rules.
package seaflags

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/sim"
)

// The constants that get special treatment.
const (
	initialKey  = "passengers.initial"
	maximumKey  = "passengers.maximum"
	shipKey     = "sea.ship_radius"
	durationKey = "rescue.duration"
)

// Flags are the sea flags of one command.
type Flags struct {
	command    *cobra.Command
	seed       uint64
	configPath string
	personal   bool // without --config, the user's own rules file is read
	noShip     bool
	overrides  []override
}

// override is a flag that sets one constant.
type override struct {
	flag, key string
	value     func() float64
}

// ForConfig adds only --config, which stands in for the user's own rules file.
func ForConfig(command *cobra.Command) *Flags {
	f := &Flags{command: command, personal: true}
	command.Flags().StringVar(&f.configPath, "config", "", "rules `FILE` to read instead of your own")
	return f
}

// ForPlay adds the flags of a round on a screen, which also obeys the user's
// own rules file.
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
	command.Flags().StringVar(&f.configPath, "config", "", "rules `FILE`, as printed by 'castaways config'; flags win over it")
	f.addCommon()
	f.addNumber("width", "sea.width")
	f.addNumber("height", "sea.height")
	command.Flags().BoolVar(&f.noShip, "no-ship", false, "leave out the Asimov; only without boats")
	return f
}

// AddDuration adds --duration, the length of a round.
func (f *Flags) AddDuration() {
	c := constant(durationKey)
	seconds := func(s float64) time.Duration { return time.Duration(s * float64(time.Second)) }
	duration := seconds(c.Default)
	cli.DurationFlag(f.command, &duration, "duration", seconds(c.Min), seconds(c.Max), lowerFirst(c.Doc))
	f.overrides = append(f.overrides, override{"duration", c.Key, func() float64 { return duration.Seconds() }})
}

func (f *Flags) addCommon() {
	cli.SeedFlag(f.command, &f.seed)
	f.addNumber("rate", "passengers.rate")
	f.addNumber("speed", "passengers.speed")
	f.addNumber("passengers", initialKey)
	f.addNumber("max-passengers", maximumKey)
	f.addNumber("reefs", "sea.reefs")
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

// constant returns the definition of a key that is known to exist.
func constant(key string) sim.Constant {
	constants := new(sim.Rules).Constants()
	return constants[slices.IndexFunc(constants, func(c sim.Constant) bool { return c.Key == key })]
}

func lowerFirst(sentence string) string { return strings.ToLower(sentence[:1]) + sentence[1:] }
