package adapter

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/game"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/race/track"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/language"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/process"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/verdict"
	"github.com/castaways/castaways/render/grid"
)

// answerLimit is how long a track's code may take to load, and then to answer for
// each ring of cells.
const answerLimit = 5 * time.Second

// Track runs a track module or package and returns the layout that it
// describes, which has yet to be checked.
func Track(ctx context.Context, setup game.Setup) (track.Layout, error) {
	dir, source := setup.Dir, setup.Map
	text, err := os.ReadFile(source)
	if err != nil {
		return track.Layout{}, err
	}
	decoded := filepath.Join(dir, "track"+filepath.Ext(source))
	if err := os.WriteFile(decoded, language.Of(source).Decode(source, text), 0o600); err != nil {
		return track.Layout{}, err
	}
	defer os.Remove(decoded) // players can read the folder
	adapted, err := adapt(ctx, dir, decoded, asTrack)
	if err != nil {
		return track.Layout{}, err
	}
	command, err := setup.Confine(*adapted)
	if err != nil {
		return track.Layout{}, err
	}
	program, err := process.Start(ctx, command)
	if err != nil {
		return track.Layout{}, err
	}
	defer program.Stop()

	layout, err := readLayout(program)
	if ctx.Err() != nil {
		return track.Layout{}, ctx.Err()
	}
	layout.Name = track.NameOf(source)
	return layout, err
}

// readLayout reads what an adapter finds out about a track: first the limit and
// the line, and then the road in square rings round the origin.
func readLayout(program *process.Process) (track.Layout, error) {
	layout, err := readPart(program, "while loading, or in limite or linha")
	if err != nil {
		return layout, err
	}
	reach := 0 // of the farthest cell so far
	for _, cell := range layout.Line {
		reach = max(reach, min(cell.Size(), track.MaxReach))
	}
	// A car can jump a gap, so the road ends only with a gap that is too wide
	// for the fastest.
	for radius := 0; radius <= reach+track.TopSpeed(2*reach+1)+1; radius++ {
		ring, err := readPart(program, fmt.Sprintf("in dentro, for the cells that are %d from the origin", radius))
		if err != nil {
			return layout, err
		}
		if len(ring.Road) > 0 {
			reach = max(reach, radius)
			layout.Road = append(layout.Road, ring.Road...)
		}
		if reach > track.MaxReach || len(layout.Road) > track.MaxCells {
			break // enough for track.New to refuse it
		}
	}
	return layout, nil
}

// readPart returns the adapter's next line, which comes unasked.
func readPart(program *process.Process, stage string) (track.Layout, error) {
	line, fault := program.Ask(nil, answerLimit)
	if fault != nil && fault.Verdict == verdict.Timeout {
		return track.Layout{}, fmt.Errorf("no answer within %v %s: is there a loop with no end?", answerLimit, stage)
	}
	if fault != nil {
		return track.Layout{}, fmt.Errorf("%s: %s", stage, grid.Printable(fault.Reason))
	}
	var answer struct {
		track.Layout
		Error string `json:"error"`
	}
	if json.Unmarshal(line, &answer) != nil {
		return track.Layout{}, errors.New("limite or linha gave a number that is far too large")
	}
	if answer.Error != "" {
		return track.Layout{}, errors.New(grid.Printable(answer.Error))
	}
	return answer.Layout, nil
}
