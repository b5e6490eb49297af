package cli

import (
	"errors"
	"fmt"
	"net"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
)

// flag is a flag value that knows what it allows, and says so both in the
// help and when it refuses.
type flag[T any] struct {
	target  *T
	kind    string // stands for the value in the help
	allowed string
	parse   func(string) (value T, ok bool)
}

func (f flag[T]) String() string { return fmt.Sprint(*f.target) }
func (f flag[T]) Type() string   { return f.kind }

func (f flag[T]) Set(text string) error {
	value, ok := f.parse(strings.TrimSpace(text))
	if !ok {
		if _, pointed := f.parse(strings.Replace(strings.TrimSpace(text), ",", ".", 1)); pointed {
			return fmt.Errorf("must be %s, written with a point instead of a comma", f.allowed)
		}
		return fmt.Errorf("must be %s", f.allowed)
	}
	*f.target = value
	return nil
}

func (f flag[T]) addTo(command *cobra.Command, name, usage string) {
	command.Flags().Var(f, name, usage+": "+f.allowed)
}

// IntFlag adds a flag for a whole number. Here and in the other flags, the
// default is what target holds.
func IntFlag(command *cobra.Command, target *int, name string, low, high int, usage string) {
	allowed := fmt.Sprintf("a whole number from %d to %d", low, high)
	flag[int]{target, "N", allowed, func(text string) (int, bool) {
		n, err := strconv.Atoi(text)
		return n, err == nil && low <= n && n <= high
	}}.addTo(command, name, usage)
}

// FloatFlag adds a flag for a real number.
func FloatFlag(command *cobra.Command, target *float64, name string, low, high float64, usage string) {
	allowed := fmt.Sprintf("a number from %g to %g", low, high)
	flag[float64]{target, "X", allowed, func(text string) (float64, bool) {
		x, err := strconv.ParseFloat(text, 64)
		return x, err == nil && low <= x && x <= high
	}}.addTo(command, name, usage)
}

// DurationFlag adds a flag for a length of time.
func DurationFlag(command *cobra.Command, target *time.Duration, name string, low, high time.Duration, usage string) {
	allowed := fmt.Sprintf("a time with its unit, from %s to %s", shortTime(low), shortTime(high))
	flag[time.Duration]{target, "TIME", allowed, func(text string) (time.Duration, bool) {
		d, err := time.ParseDuration(text)
		return d, err == nil && low <= d && d <= high
	}}.addTo(command, name, usage)
	if *target != 0 { // the help leaves out a default of zero
		command.Flags().Lookup(name).DefValue = shortTime(*target)
	}
}

// shortTime writes a time as people type it: 1h, not 1h0m0s.
func shortTime(d time.Duration) string {
	return strings.NewReplacer("h0m0s", "h", "m0s", "m").Replace(d.String())
}

// ChoiceFlag adds a flag for one of a few words, in any letter case.
func ChoiceFlag[T ~string](command *cobra.Command, target *T, name string, choices []T, usage string) {
	words := make([]string, len(choices))
	for i, choice := range choices {
		words[i] = string(choice)
	}
	flag[T]{target, "WORD", "one of " + strings.Join(words, ", "), func(text string) (T, bool) {
		choice := T(strings.ToLower(text))
		return choice, slices.Contains(choices, choice)
	}}.addTo(command, name, usage)
	// This fails only for a flag that does not exist.
	_ = command.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp))
}

// Format is a value of --format.
type Format string

// The output formats.
const (
	Text Format = "text"
	JSON Format = "json"
	CSV  Format = "csv"
)

// FormatFlag adds --format.
func FormatFlag(command *cobra.Command, target *Format, choices ...Format) {
	ChoiceFlag(command, target, "format", choices, "output format")
}

// MaxSeed is the largest whole number that every JSON reader keeps exactly.
const MaxSeed = 1<<53 - 1

// ClockSeed returns a fresh seed that is short enough to read out to a friend.
func ClockSeed() uint64 {
	return uint64(time.Now().UnixMicro() % 1e9)
}

// SeedFlag adds --seed, whose default comes from the clock.
func SeedFlag(command *cobra.Command, target *uint64) {
	*target = ClockSeed()
	allowed := fmt.Sprintf("a whole number from 0 to %d", uint64(MaxSeed))
	flag[uint64]{target, "N", allowed, func(text string) (uint64, bool) {
		n, err := strconv.ParseUint(text, 10, 64)
		return n, err == nil && n <= MaxSeed
	}}.addTo(command, "seed", "seed of every random draw")
	command.Flags().Lookup("seed").DefValue = "from the clock"
}

// addressForm says what ParseAddress accepts.
const addressForm = "HOST:PORT or either alone, with a port from 0 to 65535"

// AddressFlag adds a flag for a network address, such as --listen. A part that is left out is the default's.
func AddressFlag(command *cobra.Command, target *string, name, usage string) {
	usual := *target
	flag[string]{target, "ADDRESS", addressForm, func(text string) (string, bool) {
		address, err := ParseAddress(text, usual)
		return address, err == nil
	}}.addTo(command, name, usage)
}

// ParseAddress reads HOST:PORT, HOST or PORT, and takes the part that is left out from usual.
func ParseAddress(text, usual string) (string, error) {
	text = strings.TrimSpace(text)
	host, port, err := net.SplitHostPort(usual)
	switch {
	case strings.Trim(text, "0123456789") == "":
		port = text
	case net.ParseIP(text) != nil, !strings.Contains(text, ":"):
		host = text
	default:
		host, port, err = net.SplitHostPort(text)
	}
	if _, badPort := strconv.ParseUint(port, 10, 16); err != nil || badPort != nil {
		return "", errors.New("must be " + addressForm)
	}
	return net.JoinHostPort(host, port), nil
}
