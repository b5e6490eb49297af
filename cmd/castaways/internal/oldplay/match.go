package oldplay

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/castaways/castaways/cmd/castaways/internal/scores"
	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/replay"
	"github.com/castaways/castaways/cmd/internal/seaflags"
	"github.com/castaways/castaways/sim"
)

// Who is in a seat: Human, or the level of a bot.
type Who string

// Human is a person at the keyboard.
const Human Who = "human"

// Name returns what a bot is called on the screen.
func (w Who) Name() string { return strings.ToUpper(string(w[:1])) + string(w[1:]) + " bot" }

// Match is a round, and as many rematches as the players like.
type Match struct {
	Settings seaflags.Settings
	Players  [2]Who
	RecordTo string // if not empty, a file for the first round
}

// NewWorld returns the sea of the first round, or says what in the settings prevents it.
func (m Match) NewWorld() (*sim.World, error) {
	world, err := sim.NewRound(m.Settings.Rules, m.Settings.Seed)
	return world, m.Settings.Explain(err)
}

// Play runs rounds, the first on the given world, until the players leave.
func (m Match) Play(stage *ui.Stage, world *sim.World) error {
	var wins tally
	var recordErr error // reported at the end, as a full disk must not stop play
	for {
		r := newRound(stage, world, m.Players)
		if m.RecordTo != "" {
			var err error
			if r.asked, err = replay.Create(m.RecordTo, r.names, &r.view); err != nil {
				return cli.Usagef("--record: %w", err)
			}
			m.RecordTo = ""
		}
		err := r.play()
		if err := r.asked.Close(); err != nil {
			recordErr = fmt.Errorf("--record: %w", err)
		}
		outcome := r.conclude(&wins)

		rematch := false
		if err == nil && r.view.Over() {
			rematch, err = outcome.show()
		}
		if !rematch {
			return cmp.Or(recordErr, err)
		}
		if world, err = m.nextWorld(); err != nil {
			return errors.Join(recordErr, err)
		}
	}
}

// nextWorld moves on to the next seed, or stays with this one if the rules are
// so tight that the next seed's reefs find no room.
func (m *Match) nextWorld() (*sim.World, error) {
	next := (m.Settings.Seed + 1) % (cli.MaxSeed + 1)
	if world, err := sim.NewRound(m.Settings.Rules, next); err == nil {
		m.Settings.Seed = next
		return world, nil
	}
	return m.NewWorld()
}

// tally counts the rounds of a match.
type tally struct {
	wins  [2]int
	draws int
}

// conclude stores what a round leaves behind. Trouble with that is only told.
func (r *round) conclude(series *tally) *result {
	outcome := &result{round: r}
	warn := func(format string, args ...any) {
		outcome.trouble = fmt.Sprintf(format, args...)
		r.stage.Warn(outcome.trouble)
	}
	if err := cmp.Or(r.keepErr, r.kept.Close()); err != nil {
		warn("the replay was not kept: %v", err)
	} else if r.kept != nil {
		outcome.replayPath = r.kept.Path()
	}
	if !r.view.Over() {
		return outcome
	}
	if winner, decided := r.view.Leader(); decided {
		series.wins[winner]++
	} else {
		series.draws++
	}
	first, second := r.view.Boats[sim.Player1], r.view.Boats[sim.Player2]
	r.stage.Report(fmt.Sprintf("%s %d - %d %s (seed %d)",
		r.names[sim.Player1], first.Score, second.Score, r.names[sim.Player2], r.view.Seed))

	receipt, err := scores.Add(scores.Path(), r.entry())
	if receipt.Aside != "" {
		warn("the scores were damaged, and are kept as %s", receipt.Aside)
	}
	if err != nil {
		warn("the score was not saved: %v", err)
	}
	outcome.tally, outcome.place = *series, receipt.Place
	return outcome
}

func (r *round) entry() scores.Round {
	entry := scores.Round{
		Ended:         time.Now().UTC().Truncate(time.Millisecond),
		Seed:          r.view.Seed,
		Seconds:       r.view.Tick.Seconds(),
		StandardRules: r.view.Rules == sim.DefaultRules(),
	}
	for player, boat := range r.view.Boats {
		entry.Players[player] = scores.Player{Name: r.names[player], Bot: r.bots[player] != nil, Score: boat.Score, Delivered: boat.Delivered}
	}
	return entry
}
