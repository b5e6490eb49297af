package notes

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strings"
	"unicode/utf8"

	"github.com/castaways/castaways/render/grid"
)

// Limits on one turn's debug.
const (
	maxTextChars  = 1000
	maxMarks      = 100
	maxLabelChars = 40
	maxCoordinate = 1e6
)

// Debug is what a player says of its own move.
type Debug struct {
	Text  string `json:"text,omitempty"`
	Marks []Mark `json:"marks,omitempty"`
}

// Mark is a point on the map, or a line if it has To. Either may have a label.
type Mark struct {
	At    Point  `json:"at"`
	To    Point  `json:"to,omitempty"`
	Label string `json:"label,omitempty"`
	Color string `json:"color,omitempty"`
}

// Point is [x, y], as in the game's views.
type Point []float64

func (p Point) valid() bool {
	return len(p) == 2 && math.Abs(p[0]) <= maxCoordinate && math.Abs(p[1]) <= maxCoordinate
}

var colors = map[string]grid.Color{
	"": 0xffff5f, "yellow": 0xffff5f, "red": 0xff5f5f, "green": 0x5fff87, "blue": 0x87afff,
	"cyan": 0x5fffff, "magenta": 0xff87ff, "orange": 0xffaf5f, "white": 0xffffff,
}

// Ink is the colour that the mark names.
func (m Mark) Ink() grid.Color { return colors[strings.ToLower(m.Color)] }

// ParseDebug reads the "debug" of an answer, which may be absent. The problem is
// only ever worth a warning: what is malformed is ignored, and what is too long is cut.
func ParseDebug(text json.RawMessage) (debug Debug, problem error) {
	if len(text) == 0 {
		return Debug{}, nil
	}
	if err := debug.decode(text); err != nil {
		return Debug{}, fmt.Errorf("its \"debug\" was ignored: %w", err)
	}
	if debug.cut() {
		return debug, fmt.Errorf("its \"debug\" was cut to %d characters of text, %d marks and %d characters a label",
			maxTextChars, maxMarks, maxLabelChars)
	}
	return debug, nil
}

func (d *Debug) decode(text json.RawMessage) error {
	if json.Unmarshal(text, &d.Text) == nil {
		return nil
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(d); err != nil {
		const shape = `it must be text, or like {"text":"why","marks":[{"at":[1,2],"to":[3,4],"label":"here"}]}`
		wrong, isWrongType := errors.AsType[*json.UnmarshalTypeError](err)
		switch {
		case !isWrongType:
			return fmt.Errorf("%.80s; %s", strings.TrimPrefix(err.Error(), "json: "), shape)
		case wrong.Field == "":
			return errors.New(shape)
		}
		return fmt.Errorf("%q cannot be a JSON %.40s; %s", wrong.Field, wrong.Value, shape)
	}
	for i, mark := range d.Marks {
		if !mark.At.valid() || mark.To != nil && !mark.To.valid() {
			return fmt.Errorf(`in mark %d, "at" and any "to" must be [x,y], within %.0f of 0`, i+1, maxCoordinate)
		}
		if _, known := colors[strings.ToLower(mark.Color)]; !known {
			return fmt.Errorf(`in mark %d, "color" is %.20q, not %s`, i+1, mark.Color,
				"yellow, red, green, blue, cyan, magenta, orange or white")
		}
	}
	return nil
}

// cut keeps to the limits, and reports whether that took anything away.
func (d *Debug) cut() (lost bool) {
	shorten := func(text *string, limit int) {
		if utf8.RuneCountInString(*text) > limit {
			*text, lost = fmt.Sprintf("%.*s", limit, *text), true
		}
	}
	if len(d.Marks) > maxMarks {
		d.Marks, lost = d.Marks[:maxMarks], true
	}
	shorten(&d.Text, maxTextChars)
	for i := range d.Marks {
		shorten(&d.Marks[i].Label, maxLabelChars)
	}
	return lost
}
