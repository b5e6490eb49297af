package bots

// Level names a bot.
type Level string

// The rivals that people play against.
const (
	Easy   Level = "easy"
	Normal Level = "normal"
	Hard   Level = "hard"
)

// Habits that the rules should not reward. Each is Hard with one vice, and
// exists to be measured against it.
const (
	Reckless Level = "reckless" // rows at full speed as if there were no reefs
	Camper   Level = "camper"   // waits at the ship for whoever drifts by
	Rammer   Level = "rammer"   // hunts the other boat, and takes only what it spills
)

// Levels lists the rivals, weakest first.
func Levels() []Level { return []Level{Easy, Normal, Hard} }

// skill is all that sets one level apart from another.
type skill struct {
	reactionSeconds float64 // mean time between two decisions
	paceShare       float64 // of cruise speed, above which it rests its oars
	loadShare       float64 // of capacity, at which it heads home
	restSeconds     float64 // it catches its breath after each pick-up
	leadsTarget     bool    // aims where a passenger will be, not where they are
	plansAhead      bool    // weighs the next pick-up too, the way home, and the rival
	ramsFromLoad    int     // rams a rival with this many aboard; 0 never does
	ramRange        float64 // units within which it tries
	ignoresReefs    bool
	homeRange       float64 // units from the ship beyond which it fetches nobody; 0 is no limit
	onlySpilled     bool    // fetches nobody far from the rival
}

func (l Level) skill() skill {
	hard := skill{
		reactionSeconds: 0.1, paceShare: 1, loadShare: 1,
		leadsTarget: true, plansAhead: true, ramsFromLoad: 4, ramRange: 14,
	}
	switch l {
	case Easy:
		return skill{reactionSeconds: 0.7, paceShare: 0.25, loadShare: 0.3, restSeconds: 2}
	case Normal:
		return skill{reactionSeconds: 0.3, paceShare: 0.6, loadShare: 0.7, leadsTarget: true}
	case Reckless:
		hard.ignoresReefs = true
	case Camper:
		hard.homeRange = 16
	case Rammer:
		hard.ramsFromLoad, hard.ramRange, hard.onlySpilled = 1, 1e6, true
	}
	return hard
}
