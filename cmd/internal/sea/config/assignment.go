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
	if !slices.Contains(ruleKeys(), key) {
		return Assignment{}, fmt.Errorf("%.60q is not a rule; %s", key, tomlfile.Suggest(key, ruleKeys()))
	}
	value, err := strconv.ParseFloat(strings.TrimSpace(digits), 64)
	if err != nil || new(sim.Rules).Set(key, value) != nil {
		return Assignment{}, fmt.Errorf("%s must be %s, not %.40q", key, constant(key).Allowed(), digits)
	}
	return Assignment{key, value}, nil
}

// ruleKeys lists the constants of every mode.
func ruleKeys() (keys []string) {
	for _, c := range constants() {
		keys = append(keys, c.Key)
	}
	return keys
}

// constant returns the definition of one of ruleKeys.
func constant(key string) sim.Constant {
	all := constants()
	return all[slices.IndexFunc(all, func(c sim.Constant) bool { return c.Key == key })]
}

// constants is worked out once, as every start of a program asks for it for each flag of each command.
var constants = sync.OnceValue(func() []sim.Constant {
	return new(sim.Rules).Constants()
})

// assignments is the value of --set.
type assignments []Assignment

func (a *assignments) String() string { return "" }
func (a *assignments) Type() string   { return "KEY=VALUE" }

func (a *assignments) Set(text string) error {
	assignment, err := ParseAssignment(text)
	if err == nil {
		*a = append(*a, assignment)
	}
	return err
}

// GetSlice returns each assignment as it can be given again.
func (a *assignments) GetSlice() (texts []string) {
	for _, given := range *a {
		texts = append(texts, fmt.Sprint(given.Key, "=", given.Value))
	}
	return texts
}

func (a *assignments) has(key string) bool {
	return slices.ContainsFunc(*a, func(given Assignment) bool { return given.Key == key })
}
