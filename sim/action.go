package sim

// anchorTicks is the least time between dropping the anchor and weighing it, so
// that a key which repeats or bounces does not undo itself at once.
const anchorTicks = TicksPerSecond / 4

// act obeys the fifth key, if the mode has one and it is ready.
func (w *World) act(b *boat) {
	if w.tick < b.actsAgain {
		return
	}
	switch gale := &w.rules.Gale; {
	case w.traits.FifthKey == Anchor:
		b.anchored = !b.anchored
		b.actsAgain = w.tick + anchorTicks
	case w.traits.FifthKey == Sprint && b.state != Aground:
		b.sprintEnds = w.tick + Ticks(gale.SprintSeconds)
		b.actsAgain = w.tick + Ticks(gale.RechargeSeconds)
		w.announce(Sprinted, b, 0, 0)
	}
}

func (w *World) isSprinting(b *boat) bool { return w.tick < b.sprintEnds }

// endSprint follows any hard contact, or the boat would drive on into what it hit.
func (w *World) endSprint(b *boat) { b.sprintEnds = 0 }

// charge returns how far the fifth key is toward working in the next tick, from 0 to 1.
func (w *World) charge(b *boat) float64 {
	var wait Tick
	switch w.traits.FifthKey {
	case NoFifthKey:
		return 0
	case Sprint:
		wait = Ticks(w.rules.Gale.RechargeSeconds)
	case Anchor:
		wait = anchorTicks
	}
	return 1 - float64(max(b.actsAgain-w.tick-1, 0))/float64(wait)
}
