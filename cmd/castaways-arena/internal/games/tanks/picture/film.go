// Package picture draws a match of tanks for the viewer: the field, and beside
// it the scores and all that one chosen tank has, senses and says.
package picture

import (
	"image"
	"math"
	"slices"
	"strconv"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/tanks/rules"
	"github.com/castaways/castaways/cmd/internal/film"
	"github.com/castaways/castaways/cmd/internal/tui"
	"github.com/castaways/castaways/render/grid"
)

// Sizes in columns.
const (
	gap           = 2 // between the field and the panel
	roomyPanel    = 34
	maxPanelWidth = 44
)

// Frame is the match between two turns.
type Frame struct {
	rules.View
	Fates []Fate `json:"fates"` // in seat order
}

// ReplayLimits implements film.Limited. Seven tanks with full radar fill about 30 KB.
func (Frame) ReplayLimits() film.Limits {
	return film.Limits{
		Frames: rules.TurnLimit + 1, Bytes: 72 << 20, FrameBytes: 64 << 10, ListItems: 200, MemoryPerByte: 1.5,
	}
}

// Oversized implements film.Bounded.
func (f Frame) Oversized() bool {
	const maxEchoes, maxDoingBytes = 3 * rules.MaxRadarPower, 1 << 10
	return len(f.Tanks) > rules.MaxTanks || slices.ContainsFunc(f.Tanks, func(t rules.TankView) bool {
		return len(t.Sensors.Radar) > maxEchoes || len(t.Command.Doing) > maxDoingBytes
	})
}

// Fate is how the match ended for a player, or empty.
type Fate string

// The fates worth showing.
const (
	Won       Fate = "won"
	Tied      Fate = "tied"
	Forfeited Fate = "forfeited"
	Idle      Fate = "no hit"
)

// Film is a whole match. Every frame has a tank and a fate for each player.
type Film struct {
	Title    string
	Players  []string
	Ground   *rules.Map
	Chargers rules.Chargers
	Frames   []Frame

	inside image.Rectangle // the field within its wall as last drawn, in pixels: two to a row
}

// Span implements film.Film.
func (f *Film) Span() film.Span { return film.Span{End: len(f.Frames)} }

// Draw implements film.Film. It draws the field in the largest pixels that
// fit, or in letters if none do or the terminal cannot show them.
func (f *Film) Draw(g *grid.Grid, shot film.Shot) {
	can := shot.Abilities
	s := scene{Film: f, Frame: f.Frames[shot.Frame], chosen: shot.Focus % len(f.Players), can: can}
	width, height := g.Size()

	var field fieldArt = letters{can}
	if can.Pixels() {
		for _, larger := range pixelSizes {
			if columns, rows := larger.size(); columns+gap+roomyPanel <= width && rows <= height {
				field = larger
			}
		}
	}
	columns, rows := field.size()
	panelWidth := min(width-columns-gap, maxPanelWidth)
	lines := s.panel(field, panelWidth, height)

	left, top := (width-columns-gap-panelWidth)/2, (height-max(rows, len(lines)))/2
	field.draw(g, left, top, s.tiles())
	f.inside = field.inside().Add(image.Pt(left, 2*top))
	for i, l := range lines {
		g.Write(left+columns+gap, top+i, l.Clip(panelWidth)...)
	}
	if !can.Shaded() {
		removeColors(g)
	}
}

// Board implements film.Scored.
func (f *Film) Board(frame int) (board film.Board) {
	for seat, tank := range f.Frames[frame].Tanks {
		board.Scores = append(board.Scores,
			film.Score{Name: f.Players[seat], Color: colorOf(tank.Sensors.MyColor), Text: strconv.Itoa(tank.Score)})
	}
	return board
}

// Locate returns where the middle of a cell fell in the last picture.
func (f *Film) Locate(x, y float64) (column, row int) {
	pixelColumn := float64(f.inside.Min.X) + (x-0.5)*float64(f.inside.Dx())/rules.Size
	pixelRow := float64(f.inside.Min.Y) + (y-0.5)*float64(f.inside.Dy())/rules.Size
	return int(math.Floor(pixelColumn)), int(math.Floor(pixelRow / 2))
}

// scene is one frame, as one spectator wants it.
type scene struct {
	*Film
	Frame
	chosen int // seat
	can    tui.Abilities
}

// fieldArt is a way to draw the field with its wall.
type fieldArt interface {
	size() (columns, rows int)
	// inside is the part within the wall, in pixels.
	inside() image.Rectangle
	draw(g *grid.Grid, left, top int, tiles *rules.Cells[tile])
	// sample stands for a kind of thing in the legend.
	sample(t thing) grid.Span
}
