package bots

import (
	"slices"

	"golang.org/x/exp/rand"
)

// Level names a bot. An unknown Level plays as Hard.
type Level string

// The three levels that lie beside the Ladder.
const (
	Easy   Level = "easy"
	Normal Level = "normal"
	Hard   Level = "hard"
)

// Habits that the rules should not reward. Each is a good rival with one vice,
// and exists to be measured against a good one.
const (
	Reckless  Level = "reckless"  // rows at full speed as if there were no reefs
	Camper    Level = "camper"    // waits at the ship for whoever drifts by
	Rammer    Level = "rammer"    // hunts the other boats, and takes only what they spill
	Oblivious Level = "oblivious" // never sprints, and ignores the happenings
)

// Levels lists easy, normal and hard.
func Levels() []Level { return []Level{Easy, Normal, Hard} }

// Ladder lists the ten rivals, "rival1" to "rival10", weakest first.
func Ladder() []Level {
	var levels []Level
	for _, c := range ladder {
		levels = append(levels, c.level)
	}
	return levels
}

// Name returns what the bot is called on a screen.
func (l Level) Name() string { return l.character().name }

// Habit says, in an English sentence, how to know the bot by its rowing. Only
// the Levels and the Ladder have one.
func (l Level) Habit() string { return l.character().habit }

type character struct {
	level       Level
	name, habit string
	skill       skill
}

func (l Level) character() character {
	all := slices.Concat(ladder, others())
	if i := slices.IndexFunc(all, func(c character) bool { return c.level == l }); i >= 0 {
		return all[i]
	}
	return character{level: l, name: string(l), skill: hard()}
}

// onTheDay returns the skill for one round. Good and bad days keep a match
// between neighbours on the ladder open.
func (c character) onTheDay(seed uint64) skill {
	for _, letter := range c.name {
		seed += uint64(letter) // or all would have their bad days together
	}
	draw := float64(rand.New(rand.NewSource(seed)).Float64())
	form := float64(2*draw) - 1
	factor := 1 + float64(form*c.skill.formSpread)
	c.skill.paceShare *= factor
	c.skill.reactionSeconds /= factor
	return c.skill
}

// skill is all that sets one level apart from another.
type skill struct {
	reactionSeconds float64 // mean time between two decisions
	paceShare       float64 // of cruise speed, above which it rests its oars
	formSpread      float64 // by this share its pace and its reaction time differ from round to round
	loadShare       float64 // of capacity, at which it heads home
	restSeconds     float64 // it catches its breath after each pick-up
	napSeconds      float64 // mean length of the naps that it takes now and then
	leadsTarget     bool    // aims where a passenger will be, not where they are
	plansAhead      bool    // weighs the next pick-up too, the way home, and its opponent
	leavesWith      int     // it starts rowing again while this many are still to be unloaded
	ramsFromLoad    int     // rams a boat with this many aboard; 0 never does
	ramRange        float64 // units within which it tries

	sprintShare  float64 // of its chances to sprint, those that it takes
	dodgeShare   float64 // likewise, to sprint away from a ram
	chaseRange   float64 // units within which it hunts a loaded boat, when it can sprint
	seeksPrizes  bool    // goes for rafts and the captain, and waits for the finale
	ignoresReefs bool
	homeRange    float64 // units from the ship beyond which it fetches nobody; 0 is no limit
	shunsHome    float64 // units from the ship within which it would rather fetch nobody
	sightsees    bool    // tours the sea with a full boat, until it is nearly too late
	shadows      bool    // would rather fetch those near its opponent
	showsOff     bool    // turns a full circle after unloading
	onlySpilled  bool    // fetches nobody far from its opponent
}

// The numbers here are tuned against each other with `castaways-harness balance`.

func easy() skill {
	return skill{reactionSeconds: 0.7, paceShare: 0.25, loadShare: 0.3, restSeconds: 2}
}

func normal() skill {
	return skill{
		reactionSeconds: 0.3, paceShare: 0.6, loadShare: 0.7, leadsTarget: true,
		sprintShare: 0.3, chaseRange: 12, seeksPrizes: true,
	}
}

