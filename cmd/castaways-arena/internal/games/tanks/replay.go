package tanks

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/game"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/tanks/picture"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/tanks/rules"
	"github.com/castaways/castaways/cmd/internal/recording"
	"github.com/castaways/castaways/cmd/internal/viewer"
)

const turnsPerSecond = 6 // in the viewer, at normal speed

// setup is the part of a recording that no turn changes.
type setup struct {
	Map      string         `json:"map"`
	Drawing  string         `json:"drawing"`
	Chargers rules.Chargers `json:"chargers"`
	Rules    string         `json:"rules"`
}

func (m *match) Record(path string, header recording.Header) (game.Recorder, error) {
	s := setup{Map: m.field.mapName, Drawing: m.field.ground.String(), Chargers: m.world.Chargers(),
		Rules: m.field.rules}
	return game.RecordFrames(path, header, s, m.frame)
}

func (m *match) frame() picture.Frame {
	frame := picture.Frame{View: m.world.View(), Fates: make([]picture.Fate, m.field.seats)}
	var leaders []game.Seat
	best := math.MinInt
	for seat := range game.Seat(m.field.seats) {
		switch score := m.world.Score(int(seat)); {
		case !slices.Contains(m.playing, seat):
			frame.Fates[seat] = picture.Forfeited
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

func watch(ctx context.Context, path string) error {
	options := viewer.Options{FramesPerSecond: turnsPerSecond, Turns: true, Focus: "tank"}
	return viewer.WatchRecording(ctx, path, gameName, options, newFilm)
}

// newFilm checks all that drawing relies on, since a recording may have been edited.
func newFilm(r recording.Recording[picture.Frame]) (*picture.Film, error) {
	var s setup
	if err := json.Unmarshal(r.Setup, &s); err != nil {
		return nil, fmt.Errorf("its setup is damaged: %w", err)
	}
	ground, err := rules.ParseMap(s.Drawing)
	if err != nil {
		return nil, fmt.Errorf("its map is damaged: %w", err)
	}
	if len(r.Players) < rules.MinTanks || len(r.Players) > rules.MaxTanks {
		return nil, errors.New("its list of players is damaged")
	}
	for i, frame := range r.Frames {
		if len(frame.Tanks) != len(r.Players) || len(frame.Fates) != len(r.Players) {
			return nil, fmt.Errorf("frame %d is damaged: it lacks a tank for each player", i+1)
		}
	}
	return &picture.Film{
		Title: s.Map + ", " + s.Rules + " rules", Players: r.Players,
		Ground: ground, Chargers: s.Chargers, Frames: r.Frames,
	}, nil
}
