package play_test

import (
	"bytes"
	"image/gif"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/castaways/internal/match"
	"github.com/castaways/castaways/cmd/castaways/internal/play"
	"github.com/castaways/castaways/cmd/castaways/internal/profile"
	"github.com/castaways/castaways/cmd/castaways/internal/profile/prefs"
	"github.com/castaways/castaways/cmd/internal/lang"
	"github.com/castaways/castaways/cmd/internal/testkit/screentest"
	"github.com/castaways/castaways/cmd/internal/tui/screen"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/input"
	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/bots"
)

const (
	countdown = 3*time.Second + 50*time.Millisecond
	whistle   = 1400 * time.Millisecond
)

func person(keys sim.Player) match.Seat { return match.Seat{Keys: keys} }
func rival(level bots.Level) match.Seat { return match.Seat{Rival: level} }

// emptySea returns a match without reefs or swimmers.
func emptySea(mode sim.Mode, seconds float64, seats ...match.Seat) match.Plan {
	plan := busySea(mode, seconds, seats...)
	rules := &plan.Setup.Rules
	rules.Sea.Reefs, rules.Passengers.Initial, rules.Passengers.ArrivalsPerSecond = 0, 0, 0
	return plan
}

func busySea(mode sim.Mode, seconds float64, seats ...match.Seat) match.Plan {
	rules := sim.DefaultRules()
	rules.Rescue.RoundSeconds, rules.Gale.RoundSeconds = seconds, seconds
	rules.Crew.RoundSeconds, rules.Survival.RoundSeconds = seconds, seconds
	return match.Plan{Setup: sim.Setup{Rules: rules, Seed: 7, Mode: mode}, Seats: seats, ShowsSeed: true}
}

// table is somebody at a match, and what has come of it.
type table struct {
	*screentest.User
	session  *profile.Session
	driver   *screentest.Driver
	options  play.Options
	report   match.Report
	outcomes []match.Outcome
}

// sit starts a match, after any changes to the table.
func sit(t *testing.T, plan match.Plan, changes ...func(*table)) *table {
	t.Helper()
	at := &table{session: profile.New(profile.Memory(), lang.Locale{}), driver: screentest.NewDriver()}
	at.driver.Width, at.driver.Height = 80, 24
	for _, change := range changes {
		change(at)
	}
	plan.Finished = func(outcome match.Outcome) match.Report {
		at.outcomes = append(at.outcomes, outcome)
		return at.report
	}
	first, err := play.New(at.session, plan, at.options)
	require.NoError(t, err)
	at.User = screentest.StartOn(t, at.driver, screentest.NewClock(), first)
	return at
}

// Wait lets time pass in long strides, as on a slow machine, which saves drawing most frames.
func (at *table) Wait(duration time.Duration) {
	const stride = 200 * time.Millisecond
	for ; duration > 0; duration -= stride {
		at.Clock.Advance(min(duration, stride))
		at.Loop.Step()
	}
}

// finish plays to the end of the round, and returns its boats.
func (at *table) finish() []sim.Boat {
	for before := len(at.outcomes); len(at.outcomes) == before && !at.Loop.NextWake().IsZero(); {
		at.Wait(200 * time.Millisecond)
	}
	return at.outcomes[len(at.outcomes)-1].View.Boats
}

func (at *table) celebrate() {
	at.finish()
	at.Wait(whistle)
}

func withReleases(at *table) { at.driver.Releases = true }

func onDisk(t *testing.T) func(*table) {
	t.Helper()
	store := profile.Store{DataDir: t.TempDir()}
	return func(at *table) { at.session = profile.New(store, lang.Locale{}) }
}

func oars(boats []sim.Boat) (all []sim.Oars) {
	for _, boat := range boats {
		all = append(all, boat.Oars)
	}
	return all
}

