package drones

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/drones/host"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/drones/picture"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/drones/rules"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/drones/wire"
	"github.com/castaways/castaways/cmd/internal/recording"
	"github.com/castaways/castaways/cmd/internal/viewer"
	"github.com/castaways/castaways/render/grid"
)

const (
	framesPerSecond = float64(time.Second / host.Tick)

	// maxSightings limits drones times frames, so that every recording can be
	// loaded again. It is ten minutes of 125 drones; after it, only the last frame is kept.
	maxSightings = 750_000
)

// setup is what holds for a whole recording.
type setup struct {
	Match int      `json:"match"`
	Maze  []string `json:"maze"` // the rows of its drawing
}

// prepareFolder finds out now, not during the first match, whether recordings can be kept.
func prepareFolder(dir string) error {
	if dir == "" {
		return nil
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	probe, err := os.CreateTemp(dir, "")
	if err != nil {
		return err
	}
	return errors.Join(probe.Close(), os.Remove(probe.Name()))
}

// recorder keeps one match.
type recorder struct {
	*recording.Writer[host.Frame]
	path      string
	sightings int
}

func newRecorder(dir string, first host.Frame) (*recorder, error) {
	header := recording.Header{Game: gameName, Seed: first.Seed}
	for _, player := range first.Players {
		header.Players = append(header.Players, player.Name)
	}
	var err error
	if header.Setup, err = json.Marshal(setup{first.Match, strings.Fields(first.Maze.String())}); err != nil {
		return nil, err
	}
	path := filepath.Join(dir, fmt.Sprintf("drones-%s-seed%d.replay", time.Now().Format("20060102-150405"), first.Seed))
	writer, err := recording.Create[host.Frame](path, header)
	if err != nil {
		return nil, err
	}
	return &recorder{Writer: writer, path: path}, nil
}

func (r *recorder) add(frame host.Frame) error {
	if r.sightings > maxSightings {
		if frame.Phase != wire.Gameover {
			return nil
		}
		frame.News = []string{"The recording was full, and has skipped to the end."}
	}
	r.sightings += len(frame.Players)
	return r.Append(frame)
}

// readScenes loads a recording, and says whether it is cut short.
func readScenes(path string) (scenes []picture.Scene, truncated bool, err error) {
	r, err := recording.Read[host.Frame](path, gameName)
	if err != nil {
		return nil, false, err
	}
	var s setup
	if err := json.Unmarshal(r.Setup, &s); err != nil {
		return nil, false, fmt.Errorf("%s: the setup is damaged: %w", path, err)
	}
	maze, err := rules.ParseMaze(strings.Join(s.Maze, "\n"))
	if err != nil {
		return nil, false, fmt.Errorf("%s: the maze is damaged: %w", path, err)
	}
	if len(r.Frames) == 0 {
		return nil, false, fmt.Errorf("%s ends before its first frame", path)
	}
	scene := picture.Scene{Caption: filepath.Base(path)}
	for _, frame := range r.Frames {
		frame.Match, frame.Seed, frame.Maze = s.Match, r.Seed, maze
		scene = scene.Next(frame)
		scenes = append(scenes, scene)
	}
	return scenes, r.Truncated, nil
}

func watchRecording(ctx context.Context, path string) error {
	scenes, truncated, err := readScenes(path)
	if err != nil {
		return err
	}
	film := viewer.NewFeed(len(scenes), drawScene)
	for _, scene := range scenes {
		film.Add(scene)
	}
	film.End()
	options := viewer.Options{FramesPerSecond: framesPerSecond}
	if truncated {
		options.Notice = "This recording is cut short."
	}
	return viewer.Watch(ctx, film, options)
}

func drawScene(g *grid.Grid, scene picture.Scene, shot viewer.Shot) {
	picture.Draw(g, scene, shot.Abilities)
}
