package bots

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

func ladder() []character {
	return []character{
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