func hard() skill {
	return skill{
		reactionSeconds: 0.1, paceShare: 1, loadShare: 1,
		leadsTarget: true, plansAhead: true, ramsFromLoad: 4, ramRange: 14,
		sprintShare: 1, dodgeShare: 1, chaseRange: 24, seeksPrizes: true,
	}
}

var ladder = []character{
	{"rival1", "Bento", "Goes sightseeing, and comes home only at the last minute.", skill{
		reactionSeconds: 0.9, paceShare: 0.25, loadShare: 0.3, restSeconds: 2, shunsHome: 30, sightsees: true,
	}},
	{"rival2", "Dora", "Never strays far from the Asimov, and likes a nap.", skill{
		reactionSeconds: 0.7, paceShare: 0.25, loadShare: 0.3, restSeconds: 2, napSeconds: 4, homeRange: 26,
	}},
	{"rival3", "Tito", "Rests after every swimmer, and goes home with three.", easy()},
	{"rival4", "Nina", "Rows flat out, and never looks out for reefs.", skill{
		reactionSeconds: 1.15, paceShare: 1, formSpread: 0.5, loadShare: 0.3, ignoresReefs: true, sprintShare: 0.5,
	}},
	{"rival5", "Zeca", "Turns a lap of honour after every delivery.", skill{
		reactionSeconds: 0.45, paceShare: 0.52, loadShare: 0.6, showsOff: true,
		sprintShare: 0.2, seeksPrizes: true,
	}},
	{"rival6", "Lia", "Follows you about, and goes for your swimmers.", skill{
		reactionSeconds: 0.45, paceShare: 0.58, formSpread: 0.3, loadShare: 0.6, shadows: true,
		sprintShare: 0.3, chaseRange: 16, seeksPrizes: true,
	}},
	{"rival7", "Otto", "Works the far edges, where newcomers drift in.", skill{
		reactionSeconds: 0.35, paceShare: 0.64, formSpread: 0.3, loadShare: 0.9, leadsTarget: true, shunsHome: 22,
		sprintShare: 0.6, dodgeShare: 0.5, chaseRange: 24, seeksPrizes: true,
	}},
	{"rival8", "Iara", "Never comes home until every seat is taken.", thorough()},
	{"rival9", "Bruno", "Rams any boat that has people in it.", skill{
		reactionSeconds: 0.2, paceShare: 0.78, loadShare: 1, leadsTarget: true, plansAhead: true,
		ramsFromLoad: 1, ramRange: 26,
		sprintShare: 1, dodgeShare: 1, chaseRange: 30, seeksPrizes: true,
	}},
	{"rival10", "Marina", "Plans two swimmers ahead, and wastes no stroke.", champion()},
}

func thorough() skill {
	return skill{
		reactionSeconds: 0.2, paceShare: 0.76, loadShare: 1, leadsTarget: true,
		sprintShare: 1, dodgeShare: 1, chaseRange: 24, seeksPrizes: true,
	}
}

func champion() skill {
	s := hard()
	s.leavesWith = 2
	return s
}

func others() []character {
	reckless, camper, rammer, oblivious := hard(), hard(), hard(), thorough()
	reckless.ignoresReefs = true
	camper.homeRange = 16
	rammer.ramsFromLoad, rammer.ramRange, rammer.chaseRange = 1, 1e6, 1e6
	rammer.onlySpilled, rammer.seeksPrizes = true, false
	oblivious.sprintShare, oblivious.dodgeShare, oblivious.chaseRange, oblivious.seeksPrizes = 0, 0, 0, false
	return []character{
		{Easy, "Easy bot", "Rests after every swimmer, and goes home with three.", easy()},
		{Normal, "Normal bot", "Rows at a steady pace, and goes home with seven.", normal()},
		{Hard, "Hard bot", "Plans two swimmers ahead, and wastes no stroke.", hard()},
		{Reckless, "Reckless bot", "", reckless},
		{Camper, "Camper bot", "", camper},
		{Rammer, "Rammer bot", "", rammer},
		{Oblivious, "Oblivious bot", "", oblivious},
	}
}
