package ui

import (
	"fmt"

	"github.com/castaways/castaways/cmd/castaways/internal/lang"
	"github.com/castaways/castaways/sim"
)

// ModeWords returns a mode's name, and a sentence about it.
func ModeWords(words *lang.Words, mode sim.Mode) (name, about string) {
	switch mode {
	case sim.Gale:
		return words.Phrase("Gale"), words.Phrase("Surprises, sprints and a finale.")
	case sim.Survival:
		return words.Phrase("Survival"), words.Phrase("Anchor to unload; lives run out.")
	case sim.Crew:
		return words.Phrase("Crew"), words.Phrase("All together, for one quota.")
	}
	return words.Phrase("Calm"), words.Phrase("A plain race, with four keys.")
}

// ClockText returns a length of time as minutes and seconds.
func ClockText(ticks sim.Tick) string {
	seconds := int(ticks / sim.TicksPerSecond)
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}
