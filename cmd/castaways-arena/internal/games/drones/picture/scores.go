package picture

import (
	"fmt"
	"strconv"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/rules"
	"github.com/castaways/castaways/render/grid"
)

// Widths on a score's second row, in columns.
const (
	maxGaugeWidth = 10
	poseWidth     = len(" 58,33^")
)

// drawScores lists the leaders, in as many columns and with as much detail as there is room for.
func (p painter) drawScores(a area) {
	ranking := p.Ranking()
	if a.height < 1 {
		return
	}
	if len(ranking) == 0 {
		p.Print(a.x, a.y, "No drones yet", grid.Style{})
		return
	}
	columns := max((a.width+gutter)/(maxPanelWidth+gutter), 1)
	width := min(a.width, maxPanelWidth)
	needed := (len(ranking) + columns - 1) / columns
	rowsEach := min(max(a.height/needed, 1), 3)
	perColumn := a.height / rowsEach
	for place, index := range ranking[:min(len(ranking), columns*perColumn)] {
		x, y := a.x+place/perColumn*(width+gutter), a.y+place%perColumn*rowsEach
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
	gaugeWidth := min(width-poseWidth, maxGaugeWidth)
	filled := grid.Style{Fg: colorOf(player)}
	p.Write(x, y, p.Gauge(player.Energy, rules.FullEnergy, gaugeWidth, filled, grid.Style{})...)
	pose := fmt.Sprintf("%d,%d%s", player.X, player.Y, p.Arrow(player.Facing))
	p.Print(x+width-grid.Width(pose), y, pose, grid.Style{})
}
