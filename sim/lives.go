package sim

// winLives gives a life each time the score has grown by PointsPerLife.
func (w *World) winLives() {
	if !w.traits.Lives {
		return
	}
	rules := &w.rules.Survival
	for i := range w.boats {
		b := &w.boats[i]
		if b.lives == 0 || b.score < b.nextLifeScore {
			continue
		}
		b.nextLifeScore += rules.PointsPerLife
		if b.lives < rules.MaxLives {
			b.lives++
			w.announce(LifeWon, b, 0, 0)
		}
	}
}

func (w *World) loseLife(b *boat) {
	if !w.traits.Lives {
		return
	}
	b.lives--
	if b.lives == 0 {
		w.announce(Eliminated, b, 0, 0)
	}
}

func (w *World) isOut(b *boat) bool { return w.traits.Lives && b.lives == 0 }

// isDecidedByLives is true once all are out, or the last one left has passed
// all its opponents, who then need not sit and watch.
func (w *World) isDecidedByLives() bool {
	if !w.traits.Lives || len(w.boats) == 0 {
		return false
	}
	var last *boat
	scoreToPass := 0
	for i := range w.boats {
		switch b := &w.boats[i]; {
		case w.isOut(b):
			scoreToPass = max(scoreToPass, b.score)
		case last != nil:
			return false
		default:
			last = b
		}
	}
	return last == nil || len(w.boats) > 1 && !w.setup.Friendly() && last.score > scoreToPass
}
