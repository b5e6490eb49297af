// Package picture draws a drone match: the maze as large as the window allows,
// and around it the clock, the scores and the news.
package picture

import (
	"fmt"
	"image"
	"slices"
	"strconv"
	"time"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/host"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/rules"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/wire"
	"github.com/castaways/castaways/cmd/internal/film"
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

// Board returns the scores.
func (s Scene) Board() (board film.Board) {
	for i, player := range s.Players {
		look := painter{Scene: s}.droneLook(i)
		board.Scores = append(board.Scores,
			film.Score{Badge: look.glyph, Name: player.Name, Color: look.color, Text: strconv.Itoa(player.Score)})
	}
	return board
}

// painter draws one scene for one kind of terminal.
type painter struct {
	*grid.Grid
	Scene
	tui.Abilities
}

// Draw paints a scene on a blank grid.
func Draw(g *grid.Grid, scene Scene, abilities tui.Abilities) {
	p := painter{g, scene, abilities}
	width, height := g.Size()
	maze := mazeArea(width, height)
	panelWidth := min(width-maze.Dx()-gutter-1, maxPanelWidth)
	beside := panelWidth >= minPanelWidth
	if beside {
		maze = maze.Add(image.Pt((width-maze.Dx()-gutter-panelWidth)/2, 0))
	}
	below := grid.Rect(maze.Min.X, maze.Max.Y, width-maze.Min.X, height-maze.Max.Y)

	p.drawTitle(width)
	p.drawMaze(maze)
	if beside {
		p.drawScores(grid.Rect(maze.Max.X+gutter, maze.Min.Y, panelWidth, maze.Dy()))
		p.drawFooter(below, maze.Dy() < rules.Height)
	} else {
		p.drawScores(below)
	}
}

// mazeArea gives each cell two columns, one column, or half a row.
func mazeArea(width, height int) image.Rectangle {
	const top = 1
	spareWidth, spareHeight := width-2*rules.Width, height-top-rules.Height
	switch {
	case spareWidth > minPanelWidth+gutter && spareHeight >= 0, spareWidth >= 0 && spareHeight >= minPanelHeight:
		return grid.Rect(0, top, 2*rules.Width, rules.Height)
	case spareHeight >= minPanelHeight, spareHeight >= 0 && width > rules.Width+minPanelWidth+gutter:
		return grid.Rect(0, top, rules.Width, rules.Height)
	}
	return grid.Rect(0, top, rules.Width, rules.Height/2)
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
func (p painter) drawFooter(a image.Rectangle, folded bool) {
	if a.Dy() < 1 {
		return
	}
	x := a.Min.X
	legend := []rules.Tile{rules.Coin, rules.Ring, rules.SmallPotion, rules.Poison, rules.Pit, rules.Teleporter}
	for _, tile := range legend {
		look := p.tileLook(tile)
		sample := p.cell(look)
		if folded && p.Pixels() {
			sample.Glyph, sample.Bg = "■", grid.Default
		}
		p.Set(x, a.Min.Y, sample)
		x = p.Print(x+2, a.Min.Y, look.name, grid.Style{}) + 2
	}
	for i, line := range p.log[max(len(p.log)-(a.Dy()-1), 0):] {
		p.Print(a.Min.X, a.Min.Y+1+i, line, grid.Style{})
	}
}

// Widths on a score's second row, in columns.
const (
	maxBarWidth = 10
	poseWidth   = len(" 58,33^")
)

// drawScores lists the leaders, in as many columns and with as much detail as there is room for.
func (p painter) drawScores(a image.Rectangle) {
	ranking := p.Ranking()
	if a.Dy() < 1 {
		return
	}
	if len(ranking) == 0 {
		p.Print(a.Min.X, a.Min.Y, "No drones yet", grid.Style{})
		return
	}
	columns := max((a.Dx()+gutter)/(maxPanelWidth+gutter), 1)
	width := min(a.Dx(), maxPanelWidth)
	needed := (len(ranking) + columns - 1) / columns
	rowsEach := min(max(a.Dy()/needed, 1), 3)
	perColumn := a.Dy() / rowsEach
	for place, index := range ranking[:min(len(ranking), columns*perColumn)] {
		x, y := a.Min.X+place/perColumn*(width+gutter), a.Min.Y+place%perColumn*rowsEach
		p.drawScore(x, y, width, index)
		if rowsEach > 1 {
			p.drawCondition(x+2, y+1, width-2, index)
		}
	}
}

func (p painter) drawScore(x, y, width, index int) {
	player, badge := p.Players[index], p.droneLook(index)
	if !player.Alive() || player.Offline {
		badge.layer = thingLayer
	}
	score := strconv.Itoa(player.Score)
	p.Set(x, y, p.cell(badge))
	p.Print(x+2, y, grid.Truncate(player.Name, width-len(score)-3), grid.Style{})
	p.Print(x+width-len(score), y, score, grid.Style{Bold: true})
}

// drawCondition shows a drone's energy and pose, or why it has none.
func (p painter) drawCondition(x, y, width, index int) {
	player := p.Players[index]
	if !player.Alive() || player.Offline {
		p.Print(x, y, player.Fate(), grid.Style{})
		return
	}
	barWidth := min(width-poseWidth, maxBarWidth)
	filled := grid.Style{Fg: colorOf(player)}
	p.Write(x, y, p.Bar(player.Energy, rules.FullEnergy, barWidth, filled, grid.Style{})...)
	pose := fmt.Sprintf("%d,%d%s", player.X, player.Y, p.Glyph(player.Facing.Arrows()))
	p.Print(x+width-grid.Width(pose), y, pose, grid.Style{})
}
