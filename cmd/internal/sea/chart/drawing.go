package chart

import (
	"math"
	"slices"
	"strings"

	"github.com/castaways/castaways/cmd/internal/tomlfile"
	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/sim"
)

// The symbols of a map. Any other small letter marks a place for a happening.
const (
	waterSymbols     = ".~"
	passengerSymbols = "@&#" // by build
	reefSymbols      = "o*O" // from the smallest to the largest
	shipSymbols      = "A"
	startSymbols     = "1234"
)

// Limits on a map.
const (
	maxColumns, maxRows = 400, 200
	maxReefs            = 1000
)

// drawing is a map of any size, which is stretched over the sea.
type drawing struct {
	columns, rows int
	figures       []figure // all but the water, in reading order
	firstRow      int      // of the text, after any blank lines
}

// figure is one symbol of a drawing.
type figure struct {
	symbol      rune
	column, row int
}

func (f figure) isAmong(symbols string) bool { return strings.ContainsRune(symbols, f.symbol) }

func (f figure) isMark() bool { return 'a' <= f.symbol && f.symbol <= 'z' && !f.isAmong(reefSymbols) }

func readDrawing(f tomlfile.Table) (d drawing) {
	text, ok := f.Get("map").Text()
	picture := strings.TrimSpace(text)
	if !ok || picture == "" {
		f.Get("map").Want("a drawing of the sea between ''' and '''")
		return d
	}
	blank, _, _ := strings.Cut(text, picture)
	d.firstRow = strings.Count(blank, "\n")
	for line := range strings.Lines(picture) {
		symbols := []rune(strings.TrimSpace(line))
		if d.rows == 0 {
			d.columns = len(symbols)
		}
		switch place := (figure{row: d.rows}); {
		case d.rows == maxRows || len(symbols) > maxColumns:
			d.refuse(f, place, "is larger than the limit of %d columns by %d rows", maxColumns, maxRows)
		case len(symbols) != d.columns:
			d.refuse(f, place, "has %d columns in this row, but %d in its first", len(symbols), d.columns)
		}
		for column, symbol := range symbols {
			if f.Err() == nil {
				d.add(f, figure{symbol, column, d.rows})
			}
		}
		d.rows++
	}
	for player, symbol := range startSymbols[1:] {
		start, drawn := d.find(symbol)
		if _, earlier := d.find(rune(startSymbols[player])); drawn && !earlier {
			d.refuse(f, start, "has a start for boat %c, but none for boat %c", symbol, startSymbols[player])
		}
	}
	return d
}

func (d *drawing) add(f tomlfile.Table, next figure) {
	if next.isAmong(waterSymbols) {
		return
	}
	_, repeated := d.find(next.symbol)
	unique := next.isAmong(shipSymbols+startSymbols) || next.isMark()
	switch {
	case next.isAmong(passengerSymbols) && d.count(passengerSymbols) == maxPeople:
		d.refuse(f, next, "has more than the limit of %d swimmers", maxPeople)
	case next.isAmong(reefSymbols) && d.count(reefSymbols) == maxReefs:
		d.refuse(f, next, "has more than the limit of %d reefs", maxReefs)
	case !unique && !next.isAmong(passengerSymbols+reefSymbols):
		d.refuse(f, next, "has %q in column %d; the symbols are . for water, @ & # for swimmers, o * O for reefs, "+
			"A for the Asimov, 1 to 4 for boats, and other small letters for places", next.symbol, next.column+1)
	case unique && repeated:
		d.refuse(f, next, "has a second %q in column %d", next.symbol, next.column+1)
	}
	d.figures = append(d.figures, next)
}

func (d *drawing) refuse(f tomlfile.Table, at figure, format string, args ...any) {
	f.Get("map").RefuseRow(d.firstRow+at.row, format, args...)
}

func (d *drawing) find(symbol rune) (figure, bool) {
	if i := slices.IndexFunc(d.figures, func(f figure) bool { return f.symbol == symbol }); i >= 0 {
		return d.figures[i], true
	}
	return figure{}, false
}

func (d *drawing) count(symbols string) (n int) {
	for _, f := range d.figures {
		if f.isAmong(symbols) {
			n++
		}
	}
	return n
}

