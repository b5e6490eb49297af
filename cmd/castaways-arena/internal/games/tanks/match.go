package tanks

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/game"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/tanks/picture"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/tanks/rules"
	"github.com/castaways/castaways/cmd/internal/film"
)

// maxDoing is how many characters are kept of what a tank says it is doing.
const maxDoing = 80

// match gathers each seat's command, and plays them all at the end of the turn.
type match struct {
	field    *battlefield
	world    *rules.World
	playing  []game.Seat // those who have not forfeited
	commands []rules.Command
}

func (m *match) ToMove() []game.Seat {
	if m.world.Over() {
		return nil
	}
	return slices.Clone(m.playing)
}

func (m *match) View(seat game.Seat) rules.Sensors { return m.world.Sensors(int(seat)) }

func (m *match) Play(seat game.Seat, c rules.Command) error {
	if err := c.Validate(m.field.variant()); err != nil {
		return err
	}
	c.Doing = shorten(c.Doing)
	m.commands[seat] = c
	return nil
}

// Forfeit leaves the tank on the field with its gear off, so that a last player
// still has something to win against.
func (m *match) Forfeit(seat game.Seat, reason string) {
	m.playing = slices.DeleteFunc(m.playing, func(s game.Seat) bool { return s == seat })
	m.commands[seat] = rules.Command{Radar: new(false), Shields: new(false), Doing: shorten(reason)}
}

func shorten(doing string) string {
	if len(doing) <= maxDoing {
		return doing
	}
	return fmt.Sprintf("%.*s", maxDoing, doing) // which counts characters, not bytes
}

func (m *match) EndTurn() { m.world.Step(m.commands) }

func (m *match) Outcomes() []game.Outcome {
	outcomes := make([]game.Outcome, m.field.seats)
	for seat := range outcomes {
		tally := m.world.Tally(seat)
		outcomes[seat] = game.Outcome{
			Score: tally.Score(), Rank: -tally.Score(), Account: tally.String(),
			Finished: slices.Contains(m.playing, game.Seat(seat)),
		}
		if tally.Hits == 0 {
			outcomes[seat].Idle = "landed no hit"
		}
		if m.world.Sensors(seat).Clock > rules.TurnLimit {
			outcomes[seat].Note = "at the turn limit"
		}
	}
	return outcomes
}

const turnsPerSecond = 6 // in the viewer, at normal speed

// setup is the part of a replay that no turn changes.
type setup struct {
	Map      string         `json:"map"`
	Drawing  string         `json:"drawing"` // with the chargers that the map fixes, if any
	Chargers rules.Chargers `json:"chargers"`
	Rules    string         `json:"rules"`

	// Layout is only read. Older replays leave the chargers out of Drawing, and have the whole drawing here.
	Layout string `json:"layout,omitempty"`
}

func (m *match) Record(path string, header film.Header) (game.Recorder, error) {
	field := m.field
	s := setup{Map: field.mapName, Drawing: field.ground.String(), Chargers: m.world.Chargers(), Rules: field.rules}
	return game.RecordFrames(path, header, s, m.frame)
}

func (m *match) frame() picture.Frame {
	frame := picture.Frame{View: m.world.View(), Fates: make([]picture.Fate, m.field.seats)}
	var leaders []game.Seat
	best := math.MinInt
	for seat := range game.Seat(m.field.seats) {
		switch score := frame.Tanks[seat].Score; {
		case !slices.Contains(m.playing, seat):
			frame.Fates[seat] = picture.Forfeited
		case m.world.Over() && m.world.Tally(int(seat)).Hits == 0:
			frame.Fates[seat] = picture.Idle
		case score > best:
			leaders, best = []game.Seat{seat}, score
		case score == best:
			leaders = append(leaders, seat)
		}
	}
	if m.world.Over() {
		for _, seat := range leaders {
			frame.Fates[seat] = picture.Tied
		}
		if len(leaders) == 1 {
			frame.Fates[leaders[0]] = picture.Won
		}
	}
	return frame
}

// recordedField reads a header, which may have been edited.
func recordedField(header film.Header) (*battlefield, rules.Chargers, error) {
	var s setup
	if err := json.Unmarshal(header.Setup, &s); err != nil {
		return nil, s.Chargers, fmt.Errorf("its setup is damaged: %w", err)
	}
	ground, err := rules.ParseMap(cmp.Or(s.Layout, s.Drawing))
	if err != nil {
		return nil, s.Chargers, fmt.Errorf("its map is damaged: %w", err)
	}
	if len(header.Players) < rules.MinTanks || len(header.Players) > rules.MaxTanks {
		return nil, s.Chargers, errors.New("its list of players is damaged")
	}
	return &battlefield{s.Map, ground, s.Rules, len(header.Players)}, s.Chargers, nil
}

// newFilm checks all that drawing relies on.
func newFilm(r film.Replay[picture.Frame]) (*picture.Film, error) {
	field, chargers, err := recordedField(r.Header)
	if err != nil {
		return nil, err
	}
	for i, frame := range r.Frames {
		if len(frame.Tanks) != len(r.Players) || len(frame.Fates) != len(r.Players) {
			return nil, fmt.Errorf("frame %d is damaged: it lacks a tank for each player", i+1)
		}
	}
	return &picture.Film{
		Title:   field.mapName + ", " + field.rules + " rules",
		Players: r.Players, Ground: field.ground, Chargers: chargers, Frames: r.Frames,
	}, nil
}