func TestFourPeopleShareAKeyboard(t *testing.T) {
	at := sit(t, emptySea(sim.Gale, 1, person(0), person(1), person(2), person(3)))
	at.Sees("Player 4", "sprint", "bring them to the ship")
	at.Wait(countdown)
	at.Press("w", terminal.Down, "t", "u")
	boats := at.finish()
	assert.Equal(t, []sim.Oars{sim.Ahead, sim.Astern, sim.Rest, sim.Ahead}, oars(boats))
	assert.Less(t, boats[2].Charge, boats[0].Charge, "the third has sprinted")
	assert.Equal(t, []string{"Player 1 0, Player 2 0, Player 3 0, Player 4 0 (seed 7)"}, at.session.Results)
}

func TestSomebodyAloneHasBothSetsOfKeysAndTheirOwnSteering(t *testing.T) {
	at := sit(t, emptySea(sim.Calm, 2, rival(bots.Easy), person(0)), func(at *table) {
		at.session.Prefs.Bindings[0].Steering = input.Compass
	})
	at.Sees("W A S D course", "You may also use ↑ ← ↓ →.")
	at.Wait(countdown)
	at.Press(terminal.Up)
	assert.Equal(t, sim.North, at.finish()[1].Heading)
}

func TestInTheCountdownOarsCountAndTurnsDoNot(t *testing.T) {
	at := sit(t, emptySea(sim.Survival, 1, person(0)))
	at.Press("w", "a")
	at.Wait(50 * time.Millisecond)
	at.Sees("W row", "Space anchor")
	before, _, _ := strings.Cut(at.Text(), "W row")
	row := strings.Count(before, "\n")
	column := grid.Width(before[strings.LastIndex(before, "\n")+1:])
	assert.True(t, at.Picture.At(column, row).Reverse, "the key lights up")
	boat := at.finish()[0]
	assert.Equal(t, sim.Ahead, boat.Oars)
	assert.Equal(t, sim.West, boat.Heading)
}

func TestWhereReleasesAreReportedKeysAreHeld(t *testing.T) {
	for rowing, want := range map[prefs.Rowing]sim.Oars{prefs.Auto: sim.Rest, prefs.Latch: sim.Ahead} {
		at := sit(t, emptySea(sim.Calm, 1, person(0), person(1)), withReleases, func(at *table) {
			at.session.Prefs.Rowing = rowing
		})
		at.Wait(countdown)
		at.Press("w", terminal.Up)
		at.Release("w")
		assert.Equal(t, []sim.Oars{want, sim.Ahead}, oars(at.finish()), rowing)
	}
}

func TestLosingTheFocusPausesAndAKeyHeldInThePauseRows(t *testing.T) {
	at := sit(t, emptySea(sim.Calm, 1, person(0), person(1)), withReleases)
	at.Wait(countdown)
	at.Press(terminal.Up)
	at.Send(terminal.Event{Kind: terminal.FocusLost})
	at.Wait(time.Minute)
	at.Sees("Paused")
	assert.Zero(t, at.Loop.NextWake(), "a pause costs nothing")
	at.Press("w", "p")
	assert.Equal(t, []sim.Oars{sim.Ahead, sim.Rest}, oars(at.finish()))
}

func TestAWindowThatIsTooSmallPauses(t *testing.T) {
	at := sit(t, emptySea(sim.Calm, 1, person(0)))
	at.Resize(40, 10)
	at.Resize(80, 24) // even between two frames
	at.Wait(time.Minute)
	at.Sees("Paused")
	assert.Empty(t, at.outcomes)
}

// rebinding stands for the settings.
type rebinding struct{ session *profile.Session }

func (rebinding) Draw(*grid.Grid) {}
func (r rebinding) Update(loop *screen.Loop, message screen.Message) {
	if _, opened := message.(screen.Opened); opened {
		r.session.Prefs.Bindings[0].Keys[input.Ahead], r.session.Prefs.Names[0] = "z", "Zoé"
		loop.Pop()
	}
}

