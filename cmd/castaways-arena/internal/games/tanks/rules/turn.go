package rules

import (
	"slices"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/board"
)

// obey carries out the parts of each command that nothing else can interfere with.
func (w *World) obey(commands []Command) {
	w.blasts = nil
	for seat, t := range w.tanks {
		c := commands[seat]
		t.turn = tankTurn{command: c, aim: t.pos}
		if c.Fire && t.missiles > 0 {
			t.missiles--
			t.turn.fired = true
		}
		if c.Rotate != "" {
			t.facing = c.Rotate.From(t.facing)
			t.turn.noisy = true
		} else if c.Move != "" {
			t.turn.aim = t.pos.Step(c.Move.From(t.facing))
		}
		if c.Shields != nil {
			t.shields = *c.Shields
		}
		if c.Radar != nil {
			t.radar = *c.Radar
		}
		if c.RadarPower != nil {
			t.radarPower = *c.RadarPower
		}
	}
}

// stopAndRecharge settles which tanks move, and serves those that will end this turn on a charger.
func (w *World) stopAndRecharge() {
	if !w.variant.chargesBySeat {
		stopContestedMoves(w.tanks)
	}
	for seat, t := range w.tanks {
		if w.variant.chargesBySeat {
			stopContestedMoves(w.tanks[:seat+1]) // as if the later seats were not there
		}
		w.recharge(t)
	}
}

// recharge serves a tank on a charger, unless it is already destroyed.
func (w *World) recharge(t *tank) {
	if t.destroyed() {
		return
	}
	switch t.destination() {
	case w.chargers.Health:
		t.health = min(t.health+w.variant.healthCharge, MaxHealth)
		t.turn.onHealthCharger = true
	case w.chargers.Energy:
		t.energy = min(t.energy+energyCharge, MaxEnergy)
		t.turn.onEnergyCharger = true
	}
}

// payForGear runs the shields, and then the radar on what is left.
func (w *World) payForGear() {
	for _, t := range w.tanks {
		t.shields = t.shields && t.energy > 0
		if t.shields {
			t.drain(shieldDrain)
		}
		t.radar = t.radar && (t.energy > 0 || t.radarPower == 0)
		if t.radar {
			t.radarPower = min(t.radarPower, t.energy)
			t.drain(t.radarPower)
		}
	}
}

// dropSpentShields comes after every hit, so that it never matters which of
// two missiles arrived first.
func (w *World) dropSpentShields() {
	for _, t := range w.tanks {
		t.shields = t.shields && (t.energy > 0 || w.variant.shieldsLinger)
	}
}

func (t *tank) drain(energy int)  { t.energy = max(t.energy-energy, 0) }
func (t *tank) damage(health int) { t.health = max(t.health-health, 0) }
func (t *tank) destroyed() bool   { return t.health == 0 }

func (w *World) dropPack() {
	if len(w.packs) < maxPacks && w.random.Float64() < packChance {
		w.packs = append(w.packs, w.freeCell())
	}
}

func (w *World) respawnDestroyed() {
	for _, t := range w.tanks {
		if t.destroyed() {
			w.blast(Destroyed, t)
			w.respawn(t)
		}
	}
}

func (w *World) breakStalemate() {
	reborn := func(t *tank) bool { return t.turn.reborn }
	if w.quietTurns < stalemateTurns || w.variant.killDelaysRespawn && slices.ContainsFunc(w.tanks, reborn) {
		return
	}
	w.quietTurns = 0
	for _, t := range w.tanks {
		w.respawn(t)
	}
}

// respawn keeps a tank's score and the settings of its shields and radar.
func (w *World) respawn(t *tank) {
	w.occupant.Set(t.pos, nil)
	w.spawn(t)
	t.turn = tankTurn{command: t.turn.command, reborn: true, noisy: t.turn.noisy && w.variant.respawnsAreHeard}
}

func (w *World) spawn(t *tank) {
	t.pos, t.facing = w.freeCell(), board.Directions()[w.random.Intn(4)]
	t.health, t.energy, t.missiles = MaxHealth, MaxEnergy, startMissiles
	w.occupant.Set(t.pos, t)
}

// freeCell draws an open cell with no tank, charger or pack. Every map has one.
func (w *World) freeCell() board.Pos {
	for {
		p := board.Pos{X: 1 + w.random.Intn(Size), Y: 1 + w.random.Intn(Size)}
		if w.clear(p) && !w.chargers.at(p) && !slices.Contains(w.packs, p) {
			return p
		}
	}
}
