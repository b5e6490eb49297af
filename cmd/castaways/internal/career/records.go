package career

import (
	"time"

	"github.com/castaways/castaways/cmd/castaways/internal/match"
	"github.com/castaways/castaways/cmd/castaways/internal/profile/progress"
	"github.com/castaways/castaways/cmd/castaways/internal/profile/scores"
	"github.com/castaways/castaways/cmd/internal/lang"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

// placesWorthTelling is how far down a table of scores a place is still news.
const placesWorthTelling = 10

func (k *scorekeeper) keepScore() {
	round := scores.Round{
		Ended:         time.Now().UTC().Truncate(time.Millisecond),
		Mode:          k.View.Mode,
		Seed:          k.View.Seed,
		Seconds:       k.View.Tick.Seconds(),
		StandardRules: k.hasStandardRules() && k.Plan.Setup.HeadStarts == [sim.MaxBoats]int{},
	}
	for boat, seat := range k.Plan.Seats {
		round.Players = append(round.Players, scores.Player{
			Name: k.Names[boat], Bot: !seat.IsPerson(),
			Score: k.View.Boats[boat].Score, Delivered: k.View.Boats[boat].Delivered,
		})
	}

	w := k.career.Words()
	receipt, err := k.career.Scores.Add(round)
	for _, aside := range receipt.Aside {
		k.warnOfAside(aside)
	}
	if err != nil {
		k.warn(w.Phrase("The score was not saved: %v", err))
		return
	}
	// A place is told only if it pushed an earlier round down, and never after a defeat.
	tookPlace := 0 < receipt.Place && receipt.Place <= min(receipt.Ranked, placesWorthTelling)
	if !tookPlace || k.personHadOpponent() && !k.personWon() {
		return
	}
	if receipt.Place == 1 {
		k.note(w.Phrase("A new best score!"))
	} else {
		k.note(w.Phrase("Number %d among the best scores.", receipt.Place))
	}
}

// keepHeadToHead counts the round for every pair with a person in it, and tells of a duel's record.
func (k *scorekeeper) keepHeadToHead(p *progress.Progress) {
	seats := k.Plan.Seats
	for first := range sim.Player(len(seats)) {
		for second := first + 1; int(second) < len(seats); second++ {
			one, other := k.career.Player(seats[first]), k.career.Player(seats[second])
			if one.Is(other) || !seats[first].IsPerson() && !seats[second].IsPerson() {
				continue
			}
			lead := k.View.Place(second) - k.View.Place(first)
			rivalry := p.AddMeeting(one, other, lead, k.wonFairly(first) || k.wonFairly(second))
			if len(seats) == 2 && rivalry.Rounds() > 1 {
				k.note(DescribeRivalry(k.career.Words(), rivalry))
			}
		}
	}
}

// Player returns who is in a seat, as the head-to-head record knows them.
func (c Career) Player(seat match.Seat) progress.Player {
	switch name := c.Names()[seat.Keys]; {
	case !seat.IsPerson():
		return progress.Player{Rival: seat.Rival}
	case name != "":
		return progress.Player{Name: name}
	}
	return progress.Player{Number: seat.Keys.Number()}
}

// PlayerName returns what to call one side of a rivalry.
func PlayerName(w *lang.Words, player progress.Player) string {
	switch {
	case player.Rival != "":
		return RivalName(w, player.Rival)
	case player.Name != "":
		return player.Name
	}
	return w.Phrase("Player %d", player.Number)
}

// DescribeRivalry says in a line who leads.
func DescribeRivalry(w *lang.Words, rivalry progress.Rivalry) string {
	const nameWidth = 14
	first, second := PlayerName(w, rivalry.Players[0]), PlayerName(w, rivalry.Players[1])
	return w.Phrase("All time: %s v %s, %d - %d",
		grid.Clip(first, nameWidth), grid.Clip(second, nameWidth), rivalry.Wins[0], rivalry.Wins[1])
}
