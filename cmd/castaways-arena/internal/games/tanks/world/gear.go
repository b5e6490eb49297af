package world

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

// recharge serves the tanks that will end this turn on a charger. It revives none.
func (w *World) recharge() {
	for _, t := range w.tanks {
		if t.destroyed() {
			continue
		}
		switch t.destination() {
		case w.chargers.Health:
			t.health = min(t.health+w.rules.healthCharge, MaxHealth)
		case w.chargers.Energy:
			t.energy = min(t.energy+energyCharge, MaxEnergy)
		}
	}
}

// payForGear runs the shields, and then the radar on what is left.
func (w *World) payForGear() {
	for _, t := range w.tanks {
		if t.shields = t.shields && t.energy > 0; t.shields {
			t.drain(shieldDrain)
		}
		if t.radar = t.radar && t.energy > 0; t.radar {
			t.radarPower = min(t.radarPower, t.energy)
			t.drain(t.radarPower)
		}
	}
}

// dropSpentShields comes after every hit, so that it never matters which of
// two missiles arrived first.
func (w *World) dropSpentShields() {
	for _, t := range w.tanks {
		t.shields = t.shields && t.energy > 0
	}
}

func (t *tank) drain(energy int)  { t.energy = max(t.energy-energy, 0) }
func (t *tank) damage(health int) { t.health = max(t.health-health, 0) }
func (t *tank) destroyed() bool   { return t.health == 0 }
