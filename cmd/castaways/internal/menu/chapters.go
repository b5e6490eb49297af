package menu

import (
	"github.com/castaways/castaways/input"
	"github.com/castaways/castaways/render"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

// chapter is the help on one subject. It quotes the rules in force.
type chapter struct {
	name  string
	cards []card
}

// card is a thing on the sea, with a few words on it or a player's keys.
type card struct {
	icon   render.Icon
	player sim.Player
	title  grid.Span
	text   string
	keys   []grid.Line
}

func (h *help) chapters() []chapter {
	var keys []card
	for player := range sim.Player(sim.MaxBoats) {
		keys = append(keys, h.keyCard(player))
	}
	return []chapter{
		{h.words.Phrase("Basics"), h.basics()},
		{h.words.Phrase("Keys"), keys},
		{modeName(h.words, sim.Gale), h.gale()},
		{modeName(h.words, sim.Survival), h.survival()},
		{modeName(h.words, sim.Crew), h.crew()},
	}
}

func (h *help) gain(icon render.Icon, title, text string) card {
	return card{icon: icon, title: h.theme.Good.Say(title), text: text}
}

func (h *help) danger(icon render.Icon, title, text string) card {
	return card{icon: icon, player: sim.Player2, title: h.theme.Alarm.Say(title), text: text}
}

func (h *help) fact(icon render.Icon, title, text string) card {
	return card{icon: icon, title: h.theme.Strong.Say(title), text: text}
}

func (h *help) basics() []card {
	w, rules := h.words, h.Rules
	advice := h.keys().Advice(h.session.Prefs.KeyMode(h.loop.ReportsReleases()), h.session.Prefs.Bindings[0].Steering)
	return []card{
		h.fact(render.BoatIcon, w.Phrase("Your boat."), advice+" "+w.Phrase("Esc or P pauses.")),
		h.gain(render.SwimmerIcon, w.Phrase("A swimmer."),
			w.Phrase("Row into them: +%d. A boat holds %d.", rules.Rescue.PickUpPoints, rules.Boat.Capacity)),
		h.gain(render.AsimovIcon, w.Phrase("The Asimov."),
			w.Phrase("Slow down beside her, and your swimmers climb aboard: +%d for each.",
				rules.Rescue.DeliveryPoints)),
		h.danger(render.ReefIcon, w.Phrase("A reef."),
			w.Phrase("A touch holds you for a moment. At speed it is a crash.")),
		h.danger(render.DamagedBoatIcon, w.Phrase("A crash."),
			w.Phrase("It spills swimmers, and costs one of %d hearts. With the last, you sink and get a new boat.",
				rules.Boat.Hull)),
		h.danger(render.RamIcon, w.Phrase("A ram."),
			w.Phrase("Drive your bow into the side of another boat, and pick up whoever falls out.")),
		h.fact(render.FullBoatIcon, w.Phrase("A full boat."),
			w.Phrase("It is slow to start and slow to stop. Take it to the Asimov.")),
		h.gain(render.AsimovIcon, w.Phrase("To win."),
			w.Phrase("Have the best score when time is up: after %s in a calm, or %s in a gale.",
				clock(rules.RoundSeconds(sim.Calm)), clock(rules.RoundSeconds(sim.Gale)))),
	}
}

func (h *help) gale() []card {
	w, gale := h.words, h.Rules.Gale
	return []card{
		h.gain(render.SprintingBoatIcon, w.Phrase("The sprint."),
			w.Phrase("Tap %s to sprint: to ram, to dodge, or to get there first. It recharges in %g s.",
				h.fifthKey(), gale.RechargeSeconds)),
		h.gain(render.RaftIcon, w.Phrase("A raft."),
			w.Phrase("Its swimmers board only a slow boat: +%d each. Stop, and risk a ram.", gale.RaftPoints)),
		h.gain(render.CaptainIcon, w.Phrase("The captain."),
			w.Phrase("Worth +%d at the Asimov, and everyone sees which boat has him.", gale.CaptainPoints)),
		h.gain(render.FullBoatIcon, w.Phrase("The finale."),
			w.Phrase("At the end, points are multiplied by %d. At any time, unloading a full boat earns +%d.",
				gale.FinaleFactor, gale.FullLoadPoints)),
		h.danger(render.IcebergIcon, w.Phrase("Icebergs."),
			w.Phrase("They herd the swimmers, and break a boat as a reef does.")),
		h.danger(render.CurrentIcon, w.Phrase("A current."),
			w.Phrase("It carries everyone along. Row with it, and mind the reefs.")),
		h.danger(render.FogIcon, w.Phrase("Fog."),
			w.Phrase("It hides the swimmers, but for those near a boat. Remember where they were.")),
		h.fact(render.AsimovIcon, w.Phrase("The Asimov sails."),
			w.Phrase("Your way home changes. Like all that happens, it is announced %g s ahead.", gale.WarningSeconds)),
	}
}

func (h *help) survival() []card {
	w, survival := h.words, h.Rules.Survival
	return []card{
		h.gain(render.AnchoredBoatIcon, w.Phrase("The anchor."),
			w.Phrase("Tap %s beside the Asimov: you unload only at anchor. Tap again to row on.", h.fifthKey())),
		h.danger(render.DamagedBoatIcon, w.Phrase("Lives."),
			w.Phrase("You have %d, and any crash costs one. Without lives you are out.", survival.Lives)),
		h.gain(render.SwimmerIcon, w.Phrase("A new life."),
			w.Phrase("You earn one for every %d points, up to %d. The best score wins.", survival.PointsPerLife,
				survival.MaxLives)),
		h.danger(render.IcebergIcon, w.Phrase("The ice."),
			w.Phrase("More icebergs gather as time goes by, and ever faster.")),
	}
}

func (h *help) crew() []card {
	w := h.words
	quota := func(boats int) int {
		view := sim.View{Rules: h.Rules, Mode: sim.Crew, Boats: make([]sim.Boat, boats)}
		return view.Quota()
	}
	friend := h.gain(render.FullBoatIcon, w.Phrase("One crew."),
		w.Phrase("All boats are on one side, and their points add up."))
	friend.player = sim.Player2
	return []card{
		friend,
		h.gain(render.AsimovIcon, w.Phrase("The quota."),
			w.Phrase("Reach it in %s, and you all win: %d points for two boats, %d for four.",
				clock(h.Rules.Crew.RoundSeconds), quota(2), quota(4))),
		h.fact(render.BoatIcon, w.Phrase("No rams."),
			w.Phrase("Boats only bump each other. Spread out, and share the sea.")),
		h.danger(render.IcebergIcon, w.Phrase("Still a gale."),
			w.Phrase("It brings the same ice, fog, rafts and finale, and you can sprint.")),
	}
}

func (h *help) fifthKey() string {
	return h.keys().Label(h.session.Prefs.Bindings[sim.Player1].Keys[input.Special])
}
