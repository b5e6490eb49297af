package sim

// Look is a sea's light and weather. It is for pictures alone, and changes nothing in a round.
// The empty Look leaves the choice to the mode.
type Look string

// The looks.
const (
	Dawn  Look = "dawn"
	Noon  Look = "noon"
	Dusk  Look = "dusk"
	Night Look = "night"
	Storm Look = "storm"
	Oil   Look = "oil"
)

// Looks lists the looks.
func Looks() []Look { return []Look{Dawn, Noon, Dusk, Night, Storm, Oil} }
