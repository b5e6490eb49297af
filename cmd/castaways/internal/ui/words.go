package ui

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/castaways/castaways/cmd/internal/lang"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/bots"
)

// ModeText is what screens say of a mode.
type ModeText struct {
	Mode    sim.Mode
	Name    string
	Motto   string // a few words, for a lobby
	Summary string // a sentence, for whoever chooses a mode
}

// modeTexts has one row for each mode, in English, and in the order in which the menu offers them.
var modeTexts = []ModeText{{
	sim.Gale, "Gale", "Surprises, sprints and a finale.",
	"The party game: ice, fog, rafts, a finale, and a sprint to ram with.",
}, {
	sim.Calm, "Calm", "A plain race, with four keys.",
	"A plain race: four keys, the reefs, and each other.",
}, {
	sim.Survival, "Survival", "Anchor to unload; lives run out.",
	"Anchor to unload. Every crash costs a life, and the ice gathers.",
}, {
	sim.Crew, "Crew", "All together, for one quota.",
	"All boats together against the gale, for one quota.",
}}

// Modes lists the modes as the menu offers them.
func Modes() (modes []sim.Mode) {
	for _, text := range modeTexts {
		modes = append(modes, text.Mode)
	}
	return modes
}

// ModeWords returns a mode's row, translated. A mode from a newer game has only its stored name.
func ModeWords(words *lang.Words, mode sim.Mode) ModeText {
	mode = cmp.Or(mode, sim.Modes()[0])
	for _, text := range modeTexts {
		if text.Mode == mode {
			return ModeText{mode, words.Lookup(text.Name), words.Lookup(text.Motto), words.Lookup(text.Summary)}
		}
	}
	return ModeText{Mode: mode, Name: string(mode)}
}

// ClockText returns a length of time as minutes and seconds.
func ClockText(ticks sim.Tick) string {
	seconds := int(ticks / sim.TicksPerSecond)
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}

// ShownName returns what screens call a player. The names that the game gives are stored in English, and translated.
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
