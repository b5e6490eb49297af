package ui

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/castaways/castaways/cmd/internal/lang"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/bots"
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

// ShownName returns what screens call a rower. The names that the game gives are stored in English, and translated.
func ShownName(words *lang.Words, stored string) string {
	for player := range sim.Player(sim.MaxBoats) {
		if stored == "Player "+strconv.Itoa(player.Number()) {
			return words.Phrase("Player %d", player.Number())
		}
	}
	if slices.ContainsFunc(bots.Levels(), func(level bots.Level) bool { return level.Name() == stored }) {
		return words.Lookup(stored)
	}
	return stored
}

// Capitalised returns a text with its first letter in upper case.
func Capitalised(text string) string {
	_, size := utf8.DecodeRuneInString(text)
	return strings.ToUpper(text[:size]) + text[size:]
}
