package site

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/league"
	"github.com/castaways/castaways/cmd/internal/film"
)

// veil is what stands between a league and its site. A student's program can write its author's name
// in ways that no search would find, so where names are private, all that programs wrote is too.
type veil struct {
	isClass bool              // if not, it changes nothing
	names   map[string]string // as published, by the league's
	hushed  bool              // no words of a program are published
	ids     *regexp.Regexp    // nil if there are none
}

func newVeil(rows []league.Row, showNames bool) veil {
	v := veil{names: map[string]string{}}
	var ids []string
	taken := map[string]int{}
	for _, row := range rows {
		if row.Pseudonym == "" {
			taken[row.Name]++
		}
	}
	for _, row := range rows {
		name := row.PlainName()
		if row.Pseudonym != "" && (!showNames || strings.EqualFold(name, row.ID)) {
			name, v.hushed = row.Pseudonym, !showNames
		}
		if row.Pseudonym != "" {
			v.isClass = true
			if taken[name]++; taken[name] > 1 {
				name = fmt.Sprintf("%s #%d", name, taken[name])
			}
		}
		v.names[row.Name] = name
		for _, id := range append([]string{row.ID}, row.Members...) {
			if id != "" {
				ids = append(ids, regexp.QuoteMeta(id))
			}
		}
	}
	if len(ids) > 0 {
		slices.SortFunc(ids, func(a, b string) int { return len(b) - len(a) })
		v.ids, _ = regexp.Compile("(?i)" + strings.Join(ids, "|"))
		v.hushed = v.hushed || v.ids == nil
	}
	return v
}

// words returns what may be published of a program's own.
func (v veil) words(text string) string {
	switch {
	case v.hushed:
		return ""
	case v.ids != nil:
		return v.ids.ReplaceAllString(text, "…")
	}
	return text
}

// moment is how the referee begins a reason.
var moment = regexp.MustCompile(`^(at the start|on turn \d+)`)

func (v veil) reason(text string) string {
	when := moment.FindString(text)
	return cmp.Or(when+v.words(text[len(when):]), "before the match")
}

const maxUnpackedReplay = 256 << 20

// copyOf returns a temporary copy of a replay, from which nothing private can be drawn.
func (v veil) copyOf(replay string, seats []string) (path string, _ error) {
	if _, err := film.ReadHeader(replay); err != nil {
		return "", err
	}
	file, err := os.CreateTemp("", "castaways-site-")
	if err != nil {
		return "", err
	}
	rewrite := func(in io.Reader) (struct{}, error) { return struct{}{}, v.rewrite(file, in, seats) }
	_, err = film.ReadFile(replay, rewrite)
	if err = errors.Join(err, file.Close()); err != nil {
		return "", errors.Join(err, os.Remove(file.Name()))
	}
	return file.Name(), nil
}

// rewrite renames the players of a replay by seat, and veils their words.
func (v veil) rewrite(out io.Writer, in io.Reader, seats []string) error {
	unpacked, err := gzip.NewReader(in)
	if err != nil {
		return err
	}
	lines := bufio.NewReader(io.LimitReader(unpacked, maxUnpackedReplay))
	line, _ := lines.ReadBytes('\n') // the header has been read before
	var header struct {
		Format string `json:"format"`
		film.Header
	}
	if err := json.Unmarshal(line, &header); err != nil {
		return err
	}
	packed, _ := gzip.NewWriterLevel(out, gzip.BestSpeed) // the level is sound
	header.Players = seats
	err = json.NewEncoder(packed).Encode(header)
	for err == nil {
		if line, err = lines.ReadBytes('\n'); err == nil {
			_, err = packed.Write(v.frame(line))
		}
	}
	if !errors.Is(err, io.EOF) {
		return err
	}
	return packed.Close()
}

// spoken finds, in a frame of any game, each text that comes from a program.
var spoken = regexp.MustCompile(`(?i)"(reason|doing|stderr|debug|text|label)":("(?:[^"\\]|\\.)*")`)

func (v veil) frame(line []byte) []byte {
	return spoken.ReplaceAllFunc(line, func(field []byte) []byte {
		key, value, _ := bytes.Cut(field, []byte(":"))
		var text string
		_ = json.Unmarshal(value, &text) // a damaged text is left empty
		if string(key) == `"reason"` {
			text = v.reason(text)
		} else {
			text = v.words(text)
		}
		value, _ = json.Marshal(text)
		return slices.Concat(key, []byte(":"), value)
	})
}
