package picture

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/tanks/rules"
	"github.com/castaways/castaways/render/grid"
)

const labelWidth = 9 // columns

func (s scene) panel(field fieldArt, width, height int) []line {
	lines := []line{row(useful, strong("Tanks  "), faint(s.Title))}
	for seat := range s.Tanks {
		lines = append(lines, s.standing(seat, width))
	}
	lines = append(lines, s.heading(width))
	lines = append(lines, s.resources(width)...)
	lines = append(lines, row(optional))
	lines = append(lines, s.senses()...)
	lines = append(lines, row(optional), row(useful,
		field.sample(healthCharger), faint(" health "),
		field.sample(energyCharger), faint(" energy "),
		field.sample(pack), faint(" ammo")))
	return fit(lines, height)
}

// standing is a player's name, how near it is to winning, and its score.
func (s scene) standing(seat, width int) line {
	const fixedWidth, progressWidth = 10, 9
	t, nameWidth := s.Tanks[seat], width-fixedWidth-progressWidth
	name := plain(grid.Truncate(s.Players[seat], nameWidth))
	name.Text += strings.Repeat(" ", nameWidth-grid.Width(name.Text)+1)
	name.Style.Bold = seat == s.chosen

	progress := s.bar(t.Score, rules.WinningScore, progressWidth, colorOf(t.Sensors.MyColor))
	if fate := s.Fates[seat]; fate != "" {
		progress = grid.Line{strong(fmt.Sprintf("%*s", progressWidth, fate))}
	}
	spans := grid.Line{
		strong(either(seat == s.chosen, ">", " ")),
		badge(s.can, seat, t.Sensors.Direction, colorOf(t.Sensors.MyColor)), plain(" "), name,
	}
	return row(essential, append(append(spans, progress...), strong(fmt.Sprintf("%5d", t.Score)))...)
}

// heading names the chosen tank and says where it is.
func (s scene) heading(width int) line {
	t := s.Tanks[s.chosen].Sensors
	rule := s.can.Glyph("─", "-")
	spans := grid.Line{
		faint(rule + " "), grid.Style{Fg: colorOf(t.MyColor), Bold: true}.Say(string(t.MyColor)),
		plain(fmt.Sprintf(" at %d,%d, %s ", t.X, t.Y, t.Direction)),
	}
	return row(essential, append(spans, faint(strings.Repeat(rule, max(width-spans.Width(), 0))))...)
}

func (s scene) resources(width int) []line {
	t := s.Tanks[s.chosen]
	meter := func(name string, value, full int, color grid.Color) line {
		spans := grid.Line{label(name), plain(fmt.Sprintf("%4d ", value))}
		return row(essential, append(spans, s.bar(value, full, width-labelWidth-5, color)...)...)
	}
	return []line{
		row(essential, strong(cmp.Or(t.Command.Doing, "(says nothing)"))),
		row(useful, label("did"), plain(describe(t.Command))),
		meter("health", t.Sensors.Health, rules.MaxHealth, healthy),
		meter("energy", t.Sensors.Energy, rules.MaxEnergy, charged),
		row(essential, label("missiles"), plain(fmt.Sprintf("%4d ", t.Sensors.Missiles)),
			lamp(t.Sensors.ShieldStatus, "shields up", "shields down", charged)),
	}
}

func describe(c rules.Command) string {
	words := "wait"
	switch {
	case c.Rotate != "":
		words = "rotate " + string(c.Rotate)
	case c.Move != "":
		words = "move " + string(c.Move)
	case c.Fire:
		return "fire"
	}
	return words + either(c.Fire, ", fire", "")
}

func (s scene) senses() []line {
	t := s.Tanks[s.chosen].Sensors
	sound := rules.Sides{
		Forward: t.Sound == rules.Forward, Backward: t.Sound == rules.Backward,
		Left: t.Sound == rules.Left, Right: t.Sound == rules.Right,
	}
	reach := fmt.Sprintf("reaches %d of %d", t.RadarDistance, t.RadarSetting)
	charger := either(t.HealthRecharger, "on health", "on energy")
	return []line{
		row(essential, label("radar"), lamp(t.RadarStatus, reach, "off", grid.Default)),
		row(useful, label(""), sighting(t.Radar)),
		row(essential, label("smell"), plain(fmt.Sprintf("%s, %d away", t.Smell.Color, t.Smell.Distance))),
		sidesRow("sound", sound, grid.Default),
		sidesRow("blocked", t.Blocked, grid.Default),
		sidesRow("incoming", t.Incoming, alarm),
		sidesRow("rwaves", t.RWaves, alarm),
		row(useful, label("charger"), lamp(t.HealthRecharger || t.EnergyRecharger, charger, "-", healthy)),
		row(useful, label("clock"), plain(fmt.Sprint(t.Clock)), strong(either(t.Resurrected, ", resurrected", ""))),
		row(useful, label("random"), plain(fmt.Sprintf("%.3f", t.Random))),
	}
}

// sighting is the most pressing thing on the radar.
func sighting(radar []rules.Echo) grid.Span {
	byUrgency := []rules.Object{rules.Tank, rules.FlyingMissile, rules.Pack, rules.HealthCharger, rules.EnergyCharger}
	for _, object := range byUrgency {
		if i := slices.IndexFunc(radar, func(e rules.Echo) bool { return e.Object == object }); i >= 0 {
			return strong(fmt.Sprintf("%s at %d, %s", object, radar[i].Distance, radar[i].Position))
		}
	}
	return faint("-")
}

// sidesRow gives each side a column of its own, so that a glance tells them apart.
func sidesRow(name string, sides rules.Sides, color grid.Color) line {
	return row(essential, label(name),
		lamp(sides.Forward, "fwd ", "-   ", color), lamp(sides.Backward, "back ", "-    ", color),
		lamp(sides.Left, "left ", "-    ", color), lamp(sides.Right, "right", "-", color))
}

func label(name string) grid.Span { return faint(fmt.Sprintf("%-*s", labelWidth, name)) }

func lamp(on bool, lit, unlit string, color grid.Color) grid.Span {
	if on {
		return grid.Style{Fg: color, Bold: true}.Say(lit)
	}
	return faint(unlit)
}

func (s scene) bar(value, full, width int, color grid.Color) grid.Line {
	return s.can.Bar(value, full, width, grid.Style{Fg: color}, grid.Style{Fg: muted})
}

func plain(text string) grid.Span  { return grid.Style{}.Say(text) }
func faint(text string) grid.Span  { return grid.Style{Fg: muted}.Say(text) }
func strong(text string) grid.Span { return grid.Style{Bold: true}.Say(text) }

// need is how soon a line gives way in a low window.
type need int

const (
	essential need = iota
	useful
	optional
)

// line is one row of the panel.
type line struct {
	grid.Line
	need need
}

func row(n need, spans ...grid.Span) line { return line{spans, n} }

// fit drops the least needed lines, from the bottom up, until the rest fit.
func fit(lines []line, height int) []line {
	for _, n := range []need{optional, useful} {
		for i := len(lines) - 1; i >= 0 && len(lines) > height; i-- {
			if lines[i].need == n {
				lines = slices.Delete(lines, i, i+1)
			}
		}
	}
	return lines
}
