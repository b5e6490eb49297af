package replay

import (
	"github.com/castaways/castaways/cmd/internal/viewer"
	"github.com/castaways/castaways/render"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

// FramesPerSecond is the rate of a Film.
const FramesPerSecond = 30

const (
	ticksPerFrame = sim.TicksPerSecond / FramesPerSecond
	// maxFilmBytes is how much memory a film may spend on a finer track.
	maxFilmBytes = 100 << 20
)

// Film shows a replay in the viewer. Any frame is as quick to draw as the next.
type Film struct {
	track
	end     sim.Tick
	look    render.Options
	current sim.View
}

// Film returns the replay as a film with the given look, and the options to play it with.
func (r *Replay) Film(look render.Options) (*Film, viewer.Options) {
	look.Names = r.Names
	return &Film{track: r.fineTrack(), end: r.End(), look: look},
		viewer.Options{FramesPerSecond: FramesPerSecond, Notice: r.Notice()}
}

// fineTrack samples the exact round at every frame, as a simulation cannot step
// back. Where that is impossible or too big, it is the recorded track.
func (r *Replay) fineTrack() track {
	bytes := 0
	for i := range r.samples {
		bytes += r.samples[i].size() * ticksPerSample / ticksPerFrame
	}
	if r.Difference != nil || bytes > maxFilmBytes {
		return r.track
	}
	fine := track{backdrop: r.backdrop}
	for view := range r.Views(1) {
		if odd := view.Tick % ticksPerFrame; odd == 0 {
			fine.samples = append(fine.samples, capture(view, view.Tick-ticksPerFrame))
		} else if view.Tick == r.End() {
			fine.samples = append(fine.samples, capture(view, view.Tick-odd))
		}
	}
	return fine
}

// Span implements viewer.Film. The last frame is the last tick.
func (f *Film) Span() viewer.Span {
	return viewer.Span{End: int((f.end+ticksPerFrame-1)/ticksPerFrame) + 1}
}

// Draw implements viewer.Film.
func (f *Film) Draw(g *grid.Grid, shot viewer.Shot) {
	f.view(min(sim.Tick(shot.Frame)*ticksPerFrame, f.end), &f.current)
	f.look.Depth, f.look.ASCII = render.DepthOf(shot.Colors), !shot.Unicode
	render.Draw(g, &f.current, f.look)
}