// outline returns a figure's place on the sea, and its size. A mark has none.
func (d *drawing) outline(f figure, rules *sim.Rules) sim.Circle {
	size, sea := rules.Sea.Size(), &rules.Sea
	c := sim.Circle{Centre: physics.Vec{
		X: float64(2*f.column+1) * size.X / float64(2*d.columns),
		Y: float64(2*f.row+1) * size.Y / float64(2*d.rows),
	}}
	switch {
	case f.isAmong(passengerSymbols):
		c.Radius = rules.Passengers.Radius
	case f.isAmong(reefSymbols):
		radii := []float64{sea.MinReefRadius, (sea.MinReefRadius + sea.MaxReefRadius) / 2, sea.MaxReefRadius}
		c.Radius = radii[strings.IndexRune(reefSymbols, f.symbol)]
	case f.isAmong(shipSymbols):
		c.Radius = sea.ShipRadius
	case f.isAmong(startSymbols):
		c.Radius = rules.Boat.Radius
	}
	return c
}

// check refuses bodies that overlap, or that do not fit on the sea.
func (d *drawing) check(f tomlfile.Table, rules *sim.Rules) {
	if f.Err() != nil {
		return
	}
	size := rules.Sea.Size()
	bodies := slices.DeleteFunc(slices.Clone(d.figures), figure.isMark)
	shipDrawn := d.count(shipSymbols) > 0
	usualShip := sim.Circle{Centre: size.Scale(0.5), Radius: rules.Sea.ShipRadius}
	var outlines []sim.Circle
	for _, body := range bodies {
		c := d.outline(body, rules)
		toEdge := min(c.Centre.X, c.Centre.Y, size.X-c.Centre.X, size.Y-c.Centre.Y)
		if body.isAmong(shipSymbols+startSymbols) && toEdge < c.Radius {
			d.refuse(f, body, "has %q in column %d, too near the edge to fit", body.symbol, body.column+1)
		}
		if !shipDrawn && overlap(c, usualShip) {
			d.refuse(f, body, "has %q in column %d, on the Asimov, which lies at the centre unless the map has an A",
				body.symbol, body.column+1)
		}
		if i := slices.IndexFunc(outlines, func(other sim.Circle) bool { return overlap(c, other) }); i >= 0 {
			d.refuse(f, body, "has %q in column %d, which overlaps the %q in row %d, column %d",
				body.symbol, body.column+1, bodies[i].symbol, bodies[i].row+1, bodies[i].column+1)
		}
		outlines = append(outlines, c)
	}
}

func overlap(a, b sim.Circle) bool {
	const slack = 1e-10 // bodies may touch
	return a.Centre.Sub(b.Centre).Len() < a.Radius+b.Radius-slack
}

func (d *drawing) lay(chart *sim.Chart, rules *sim.Rules, headings []sim.Heading) {
	for i, f := range d.figures {
		switch c := d.outline(f, rules); {
		case f.isAmong(reefSymbols):
			chart.Reefs = append(chart.Reefs, c)
		case f.isAmong(shipSymbols):
			chart.Ship = c.Centre
		case f.isAmong(passengerSymbols):
			const scatter = 6 // points of the compass from one swimmer's course to the next
			course := sim.Heading(i * scatter % sim.Headings)
			chart.Passengers = append(chart.Passengers, sim.Passenger{
				Position: c.Centre, Velocity: course.Vec().Scale(rules.Passengers.MeanSpeed),
				Build: sim.Build(strings.IndexRune(passengerSymbols, f.symbol)),
			})
		}
	}
	ship := chart.Ship
	if ship == (physics.Vec{}) {
		ship = rules.Sea.Size().Scale(0.5)
	}
	for player, symbol := range startSymbols[:d.count(startSymbols)] {
		start, _ := d.find(symbol)
		position := d.outline(start, rules).Centre
		heading := headingOf(position.Sub(ship))
		if player < len(headings) {
			heading = headings[player]
		}
		chart.Starts = append(chart.Starts, sim.Boat{Position: position, Heading: heading})
	}
}

// headingOf returns the point of the compass that is nearest to a direction.
func headingOf(direction physics.Vec) (nearest sim.Heading) {
	best := math.Inf(-1)
	for heading := range sim.Heading(sim.Headings) {
		if along := heading.Vec().Dot(direction); along > best {
			nearest, best = heading, along
		}
	}
	return nearest
}