func TestThePauseRestartsAndOpensTheSettings(t *testing.T) {
	at := sit(t, emptySea(sim.Calm, 2, person(0), rival(bots.Easy)), func(at *table) {
		at.options.Settings = func() screen.Screen { return rebinding{at.session} }
	})
	at.Wait(countdown + time.Second)
	at.Press(terminal.Escape, "r")
	at.Sees("Seed 7", "bring them to the ship")
	at.Press("p", terminal.Down, terminal.Down, terminal.Enter)
	at.Sees("Paused", "Zoé", "Z row")
	at.Press(terminal.Escape, "z")
	assert.Equal(t, sim.Ahead, at.finish()[0].Oars)
	assert.Len(t, at.outcomes, 1)
}

func TestOnePlayersKeysNeverAnswerAnothersPause(t *testing.T) {
	at := sit(t, emptySea(sim.Gale, 60, person(0), person(1)), func(at *table) {
		at.session.Prefs.Bindings[0].Keys[input.Port] = "q"
	})
	at.Wait(countdown)
	at.Press(terminal.Left, terminal.Escape, terminal.Down, terminal.Enter)
	at.Wait(2 * time.Second)
	at.Press("q")
	at.Sees("Paused", "X    Quit")
	at.Press("x")
	assert.True(t, at.Ended())
}

func TestAKeyThatIsStillBeingTappedNeverAnswersTheResult(t *testing.T) {
	for _, key := range []terminal.Key{"q", terminal.Enter, terminal.Space} {
		at := sit(t, emptySea(sim.Gale, 1, person(0), person(1)), func(at *table) {
			at.session.Prefs.Bindings[0].Keys[input.Port] = "q"
		})
		for range 9 {
			at.Press(key)
			at.Wait(time.Second)
		}
		at.Sees("It's a draw", "X quit")
		at.Wait(time.Second)
		at.Press(terminal.Enter)
		at.Sees("Seed 8")
	}
}

func TestABestOfThreeEndsWithTheSecondWin(t *testing.T) {
	plan := emptySea(sim.Calm, 1, person(0), rival(bots.Easy))
	plan.BestOf, plan.Setup.HeadStarts[0] = 3, 50
	at := sit(t, plan)
	at.celebrate()
	at.Sees("Player 1 wins by 50!", "Wins:  Player 1 1  Easy bot 0", "Enter next round")
	at.Press(terminal.Enter)
	at.Sees("Round 2, best of 3", "Seed 8")
	at.celebrate()
	at.Sees("Player 1 takes the best of 3!", "Wins:  Player 1 2  Easy bot 0", "Enter rematch")
	at.Press(terminal.Enter)
	at.Sees("Round 1, best of 3")
}

func TestAReportIsShownAndMayLeadOn(t *testing.T) {
	plan, next := emptySea(sim.Calm, 1, person(0)), emptySea(sim.Crew, 1, person(0))
	plan.SameSea, next.Title = true, "The next one"
	at := sit(t, plan, func(at *table) { at.options.InMenu = true })
	at.report = match.Report{Notes: []string{"Well rowed"}, Share: "first", Next: &next, NextLabel: "onward"}
	at.celebrate()
	at.Sees("Well rowed", "Enter onward", "R row again", "Q menu")
	at.Press("c")
	at.Sees("select it with the mouse")
	assert.Equal(t, "first", at.Clipboard)
	at.Press("r")
	at.Sees("Seed 7")
	at.report.Share = "second"
	at.celebrate()
	assert.Equal(t, []string{"Player 1 0 (seed 7)", "Player 1 0 (seed 7)", "second"}, at.session.Results)
	at.Press(terminal.Enter)
	at.Sees("The next one")
	at.Press(terminal.Escape)
	at.Sees("Q    Menu")
}

func TestTheResultShowsTheReplayAndSavesAGIF(t *testing.T) {
	at := sit(t, busySea(sim.Calm, 1, rival(bots.Hard), person(1)), onDisk(t))
	at.celebrate()
	at.Press("v")
	at.WaitFor("0:00/0:01")
	at.Press("q", "g", "g")
	at.Sees("Sav")
	at.Press(terminal.Enter) // too soon to wait for it
	require.Len(t, at.session.Warnings, 1)
	assert.Contains(t, at.session.Warnings[0], "Saved as")

	saved, err := filepath.Glob(filepath.Join(at.session.Store.DataDir, "gifs", "*.gif"))
	require.NoError(t, err)
	require.Len(t, saved, 1)
	content, err := os.ReadFile(saved[0])
	require.NoError(t, err)
	film, err := gif.DecodeAll(bytes.NewReader(content))
	require.NoError(t, err)
	assert.Greater(t, len(film.Image), 10)
	assert.InDelta(t, 300, film.Delay[len(film.Delay)-1], 1, "it ends on the result")
}

