package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Order is the sequence in which the creatures take their turns, round after
// round. It is all that the dice decide, so a search has 24 or 120 starts to
// try and not 160,000 or 3,200,000.
type Order struct {
	places [maxCreatures]Creature
	size   uint8
}

func newOrder(creatures []Creature) Order {
	var o Order
	o.size = uint8(copy(o.places[:], creatures))
	return o
}

// fighters returns who fights in a battle with that many enemies.
func fighters(enemies int) []Creature {
	return []Creature{Priest, Bard, Necromancer, EnemyE, EnemyF}[:heroCount+enemies]
}

// Orders returns every order of a battle with that many enemies.
func Orders(enemies int) []Order {
	var orders []Order
	var extend func(placed []Creature)
	extend = func(placed []Creature) {
		if len(placed) == heroCount+enemies {
			orders = append(orders, newOrder(placed))
		}
		for _, c := range fighters(enemies) {
			if !slices.Contains(placed, c) {
				extend(append(placed, c))
			}
		}
	}
	extend(nil)
	return orders
}

// ParseOrder reads an order such as EPNB, in either letter case.
func ParseOrder(text string, enemies int) (Order, error) {
	for _, order := range Orders(enemies) {
		if strings.EqualFold(strings.TrimSpace(text), order.String()) {
			return order, nil
		}
	}
	return Order{}, fmt.Errorf("%q must have each of the letters %s once", text, newOrder(fighters(enemies)))
}

// Creatures returns those who fight, from the first to move to the last.
func (o Order) Creatures() []Creature { return o.places[:o.size] }

// Next returns who comes after c, round the end of the order if need be.
func (o Order) Next(c Creature) Creature {
	return o.places[(slices.Index(o.places[:], c)+1)%int(o.size)]
}

// Enemies returns how many enemies fight.
func (o Order) Enemies() int { return int(o.size) - heroCount }

func (o Order) String() string {
	var text strings.Builder
	for _, c := range o.Creatures() {
		text.WriteString(c.Letter())
	}
	return text.String()
}

// MarshalText writes the order as its letters.
func (o Order) MarshalText() ([]byte, error) { return []byte(o.String()), nil }

// Initiative is the roll of each creature who fights, indexed by Creature.
type Initiative []int

// RollInitiative rolls a d20 for everyone. intn draws a number in [0, n).
func RollInitiative(enemies int, intn func(n int) int) Initiative {
	rolls := make(Initiative, heroCount+enemies)
	for c := range rolls {
		rolls[c] = 1 + intn(DieSides)
	}
	return rolls
}

// Order puts the highest roll first. Ties go in the sequence PBNEF.
func (rolls Initiative) Order() Order {
	creatures := fighters(len(rolls) - heroCount)
	slices.SortStableFunc(creatures, func(a, b Creature) int { return cmp.Compare(rolls[b], rolls[a]) })
	return newOrder(creatures)
}
