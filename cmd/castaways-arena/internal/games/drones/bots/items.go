package bots

import (
	"cmp"
	"slices"
	"time"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/board"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/host"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/rules"
)

const (
	lowEnergy = 70 // at or below which a potion is worth a journey
	maxDetour = 30 // actions to a treasure, while there is more to explore
)

// spot is a cell where an item has been seen. Items return to their cells.
type spot struct {
	board.Pos
	kind rules.Light   // a weak light becomes another once its item has been tried
	due  time.Duration // when it should be there again
}

func (p *mind) spotHere() *spot {
	if i := slices.IndexFunc(p.spots, func(s spot) bool { return s.Pos == p.Status.Pos }); i >= 0 {
		return &p.spots[i]
	}
	return nil
}

func (p *mind) noteItem() {
	switch here := p.spotHere(); {
	case here == nil:
		if p.Senses.Light != rules.NoLight {
			p.spots = append(p.spots, spot{Pos: p.Status.Pos, kind: p.Senses.Light})
		}
	case p.last == rules.Take:
		here.due = p.now() + rules.ItemAbsence
		if here.kind == rules.WeakLight {
			here.kind = p.kindTaken()
		}
	case p.Senses.Light == rules.NoLight && here.due < p.now():
		here.due = p.now() + rules.ItemAbsence/2 // another drone took it, who knows when
	}
}

// kindTaken tells by its effect what kind of item was just taken.
func (p *mind) kindTaken() rules.Light {
	switch {
	case p.Status.Score > p.before.Score:
		return rules.BlueLight
	case p.Status.Energy < p.before.Energy:
		return rules.GreenLight
	}
	return rules.RedLight
}

func (p *mind) takeItem() (Decision, bool) {
	if p.Senses.Light == rules.NoLight {
		return Decision{}, false
	}
	switch p.spotHere().kind {
	case rules.BlueLight:
		return Decision{rules.Take, "treasure here"}, true
	case rules.RedLight:
		return Decision{rules.Take, "a potion here, and energy to regain"}, p.Status.Energy < rules.FullEnergy
	case rules.WeakLight:
		return Decision{rules.Take, "an unknown item here, and energy to risk it"}, p.Status.Energy > lowEnergy
	}
	return Decision{}, false
}

func (p *mind) fetchPotion() (Decision, bool) {
	if p.Status.Energy > lowEnergy {
		return Decision{}, false
	}
	return p.fetch(rules.RedLight, anyLength, "low on energy, so going for the potion at")
}

func (p *mind) fetchTreasure() (Decision, bool) {
	limit := maxDetour
	if p.explored {
		limit = anyLength
	}
	return p.fetch(rules.BlueLight, limit, "going back for the treasure at")
}

// fetch sets out for the nearest item of a kind that will be back on arrival.
func (p *mind) fetch(kind rules.Light, limit int, errand string) (Decision, bool) {
	var ready []board.Pos
	for _, s := range p.spots {
		distance := s.Distance(p.Status.Pos)
		if s.kind == kind && 0 < distance && distance <= limit && s.due < p.now()+time.Duration(distance)*host.Tick {
			ready = append(ready, s.Pos)
		}
	}
	if len(ready) == 0 {
		return Decision{}, false
	}
	return p.setOut(errand, limit, oneOf(ready...))
}

// awaitTreasure waits, which is free, where the next treasure is due.
func (p *mind) awaitTreasure() (Decision, bool) {
	treasures := slices.DeleteFunc(slices.Clone(p.spots), func(s spot) bool { return s.kind != rules.BlueLight })
	if len(treasures) == 0 {
		return Decision{}, false
	}
	next := slices.MinFunc(treasures, func(a, b spot) int { return cmp.Compare(a.due, b.due) })
	if next.Pos == p.Status.Pos {
		return Decision{Reason: "for the treasure here to return"}, true
	}
	return p.setOut("going to wait for the treasure at", anyLength, oneOf(next.Pos))
}
