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

	"github.com/castaways/castaways/cmd/castaways-arena/internal/game"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/host"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/picture"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/rules"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/wire"
	"github.com/castaways/castaways/cmd/internal/film"
	"github.com/castaways/castaways/render/grid"
)

const (
	framesPerSecond = float64(time.Second / host.Tick)

	// maxRecordedBytes keeps a replay quick to load. It is about ten minutes
	// of 125 drones, unpacked; after it, only the last frame is kept.
	maxRecordedBytes = 100 << 20
)

// setup is what holds for a whole replay.
type setup struct {
	Match int      `json:"match"`
	Maze  []string `json:"maze"`           // the rows of its drawing
	Bots  []string `json:"bots,omitempty"` // the names of the server's own drones
}

// recordedFrame is a frame as it is read back.
type recordedFrame struct{ host.Frame }

// ReplayLimits implements film.Limited. A full scoreboard and maze fill about 200 KB.
func (recordedFrame) ReplayLimits() film.Limits {
	return film.Limits{
		Frames: int(maxPhase/host.Tick) + 10, Bytes: maxRecordedBytes + 1<<20, FrameBytes: 256 << 10,
		ListItems: rules.Width*rules.Height + 1, MemoryPerByte: 1.25, NoNotes: true,
	}
}

// prepareFolder finds out now, not during the first match, whether replays can be kept.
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
	*film.Recorder[host.Frame]
	path     string
	maxBytes int
}

func newRecorder(dir string, first host.Frame, bots []string) (*recorder, error) {
	header := film.Header{Game: gameName, Seed: first.Seed}
	for _, player := range first.Players {
		header.Players = append(header.Players, player.Name)
	}
	var err error
	if header.Setup, err = json.Marshal(setup{first.Match, strings.Fields(first.Maze.String()), bots}); err != nil {
		return nil, err
	}
	stem := fmt.Sprintf("drones-%s-seed%d", time.Now().Format("20060102-150405"), first.Seed)
	path := freeName(filepath.Join(dir, stem))
	writer, err := film.Create[host.Frame](path, header)
	if err != nil {
		return nil, err
	}
	return &recorder{Recorder: writer, path: path, maxBytes: maxRecordedBytes}, nil
}

// freeName keeps two servers that share a folder and a seed from sharing a file.
func freeName(stem string) string {
	path := stem + ".replay"
	for n := 2; ; n++ {
		if _, err := os.Lstat(path); err != nil {
			return path
		}
		path = fmt.Sprintf("%s-%d.replay", stem, n)
	}
}

func (r *recorder) add(frame host.Frame) error {
	if r.UnpackedBytes() > r.maxBytes {
		if frame.Phase != wire.Gameover {
			return nil
		}
		frame.News = []string{"The replay was full, and has skipped to the end."}
	}
	return r.Append(frame)
}

// readEnding returns the scoreboard of a replay's last frame.
func readEnding(ctx context.Context, path string) (game.Ending, error) {
	r, err := film.Load[recordedFrame](ctx, path, gameName, nil)
	if err != nil {
		return game.Ending{}, err
	}
	var s setup
	if err := json.Unmarshal(r.Setup, &s); err != nil {
		return game.Ending{}, fmt.Errorf("%s: its setup is damaged: %w", path, err)
	}
	last := r.Frames[len(r.Frames)-1]
	ending := game.Ending{Seed: r.Seed, Finished: last.Phase == wire.Gameover, BuiltIn: s.Bots}
	for _, p := range last.Players {
		ending.Scores = append(ending.Scores, game.Score{Name: p.Name, Points: p.Score, Note: p.Fate()})
	}
	return ending, nil
}

// scenes is the film of a recorded match.
type scenes []picture.Scene

func newFilm(r film.Replay[recordedFrame]) (scenes, error) {
	var s setup
	if err := json.Unmarshal(r.Setup, &s); err != nil {
		return nil, fmt.Errorf("its setup is damaged: %w", err)
	}
	maze, err := rules.ParseMaze(strings.Join(s.Maze, "\n"))
	if err != nil {
		return nil, fmt.Errorf("its maze is damaged: %w", err)
	}
	all, scene := make(scenes, len(r.Frames)), picture.Scene{Caption: "replay"}
	for i, frame := range r.Frames {
		frame.Match, frame.Seed, frame.Maze = s.Match, r.Seed, maze
		scene = scene.Next(frame.Frame)
		all[i] = scene
	}
	return all, nil
}

func (s scenes) Span() film.Span                   { return film.Span{End: len(s)} }
func (s scenes) Board(frame int) film.Board        { return s[frame].Board() }
func (s scenes) Draw(g *grid.Grid, shot film.Shot) { drawScene(g, s[shot.Frame], shot) }

func drawScene(g *grid.Grid, scene picture.Scene, shot film.Shot) {
	picture.Draw(g, scene, shot.Abilities)
}
