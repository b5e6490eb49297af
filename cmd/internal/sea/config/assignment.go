package config

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/castaways/castaways/cmd/internal/tomlfile"
	"github.com/castaways/castaways/sim"
)

// Assignment is a new value for one constant.
type Assignment struct {
	Key   string // as in a rules file
	Value float64
}

// ParseAssignment reads KEY=VALUE, and checks the value against the constant's range.
func ParseAssignment(text string) (Assignment, error) {
	key, digits, found := strings.Cut(text, "=")
	if !found {
		return Assignment{}, errors.New("must be KEY=VALUE, such as boat.capacity=4; 'castaways config' lists the keys")
	}
	key = strings.ToLower(strings.TrimSpace(key))
	if !slices.Contains(Keys(), key) {
		return Assignment{}, fmt.Errorf("%.60q is not a rule; %s", key, tomlfile.Suggest(key, Keys()))
	}
	value, err := strconv.ParseFloat(strings.TrimSpace(digits), 64)
	if err != nil || new(sim.Rules).Set(key, value) != nil {
		return Assignment{}, fmt.Errorf("%s must be %s, not %.40q", key, Constant(key).Allowed(), digits)
	}
	return Assignment{key, value}, nil
}

// Keys lists the constants of every mode.
func Keys() (keys []string) {
	for _, c := range constants() {
		keys = append(keys, c.Key)
	}
	return keys
}

// Constant returns the definition of one of Keys.
func Constant(key string) sim.Constant {
	all := constants()
	return all[slices.IndexFunc(all, func(c sim.Constant) bool { return c.Key == key })]
}

// constants is worked out once, as every start of a program asks for it for each flag of each command.
var constants = sync.OnceValue(func() []sim.Constant { //nolint:gochecknoglobals // a constant that is computed
	return new(sim.Rules).Constants()
})
