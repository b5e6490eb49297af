// Package picture draws a drone match: the maze as large as the window allows,
// and around it the clock, the scores and the news.
package picture

import (
	"fmt"
	"slices"
	"time"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/art"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/host"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/rules"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/wire"
	"github.com/castaways/castaways/cmd/internal/tui"
	"github.com/castaways/castaways/render/grid"
)

// Room for the scores, in columns and rows.
const (
	minPanelWidth  = 18
	maxPanelWidth  = 28
	minPanelHeight = 4 // when they must go under the maze
	gutter         = 2
)

const maxLog = 16 // lines of news

// Scene is a frame with the news that led up to it.
type Scene struct {
	host.Frame
	Caption string // says where the frames come from
	log     []string
}

// Next returns the scene of the frame after s. It leaves s as it was.
func (s Scene) Next(frame host.Frame) Scene {
	s.Frame = frame
	if len(frame.News) > 0 {
		s.log = append(slices.Clip(s.log), frame.News...)
		s.log = s.log[max(len(s.log)-maxLog, 0):]
	}
	return s
}

// area is a rectangle of the window.
type area struct{ x, y, width, height int }

// painter draws one scene for one kind of terminal.
type painter struct {
	*grid.Grid
	Scene
	art.Pen
}

// Draw paints a scene on a blank grid.
func Draw(g *grid.Grid, scene Scene, abilities tui.Abilities) {
	p := painter{g, scene, art.Pen(abilities)}
	width, height := g.Size()
	maze := mazeArea(width, height)
	panelWidth := min(width-maze.width-gutter-1, maxPanelWidth)
	beside := panelWidth >= minPanelWidth
	if beside {
		maze.x = (width - maze.width - gutter - panelWidth) / 2
	}
	below := area{maze.x, maze.y + maze.height, width - maze.x, height - maze.y - maze.height}

	p.drawTitle(width)
	p.drawMaze(maze)
	if beside {
		p.drawScores(area{maze.x + maze.width + gutter, maze.y, panelWidth, maze.height})
		p.drawFooter(below, maze.height < rules.Height)
	} else {
		p.drawScores(below)
	}
}

// mazeArea gives each cell two columns, one column, or half a row.
func mazeArea(width, height int) area {
	const top = 1
	spareWidth, spareHeight := width-2*rules.Width, height-top-rules.Height
	switch {
	case spareWidth > minPanelWidth+gutter && spareHeight >= 0, spareWidth >= 0 && spareHeight >= minPanelHeight:
		return area{0, top, 2 * rules.Width, rules.Height}
	case spareHeight >= minPanelHeight, spareHeight >= 0 && width > rules.Width+minPanelWidth+gutter:
		return area{0, top, rules.Width, rules.Height}
	}
	return area{0, top, rules.Width, rules.Height / 2}
}

func (p painter) drawTitle(width int) {
	bar := grid.Style{Reverse: true}
	if p.Shaded() {
		bar = grid.Style{Fg: titleInk, Bg: titleColor}
	}
	bold := bar
	bold.Bold = true
	p.Fill(0, 0, width, 1, grid.Cell{Glyph: " ", Style: bar})
	x := p.Print(1, 0, p.headline(), bold)
	x = p.Print(x, 0, fmt.Sprintf("   match %d  seed %d", p.Match, p.Seed), bar)
	if start := width - grid.Width(p.Caption) - 1; start > x+1 {
		p.Print(start, 0, p.Caption, bar)
	}
}

func (p painter) headline() string {
	seconds := int((p.Left + time.Second - 1) / time.Second)
	clock := fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
	switch ranking := p.Ranking(); {
	case p.Phase == wire.Ready:
		return "Ready: starts in " + clock
	case p.Phase == wire.Game:
		return "Game: " + clock + " left"
	case len(ranking) == 0:
		return "Gameover"
	case len(ranking) > 1 && p.Players[ranking[0]].Score == p.Players[ranking[1]].Score:
		return "Gameover: a tie"
	default:
		return "Gameover: " + p.Players[ranking[0]].Name + " wins"
	}
}

// drawFooter writes the legend, and under it as much of the latest news as fits.
func (p painter) drawFooter(a area, folded bool) {
	if a.height < 1 {
		return
	}
	x := a.x
	legend := []rules.Tile{rules.Coin, rules.Ring, rules.SmallPotion, rules.Poison, rules.Pit, rules.Teleporter}
	for _, tile := range legend {
		look := p.tileLook(tile)
		sample := p.cell(look)
		if folded && p.Pixels() {
			sample.Glyph, sample.Bg = "■", grid.Default
		}
		p.Set(x, a.y, sample)
		x = p.Print(x+2, a.y, look.name, grid.Style{}) + 2
	}
	for i, line := range p.log[max(len(p.log)-(a.height-1), 0):] {
		p.Print(a.x, a.y+1+i, line, grid.Style{})
	}
}
