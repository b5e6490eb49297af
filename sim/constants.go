package sim

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// Constant describes one field of Rules.
type Constant struct {
	Key       string // as in the rules file: "passengers.speed"
	Doc, Unit string
	Value     float64
	Default   float64
	Min, Max  float64
	Whole     bool // only whole numbers are allowed

	section, field int // its place in Rules
}

// constantTable is what the tags of Rules say. Reading them takes longer than starting a sea does.
var constantTable = readTags()

func readTags() (constants []Constant) {
	for section := range reflect.TypeFor[Rules]().Fields() {
		for field := range section.Type.Fields() {
			low, high, _ := strings.Cut(field.Tag.Get("range"), " ")
			constants = append(constants, Constant{
				Key:     section.Tag.Get("toml") + "." + field.Tag.Get("toml"),
				Doc:     field.Tag.Get("doc"),
				Unit:    field.Tag.Get("unit"),
				Default: tagNumber(field.Tag.Get("default")),
				Min:     tagNumber(low),
				Max:     tagNumber(high),
				Whole:   reflect.Zero(field.Type).CanInt(),
				section: section.Index[0], field: field.Index[0],
			})
		}
	}
	return constants
}

// RuleError says which constant is at fault, and what would be allowed.
type RuleError struct {
	Key     string
	Problem string // reads on from the key: "must be ..."
}

func (e *RuleError) Error() string { return e.Key + " " + e.Problem }

func ruleErrorf(key, format string, args ...any) error {
	return &RuleError{key, fmt.Sprintf(format, args...)}
}

// DefaultRules returns the rules of the standard game.
func DefaultRules() Rules {
	var r Rules
	for _, c := range constantTable {
		r.store(c, c.Default)
	}
	return r
}

// Constants lists all the rules, in the order of their definition.
func (r *Rules) Constants() []Constant {
	constants := slices.Clone(constantTable)
	for i, c := range constants {
		constants[i].Value = r.field(c).Convert(reflect.TypeFor[float64]()).Float()
	}
	return constants
}

// ConstantsOf returns those of the Constants that a mode reads.
func (r *Rules) ConstantsOf(mode Mode) []Constant {
	return slices.DeleteFunc(r.Constants(), func(c Constant) bool { return !mode.reads(c.Key) })
}

// Set changes the constant with the given key. Its error is a *RuleError.
func (r *Rules) Set(key string, value float64) error {
	i := slices.IndexFunc(constantTable, func(c Constant) bool { return c.Key == key })
	if i < 0 {
		return ruleErrorf(key, "is not a rule of the game")
	}
	if err := constantTable[i].check(value); err != nil {
		return err
	}
	r.store(constantTable[i], value)
	return nil
}

// Validate returns a *RuleError for the first constant that is out of range or
// contradicts another. What depends on the mode or the seed is for Start to judge,
// such as whether everything fits on the sea.
func (r *Rules) Validate() error {
	for _, c := range r.Constants() {
		if err := c.check(c.Value); err != nil {
			return err
		}
	}
	if p := r.Passengers; p.Initial > p.Maximum {
		return ruleErrorf("passengers.initial",
			"must be at most the maximum of %d passengers, not %d", p.Maximum, p.Initial)
	}
	if s := r.Sea; s.MinReefRadius > s.MaxReefRadius {
		return ruleErrorf("sea.min_reef_radius",
			"must be at most the largest radius, %g, not %g", s.MaxReefRadius, s.MinReefRadius)
	}
	return nil
}

// Allowed describes the range in words: "a number from 0 to 100".
func (c Constant) Allowed() string {
	if c.Whole {
		return fmt.Sprintf("a whole number from %.0f to %.0f", c.Min, c.Max)
	}
	return fmt.Sprintf("a number from %g to %g", c.Min, c.Max)
}

func (c Constant) check(value float64) error {
	inRange := c.Min <= value && value <= c.Max // false for NaN
	if !inRange || c.Whole && value != math.Trunc(value) {
		return ruleErrorf(c.Key, "must be %s, not %.10g", c.Allowed(), value)
	}
	return nil
}

func (r *Rules) field(c Constant) reflect.Value {
	return reflect.ValueOf(r).Elem().Field(c.section).Field(c.field)
}

func (r *Rules) store(c Constant, value float64) {
	field := r.field(c)
	field.Set(reflect.ValueOf(value).Convert(field.Type()))
}

// tagNumber turns a mistyped tag into NaN, with which no rules validate.
func tagNumber(text string) float64 {
	number, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return math.NaN()
	}
	return number
}
