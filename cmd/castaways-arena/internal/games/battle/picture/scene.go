package picture

import (
	"image"
	"strconv"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/battle/rules"
	"github.com/castaways/castaways/render/grid"
)

// scene is the battlefield at one moment: the heroes on the left, the enemies
// on the right, and the turn that is being acted out, if any.
type scene struct {
	layout
	start rules.State
	state rules.State
	turn  *rules.Turn
	frame int
}

func (sc scene) draw(g *grid.Grid) {
	if sc.Pixels() {
		sc.paint(g.Slice(grid.Rect(0, sc.sceneTop, sc.width, sc.sceneRows)))
	}
	for _, c := range sc.state.Order.Creatures() {
		if !sc.Pixels() {
			sc.drawFigure(g, c)
		}
		sc.drawChange(g, c)
		sc.drawPlate(g, c)
	}
}

// paint draws the scene in pixels.
func (sc scene) paint(g *grid.Grid) {
	sc.paintSky(g)
	for _, c := range sc.state.Order.Creatures() {
		sc.paintCreature(g, c)
	}
	if sc.state.Song {
		sc.paintNotes(g)
	}
	if t := sc.turn; t != nil && t.Action.HasTarget() && sc.frame < impactFrame {
		from, to := sc.centre(t.Actor()), sc.centre(t.Target)
		x := from + (to-from)*(sc.frame+1)/(impactFrame+1)
		g.Paint(grid.Rect(x-2*sc.scale, sc.pixelRows()-spriteHeight*sc.scale/2, 4*sc.scale, sc.scale), boltColor(*t))
	}
}

// paintSky reddens the night as the ritual goes on.
func (sc scene) paintSky(g *grid.Grid) {
	horizon := dusk
	if sc.state.Ritual.UnderWay() {
		horizon = dusk.Blend(gore, float64(rules.RitualTurns+1-sc.state.Ritual.TurnsLeft)/rules.RitualTurns)
	} else if sc.state.Outcome() == rules.Defeat {
		horizon = gore
	}
	for y := range sc.pixelRows() {
		g.Paint(grid.Rect(0, y, sc.width, 1), night.Blend(horizon, float64(y+1)/float64(sc.pixelRows())))
	}
	// Periods that share no factor make the stars and the hills look random.
	for x := 3; x < sc.width; x += 13 {
		g.Paint(grid.Rect(x, x*7%11, 1, 1), night.Blend(mist, 0.6))
	}
	for x := range sc.width {
		hill := sc.scale + (abs(x%37-18)+abs(x%23-11))*sc.scale/7
		g.Paint(grid.Rect(x, sc.pixelRows()-hill, 1, hill), ground)
	}
}

func abs(n int) int { return max(n, -n) }

func (sc scene) paintCreature(g *grid.Grid, c rules.Creature) {
	left := sc.centre(c) - spriteWidth*sc.scale/2 + sc.lunge(c)*sc.scale
	top := sc.pixelRows() - spriteHeight*sc.scale
	colors := palette(c)
	tint, strength := sc.tint(c)
	for letter, color := range colors {
		colors[letter] = color.Blend(tint, strength)
	}
	g.Stamp(image.Pt(left, top), spriteOf(sprites, sc.state, c), sc.scale, colors)
}

// paintNotes hangs the song between the two sides, as it belongs to neither.
func (sc scene) paintNotes(g *grid.Grid) {
	middle := (sc.centre(rules.Necromancer) + sc.centre(rules.EnemyE)) / 2
	g.Stamp(image.Pt(middle-4, 0), notes, 1, map[byte]grid.Color{'#': leaf})
}

// lunge returns how far the actor has stepped towards the other side, in pixels.
func (sc scene) lunge(c rules.Creature) int {
	switch {
	case sc.turn == nil || sc.turn.Actor() != c || sc.turn.Action == rules.StandStill || sc.frame >= impactFrame:
		return 0
	case c.IsHero():
		return 1
	default:
		return -1
	}
}

// tint returns the colour that washes over c, and how strongly.
func (sc scene) tint(c rules.Creature) (grid.Color, float64) {
	fading := float64(framesPerTurn-sc.frame) / (framesPerTurn - impactFrame)
	switch change := sc.change(c); {
	case change < 0:
		return bone, fading * fading
	case change > 0:
		return leaf, fading
	case sc.state.Paralysed[c]:
		return ice, 0.7
	default:
		return night, 0
	}
}

// change returns the health that c has just gained or, below zero, lost.
func (sc scene) change(c rules.Creature) int {
	if sc.turn == nil || sc.frame < impactFrame {
		return 0
	}
	return int(sc.turn.After.HP[c]) - int(sc.turn.Before.HP[c])
}

func boltColor(t rules.Turn) grid.Color {
	switch t.Action {
	case rules.Lance:
		return blood
	case rules.Paralyse:
		return ice
	default:
		return colorOf(t.Actor())
	}
}

func (sc scene) drawFigure(g *grid.Grid, c rules.Creature) {
	rows := spriteOf(figures, sc.state, c)
	for y, row := range rows {
		g.Print(sc.centre(c)-spriteWidth/2+sc.lunge(c), sc.plateTop()-len(rows)+y, row, ink(colorOf(c)))
	}
}

// drawChange floats the health that c has gained or lost up over its head.
func (sc scene) drawChange(g *grid.Grid, c rules.Creature) {
	change := sc.change(c)
	if change == 0 {
		return
	}
	style := boldInk(blood).Reversed()
	if change > 0 {
		style.Fg = leaf
	}
	y := sc.plateTop() - spriteHeight*sc.scale/2 + 1 - (sc.frame-impactFrame)/4
	g.WriteCentred(sc.centre(c), max(y, sc.sceneTop), style.Sayf(" %+d ", change))
}

// drawPlate writes c's name, health and condition under its feet.
func (sc scene) drawPlate(g *grid.Grid, c rules.Creature) {
	x, y := sc.centre(c), sc.plateTop()
	name := ink(colorOf(c))
	name.Bold, name.Reverse = true, c == sc.actor() && !sc.state.Over()
	g.WriteCentred(x, y, name.Say(c.String()))

	hp, full := int(sc.state.HP[c]), int(sc.start.HP[c])
	cells := 6 * sc.scale
	end := g.Write(x-(cells+4)/2, y+1, sc.Bar(hp, full, cells, ink(colorOf(c)), ink(stone))...)
	g.Print(end+1, y+1, strconv.Itoa(hp), ink(bone))

	switch {
	case !sc.state.Alive(c):
		g.WriteCentred(x, y+2, ink(mist).Say("dead"))
	case sc.state.Paralysed[c]:
		g.WriteCentred(x, y+2, ink(ice).Say("paralysed"))
	case sc.state.Ritual.CastBy(c):
		g.WriteCentred(x, y+2, ink(blood).Say("casting"))
	}
}

// actor returns whose turn the player is looking at.
func (sc scene) actor() rules.Creature {
	if sc.turn != nil {
		return sc.turn.Actor()
	}
	return sc.state.Actor
}
