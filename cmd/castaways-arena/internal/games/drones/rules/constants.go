// Package rules is the drones' treasure hunt itself: a maze, and what drones
// do and sense in it. It has no clock of its own and knows nothing of sockets.
package rules

import "time"

// The size of every maze, in cells. All that lies outside is wall.
const (
	Width  = 59
	Height = 34
)

// What is won and lost, in points.
const (
	movePoints   = -1 // a step or a turn, even against a wall
	takePoints   = -5 // whether or not anything is there
	shotPoints   = -10
	killPoints   = 1000
	killedPoints = -10
	pitPoints    = -1000
	coinPoints   = 1000
	ringPoints   = 500
)

// What a drone has, gains and loses, in units of energy.
const (
	FullEnergy   = 100
	ShotDamage   = 10
	poisonDamage = 20
	smallDose    = 10
	mediumDose   = 20
	largeDose    = 50
)

// How far the senses reach, in cells.
const (
	sightRange   = 10 // straight ahead
	hearingRange = 2  // by Manhattan distance, through walls too
)

// ItemAbsence is how long an item takes to return to its cell.
const ItemAbsence = 15 * time.Second