func TestAGhostRowsAlong(t *testing.T) {
	earlier := sit(t, emptySea(sim.Calm, 2, person(0)), onDisk(t))
	earlier.Press("w")
	earlier.finish()

	pictures := map[string]grid.Grid{}
	for _, ghost := range []string{"", "missing", earlier.outcomes[0].Replay} {
		synctest.Test(t, func(t *testing.T) {
			plan := emptySea(sim.Calm, 2, person(0))
			plan.Ghost = ghost
			at := sit(t, plan)
			synctest.Wait()
			at.Wait(time.Second)
			assert.Equal(t, ghost == earlier.outcomes[0].Replay, strings.Contains(at.Text(), "ghost"))
			at.Wait(countdown + 500*time.Millisecond)
			pictures[ghost] = at.Picture
		})
	}
	assert.True(t, assert.ObjectsAreEqual(pictures[""], pictures["missing"]))
	assert.False(t, assert.ObjectsAreEqual(pictures[""], pictures[earlier.outcomes[0].Replay]))
}

func TestAReplayStaysUntilANewOneHasBeenPlayed(t *testing.T) {
	plan := emptySea(sim.Calm, 1, person(0))
	path := filepath.Join(t.TempDir(), "final.replay")
	record := func(at *table) { at.options.RecordTo = path }
	sit(t, plan, record).finish()
	before, err := os.ReadFile(path)
	require.NoError(t, err)

	plan.Setup.Seed++
	at := sit(t, plan, record)
	at.Wait(2 * time.Second)
	at.Loop.Close()
	after, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, before, after)
}

func TestTheBellRingsOnlyForThoseWhoWantIt(t *testing.T) {
	for wanted, rings := range map[bool]int{false: 0, true: 2} {
		at := sit(t, emptySea(sim.Calm, 1, person(0)), func(at *table) { at.session.Prefs.Bell = wanted })
		at.celebrate()
		assert.Equal(t, rings, at.Bells)
	}
}

func TestRemindersGiveWayToABoat(t *testing.T) {
	at := sit(t, emptySea(sim.Calm, 60, person(0)), func(at *table) {
		at.session.Prefs.Bindings[0].Steering = input.Compass
	})
	row := func() int {
		above, _, _ := strings.Cut(at.Text(), "course")
		return strings.Count(above, "\n")
	}
	at.Wait(countdown)
	assert.Equal(t, at.Height-1, row())
	at.Press("s")
	at.Wait(3800 * time.Millisecond)
	assert.Less(t, row(), 4)
}

func TestWhoeverIsOutOfLivesNeedNotWaitForTheRivals(t *testing.T) {
	plan := emptySea(sim.Survival, 60, person(0), rival("rival1"), rival("rival1"))
	plan.Setup.Rules.Survival.Lives = 1
	plan.Setup.Chart = &sim.Chart{
		Starts: []sim.Boat{{Position: physics.Vec{X: 10, Y: 10}, Heading: sim.East}},
		Reefs:  []sim.Circle{{Centre: physics.Vec{X: 40, Y: 10}, Radius: 4}},
	}
	at := sit(t, plan)
	at.Press("w", "f")
	at.Wait(countdown + 4*time.Second)
	at.Sees("Out of lives. F skips")
	assert.Empty(t, at.outcomes)
	at.Press("f")
	at.Wait(100 * time.Millisecond)
	require.Len(t, at.outcomes, 1)
	assert.True(t, at.outcomes[0].View.Over())
	assert.Equal(t, []string{"Player 1", "Bento", "Bento 2"}, at.outcomes[0].Names)
}
