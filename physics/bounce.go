package physics

// contact describes a and b, which are touching now.
func (w *World) contact(a, b ID) Contact {
	c := Contact{A: a, B: b}
	if b == Edge {
		_, c.Normal = w.secondsToEdge(&w.bodies[a], 0)
	} else {
		c.Normal = w.bodies[b].at(w.now).Sub(w.bodies[a].at(w.now)).Unit()
	}
	c.Speed = w.closingSpeed(c)
	return c
}

func (w *World) closingSpeed(c Contact) float64 {
	velocity := w.bodies[c.A].Velocity
	if c.B != Edge {
		velocity = velocity.Sub(w.bodies[c.B].Velocity)
	}
	return velocity.Dot(c.Normal)
}

// bounce reverses the closing speed, conserving momentum and energy.
func (w *World) bounce(c Contact, jammed bool) {
	speed := w.closingSpeed(c)
	if speed <= 0 {
		return
	}
	yieldA, yieldB := w.inverseMass(c.A), w.inverseMass(c.B)
	if jammed || yieldA+yieldB == 0 {
		w.SetVelocity(c.A, Vec{})
		if c.B != Edge {
			w.SetVelocity(c.B, Vec{})
		}
		return
	}
	change := c.Normal.Scale(2 * speed)
	w.push(c.A, change.Scale(-yieldA/(yieldA+yieldB)))
	w.push(c.B, change.Scale(yieldB/(yieldA+yieldB)))
}

func (w *World) inverseMass(id ID) float64 {
	if id == Edge {
		return 0
	}
	return 1 / w.bodies[id].Mass
}

func (w *World) push(id ID, change Vec) {
	if id != Edge {
		w.SetVelocity(id, w.bodies[id].Velocity.Add(change))
	}
}
