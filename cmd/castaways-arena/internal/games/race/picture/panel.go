package picture

import (
	"fmt"
	"math"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/race/rules"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/race/track"
	"github.com/castaways/castaways/cmd/internal/tui"
	"github.com/castaways/castaways/render/grid"
)

// Columns of a car's row.
const (
	barWidth        = 12
	widthBesideName = 52
	maxTrackName    = 16
)

// panel writes the words above and below the track.
type panel struct {
	grid *grid.Grid
	tui.Abilities
	race  rules.Race
	names []string
}

// headline names the track and says what has just happened. In a quiet moment
// it explains the options instead.
func (p panel) headline(past []Frame) {
	x := p.grid.Print(1, 0, grid.Truncate(p.race.Track.Name, maxTrackName), grid.Style{Bold: true})
	x = p.grid.Print(x, 0, "  "+clock(p.race)+"  ", grid.Style{})
	if news := p.news(past); news != "" {
		p.grid.Print(x, 0, news, grid.Style{Bold: true})
		return
	}
	for o, meaning := range []string{safe: "safe", damaging: "damage", fatal: "out"} {
		look := looks[o]
		x = p.grid.Print(x+1, 0, look.glyph, look.style(look.mark, p.Pixels()))
		x = p.grid.Print(x+1, 0, meaning+" ", grid.Style{Fg: faint})
	}
}

func clock(race rules.Race) string {
	return fmt.Sprintf("move %d/%d", max(race.Cars[0].Moves, race.Cars[1].Moves), race.Track.Limit)
}

func (p panel) news(past []Frame) string {
	now, before := past[len(past)-1], past[max(0, len(past)-2)]
	if _, running := p.race.Turn(); !running && now.Reason == "" {
		return p.result()
	}
	for seat, car := range now.Cars {
		name, was := p.name(seat), before.Cars[seat]
		if car == was {
			continue
		}
		switch {
		case car.Status == rules.Forfeited:
			return name + " forfeits: " + now.Reason
		case car.Status == rules.Collided:
			return name + " drives into the other car"
		case car.Status == rules.Crashed:
			return name + " crashes out"
		case car.Status == rules.Finished:
			return name + " finishes; one move to answer"
		case car.Damage > was.Damage:
			return name + " clips the kerb and stops"
		}
	}
	return ""
}

func (p panel) result() string {
	for seat := range rules.Seats {
		view := p.race.View(seat)
		if !view.You.Beats(view.Opponent) {
			continue
		}
		switch {
		case view.Opponent.Status != rules.Finished:
			return p.name(seat) + " wins"
		case view.You.Damage < view.Opponent.Damage:
			return p.name(seat) + " wins, with less damage"
		default:
			return p.name(seat) + " wins, farther past the line"
		}
	}
	if p.race.Cars[0].Status == rules.Finished {
		return "a dead heat"
	}
	return "nobody finishes"
}

// name tells the cars apart even if one program drives both.
func (p panel) name(seat int) string {
	if p.names[0] == p.names[1] {
		return fmt.Sprint("car ", seat+1)
	}
	return p.names[seat]
}

// carRow shows whose turn it is, and a car's name, share of the lap, velocity and condition.
func (p panel) carRow(y int, seat int) {
	car, own := p.race.Cars[seat], grid.Style{Fg: carColors[seat]}
	if next, ok := p.race.Turn(); ok && next == seat {
		p.grid.Print(0, y, ">", grid.Style{Bold: true})
	}
	width, _ := p.grid.Size()
	nameWidth := min(max(grid.Width(p.names[0]), grid.Width(p.names[1])), width-widthBesideName)

	x := p.grid.Print(1, y, fmt.Sprintf(" %d ", seat+1), badge(seat)) + 1
	p.grid.Print(x, y, grid.Truncate(p.names[seat], nameWidth), grid.Style{Bold: true})
	progress := p.Bar(int(lapShare(car)*barWidth), barWidth, barWidth, own, grid.Style{Fg: faint})
	x = p.grid.Write(x+nameWidth+2, y, progress...)

	if car.Status != rules.Racing {
		p.grid.Print(x+2, y, p.race.View(seat).Summary(), grid.Style{})
		return
	}
	x = p.grid.Print(x+2, y, fmt.Sprintf("velocity %-9v ", car.Velocity), grid.Style{})
	if look := looks[damaging]; car.Damage > 0 {
		p.grid.Print(x, y, "light damage", look.style(look.mark, p.Pixels()))
	} else {
		p.grid.Print(x, y, "no damage", grid.Style{Fg: faint})
	}
}

// lapShare returns how much of the lap a car has behind it, from 0 to 1, by its
// angle round the origin.
func lapShare(car rules.Car) float64 {
	quadrants := float64(car.Quadrants)
	if car.OnTrack() {
		angle := math.Atan2(float64(car.Position.Y), float64(car.Position.X)) / (math.Pi / 2)
		quadrants += angle - math.Floor(angle)
	}
	return max(0, min(1, quadrants/track.Quadrants))
}
