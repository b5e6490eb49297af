package referee

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/verdict"
)

// protocolVersion changes only if a player written for it could break. Adding
// a field to a message does not count.
const protocolVersion = 1

// maxQuoted is how many characters of a player's own words go into a reason.
const maxQuoted = 300

type startMessage struct {
	Type     string     `json:"type"`
	Turn     int        `json:"turn"`
	Protocol int        `json:"protocol"`
	Game     string     `json:"game"`
	Seat     int        `json:"seat"`
	Seats    int        `json:"seats"`
	Seed     uint64     `json:"seed"`
	Limits   timeLimits `json:"limits"`
	Briefing any        `json:"briefing"`
}

type timeLimits struct {
	StartMS int64 `json:"start_ms"`
	MoveMS  int64 `json:"move_ms"`
}

type turnMessage[V any] struct {
	Type string `json:"type"`
	Turn int    `json:"turn"`
	View V      `json:"view"`
}

type endMessage struct {
	Type    string          `json:"type"`
	Verdict verdict.Verdict `json:"verdict"`
	Score   int             `json:"score"`
	Points  Points          `json:"points"`
}

// answer is a player's line.
type answer struct {
	Turn  *int            `json:"turn"`
	Move  json.RawMessage `json:"move"`
	Debug json.RawMessage `json:"debug"`
	Error string          `json:"error"` // the player gives up, and says why
}

// decodeAnswer reads the line that should answer the given turn.
func decodeAnswer(line []byte, turn int) (a answer, _ *verdict.Fault) {
	err := json.Unmarshal(line, &a)
	_, wrongType := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case !bytes.HasPrefix(line, []byte("{")):
		return a, verdict.Invalid.Because(
			"it printed %.60q, which is not a JSON object; send all but answers to standard error", line)
	case wrongType:
		return a, verdict.Invalid.Because("in its answer, %s", explain(err))
	case err != nil:
		return a, verdict.Invalid.Because(
			"its answer %.60q is not valid JSON: %v; have a JSON library write it, on one line", line, err)
	case a.Error != "":
		return a, verdict.Invalid.Because("%.*s", maxQuoted, a.Error)
	case a.Turn == nil:
		return a, verdict.Invalid.Because(`its answer lacks "turn":%d`, turn)
	case *a.Turn != turn:
		return a, verdict.Invalid.Because(
			`its answer has "turn":%d instead of %d; answer each message once, with its number`, *a.Turn, turn)
	}
	return a, nil
}

// decodeMove refuses unknown fields, or a misspelt one would silently do nothing.
func decodeMove[M any](text json.RawMessage, move *M) *verdict.Fault {
	if len(text) == 0 || string(text) == "null" {
		return verdict.Invalid.Because(`its answer lacks a "move"`)
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(move); err != nil {
		return verdict.Invalid.Because("in its move %.100s, %.*s", text, maxQuoted, explain(err))
	}
	return nil
}

// explain words a decoding error without the names of Go's types.
func explain(err error) string {
	wrong, ok := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case !ok:
		return strings.TrimPrefix(err.Error(), "json: ")
	case wrong.Field == "":
		return fmt.Sprintf("a JSON %.40s is the wrong kind of value; it must be %s", wrong.Value, inJSON(wrong.Type))
	}
	return fmt.Sprintf("%q cannot be a JSON %.40s; it must be %s", wrong.Field, wrong.Value, inJSON(wrong.Type))
}

// inJSON says what a value of a type looks like to a player.
func inJSON(t reflect.Type) string {
	switch value := reflect.Zero(t); {
	case t.Kind() == reflect.Bool:
		return "true or false"
	case value.CanInt() || value.CanUint():
		return "a whole number"
	case value.CanFloat():
		return "a number"
	case t.Kind() == reflect.Struct || t.Kind() == reflect.Map:
		return "an object"
	case t.Kind() == reflect.Slice || t.Kind() == reflect.Array:
		return "a list"
	}
	return "text in double quotes"
}
