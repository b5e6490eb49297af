package room_test

import (
	"cmp"
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/castaways/internal/profile"
	"github.com/castaways/castaways/cmd/castaways/internal/room"
	"github.com/castaways/castaways/cmd/internal/lang"
	"github.com/castaways/castaways/cmd/internal/sea/chart"
	"github.com/castaways/castaways/cmd/internal/sea/replays"
	"github.com/castaways/castaways/cmd/internal/testkit/langtest"
	"github.com/castaways/castaways/cmd/internal/testkit/screentest"
	"github.com/castaways/castaways/cmd/internal/tui/screen"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/input"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

const (
	frame     = time.Second / 30
	countdown = 3*time.Second + 2*frame
	whistle   = 1400 * time.Millisecond
)

// party is a registry and its guests, in a bubble of synctest and on one fake clock.
type party struct {
	*testing.T
	registry *room.Registry
	clock    *screentest.Clock
	guests   []*guest
	results  []room.Result
	log      []string
	broken   atomic.Bool
}

// registryClock panics once when it is broken, in the goroutine of whichever round asks next.
type registryClock struct {
	screen.Clock
	broken *atomic.Bool
}

func (c registryClock) After(wait time.Duration) <-chan time.Time {
	if c.broken.Swap(false) {
		panic("a loose spring")
	}
	return c.Clock.After(wait)
}

type guest struct {
	*screentest.User
	visit   *room.Visit
	session *profile.Session
	stalled bool // has stopped reading
}

func emptySea(mode sim.Mode, seconds float64) room.Options {
	rules := sim.DefaultRules()
	rules.Sea.Reefs, rules.Passengers.Initial, rules.Passengers.ArrivalsPerSecond = 0, 0, 0
	rules.Rescue.RoundSeconds, rules.Gale.RoundSeconds = seconds, seconds
	rules.Crew.RoundSeconds, rules.Survival.RoundSeconds = seconds, seconds
	return room.Options{Setup: sim.Setup{Rules: rules, Seed: 7, Mode: mode}}
}

// withParty runs a party. The bubble fails the test if a goroutine outlives it.
func withParty(t *testing.T, options room.Options, run func(p *party)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		p := &party{T: t, clock: screentest.NewClock()}
		options.Clock, options.Folder = registryClock{p.clock, &p.broken}, cmp.Or(options.Folder, t.TempDir())
		options.Finished = func(result room.Result) { p.results = append(p.results, result) }
		options.Logf = func(format string, args ...any) { p.log = append(p.log, fmt.Sprintf(format, args...)) }
		p.registry = room.NewRegistry(options)
		defer p.close()
		run(p)
	})
}

func (p *party) close() {
	go p.registry.Close()
	synctest.Wait()
	p.clock.Advance(time.Second)
	synctest.Wait()
}

func (p *party) join(roomName, identity string, changes ...func(*profile.Session, *screentest.Driver)) *guest {
	s, driver := profile.New(profile.Memory(), lang.Locale{}), screentest.NewDriver()
	driver.Width, driver.Height = 60, 20
	for _, change := range changes {
		change(s, driver)
	}
	visit, err := p.registry.Join(roomName, s, identity)
	require.NoError(p, err)
	g := &guest{User: screentest.StartOn(p, driver, p.clock, visit), visit: visit, session: s}
	p.guests = append(p.guests, g)
	p.settle()
	return g
}

func (p *party) settle() {
	synctest.Wait()
	for _, g := range p.guests {
		if !g.stalled {
			g.Loop.Step()
		}
	}
}

func (p *party) press(g *guest, keys ...terminal.Key) {
	g.Press(keys...)
	p.settle()
}

func (p *party) wait(duration time.Duration) {
	const stride = 200 * time.Millisecond // within what a round catches up
	for ; duration > 0; duration -= stride {
		p.clock.Advance(min(duration, stride))
		p.settle()
	}
}

// start has guests say that they are ready, and returns after the countdown.
func (p *party) start(guests ...*guest) {
	for _, g := range guests {
		p.press(g, terminal.Enter)
	}
	p.wait(countdown)
}

// lastBoats reads the latest replay, which must be exact.
func (p *party) lastBoats() []sim.Boat {
	require.NotEmpty(p, p.results)
	recorded, err := replays.Open(p.Context(), p.results[len(p.results)-1].Replay, nil)
	require.NoError(p, err)
	require.NoError(p, recorded.Difference())
	var last sim.View
	recorded.View(recorded.End(), &last)
	return last.Boats
}

func TestTheRoundStartsWhenAllAreReadyAndEachHasTheirOwnKeys(t *testing.T) {
	withParty(t, emptySea(sim.Calm, 1), func(p *party) {
		ana := p.join("den", "")
		bia := p.join("den", "", func(s *profile.Session, d *screentest.Driver) {
			s.Language, s.Prefs.Names[0], d.Releases = lang.Portuguese, "Bia", true
			s.Prefs.Bindings[0].Keys[input.Astern] = "x"
		})
		p.press(ana, terminal.Enter, terminal.Enter)
		p.wait(time.Minute)
		ana.Sees("Marlin", "Bia", "Waiting for the others")
		bia.Sees("Marlin", "a postos")

		p.start(bia)
		assert.True(t, ana.visit.Playing())
		ana.Press("w", "x")
		bia.Press("x", "w")
		bia.Release("w")
		p.wait(time.Second + whistle + frame)
		ana.Sees("It's a draw", "rematch")
		bia.Sees("Deu empate")
		assert.Equal(t, []room.Player{{Name: "Marlin"}, {Name: "Bia"}}, p.results[0].Players)
		assert.Equal(t, "den", p.results[0].Room)
		assert.True(t, filepath.IsAbs(p.results[0].Replay))
		assert.Equal(t, sim.Ahead, p.lastBoats()[0].Oars)
		assert.Equal(t, sim.Astern, p.lastBoats()[1].Oars)

		p.wait(time.Second)
		p.press(bia, terminal.Enter)
		ana.Sees("Ready for more: Bia")
		p.start(ana)
		ana.Sees("Marlin (you)")
		p.wait(time.Second + whistle + frame)
		ana.Sees("Round 2", "2 draws")
		p.press(ana, "q")
		assert.True(t, ana.Ended())
		bia.Sees("Fora da sala: Marlin")
		p.join("den", "")
		assert.NotContains(t, bia.Text(), "Fora da sala")
	})
}

func TestALoneGuestGetsARivalInEveryMode(t *testing.T) {
	withParty(t, emptySea(sim.Calm, 1), func(p *party) {
		ana := p.join("den", "")
		for i, name := range []string{"Calm", "Gale", "Survival", "Crew"} {
			ana.Sees(name+", 0:01", "rival, level 3")
			p.start(ana)
			p.wait(time.Second + whistle + frame)
			assert.Len(t, p.lastBoats(), 2)
			assert.True(t, p.results[i].Players[1].Bot)
			p.press(ana, terminal.Escape, "m")
		}
	})
}

func charted(t *testing.T, text string) room.Options {
	t.Helper()
	path := filepath.Join(t.TempDir(), "own.toml")
	const common = "title.en = 'Pond'\ntitle.pt = 'Lago'\nstory = 'Once upon a tide.'\nseed = 9\nduration = 1\n"
	require.NoError(t, os.WriteFile(path, []byte(common+text), 0o600))
	c, err := chart.Find(path)
	require.NoError(t, err)
	return room.Options{Setup: c.Setup(0), Chart: c}
}

func TestAFriendlyChartIsPlayedByOneToFourBoatsOnItsOwnSea(t *testing.T) {
	withParty(t, charted(t, "stars.one = [777, 888, 999]\nstars.two = [777, 888, 999]"), func(p *party) {
		for boats := 1; boats <= sim.MaxBoats; boats++ {
			newcomer := p.join("den", "")
			p.press(newcomer, "m", "b")
			newcomer.Sees("Pond: Calm, 0:01.", "Once upon a tide.")
			p.start(p.guests...)
			p.wait(time.Second + whistle + frame)
			newcomer.Sees("Pond", "The first star takes 777")
			assert.Len(t, p.lastBoats(), boats)
			recorded, err := replays.Open(t.Context(), p.results[boats-1].Replay, nil)
			require.NoError(t, err)
			var first sim.View
			recorded.View(0, &first)
			assert.EqualValues(t, 9, first.Seed)
		}
	})
}

func TestAChartsHintsNameEachGuestsOwnKeys(t *testing.T) {
	withParty(t, charted(t, "[[hint]]\ntext = 'Pull with {row}!'"), func(p *party) {
		ana := p.join("den", "")
		bia := p.join("den", "", func(s *profile.Session, _ *screentest.Driver) {
			s.Prefs.Bindings[0].Keys[input.Ahead] = "x"
		})
		p.start(ana, bia)
		ana.Sees("Pull with W!")
		bia.Sees("Pull with X!")
	})
}

func TestOnAChartThatIsARaceALoneGuestGetsARival(t *testing.T) {
	withParty(t, charted(t, "friendly = false"), func(p *party) {
		ana := p.join("den", "", func(s *profile.Session, _ *screentest.Driver) { s.Language = lang.Portuguese })
		ana.Sees("Lago: Calmaria", "rival, nível 3", "melhor de")
	})
}

func TestOnlyTheHostChangesAFixedMode(t *testing.T) {
	options := emptySea(sim.Gale, 1)
	options.FixedMode = true
	withParty(t, options, func(p *party) {
		host, ana := p.join("den", ""), p.join("den", "")
		host.visit.Invite(room.Invitation{Command: "ssh den@example"})
		p.press(ana, "m", terminal.Enter)
		host.Sees("Gale", "ssh den@example")
		assert.NotContains(t, ana.Text(), "ssh")
		p.press(host, "m")
		ana.Sees("Survival", "Press Enter")
	})
}

func TestTheHostIsToldThatLeavingEndsTheGameForEverybody(t *testing.T) {
	withParty(t, emptySea(sim.Calm, 9), func(p *party) {
		host, ana := p.join("den", ""), p.join("den", "")
		host.visit.Invite(room.Invitation{})
		p.press(host, "v")
		host.Sees("Q stop hosting")
		p.start(ana)
		p.press(host, "q", terminal.Escape)
		p.wait(frame)
		host.Sees("the game ends for everybody", "Q stop hosting")
		p.press(host, "q")
		assert.True(t, host.Ended())
	})
}

func TestFourBoatsTwoOnOneKeyboardAndWhoeverWaitsRowsNext(t *testing.T) {
	withParty(t, emptySea(sim.Gale, 1), func(p *party) {
		pair := p.join("den", "")
		p.press(pair, "2")
		third, fourth, fifth, idle := p.join("den", ""), p.join("den", ""), p.join("den", ""), p.join("den", "")
		p.press(idle, "v")
		fifth.Sees("number 1 in the queue", "Watching (2): Manta (you), Krill")

		p.start(pair, third, fourth)
		fifth.Sees("You are watching")
		pair.Press("w", terminal.Down)
		fifth.Press("w")
		p.wait(time.Second + whistle + frame)
		var oars []sim.Oars
		for _, boat := range p.lastBoats() {
			oars = append(oars, boat.Oars)
		}
		assert.Equal(t, []sim.Oars{sim.Ahead, sim.Astern, sim.Rest, sim.Rest}, oars)

		p.wait(time.Second)
		p.start(fifth, pair, third)
		idle.Sees("You are watching")
		fourth.Sees("You are watching")
		p.wait(time.Second)
		assert.Equal(t, "Manta", p.results[1].Players[0].Name)
	})
}

func TestNobodyPausesOrSlowsTheOthers(t *testing.T) {
	withParty(t, emptySea(sim.Calm, 12), func(p *party) {
		ana, bia, cai := p.join("den", ""), p.join("den", ""), p.join("den", "")
		p.start(ana, bia, cai)
		bia.Send(terminal.Event{Kind: terminal.FocusLost})
		bia.Resize(1, 1)
		p.press(bia, "p")
		cai.stalled = true
		p.wait(10 * time.Second)
		ana.Sees("0:02")

		cai.stalled = false
		draws := cai.Draws
		p.press(cai, "s")
		cai.Sees("0:02")
		assert.LessOrEqual(t, cai.Draws, draws+2, "the frames that were missed are not queued")
		p.wait(2 * time.Second)
		assert.Equal(t, sim.Astern, p.lastBoats()[2].Oars, "the seat has survived the silence")
	})
}

func TestRoomsThatStartApartDrawOnOneBeat(t *testing.T) {
	withParty(t, emptySea(sim.Calm, 9), func(p *party) {
		ana, bia := p.join("den", ""), p.join("attic", "")
		p.press(ana, terminal.Enter)
		p.wait(frame / 3)
		p.start(bia)
		anaBefore, biaBefore := ana.Draws, bia.Draws
		for range 30 {
			p.wait(frame / 10)
			assert.Equal(t, ana.Draws-anaBefore, bia.Draws-biaBefore)
		}
		assert.Equal(t, 3, ana.Draws-anaBefore)
	})
}

func TestLeavingARoundTakesTwoKeys(t *testing.T) {
	withParty(t, emptySea(sim.Calm, 9), func(p *party) {
		ana, bia := p.join("den", ""), p.join("den", "")
		p.start(ana, bia)
		p.press(bia, "q", terminal.Escape)
		p.wait(frame)
		bia.Sees("A shared round goes on.", "Q leave", "Esc stay")
		p.press(bia, "q")
		assert.True(t, bia.Ended())
		p.wait(frame)
		ana.Sees("Orca has gone")
		p.wait(9 * time.Second)
		assert.Equal(t, room.Player{Name: "Orca", Bot: true}, p.results[0].Players[1])
	})
}

func TestOnlySomebodyAloneWithRivalsCanCallARoundOff(t *testing.T) {
	withParty(t, emptySea(sim.Calm, 180), func(p *party) {
		ana := p.join("den", "")
		p.start(ana)
		bia := p.join("den", "")
		ana.Sees("Orca has come in")
		p.press(bia, terminal.Escape, "l")
		p.wait(frame)
		assert.True(t, ana.visit.Playing())
		p.press(ana, terminal.Escape, "l")
		p.wait(frame)
		bia.Sees("Press Enter")
		assert.Empty(t, p.results)

		p.start(ana, bia)
		p.press(ana, terminal.Escape, "l")
		p.wait(frame)
		assert.True(t, ana.visit.Playing())
	})
}

func TestGuestsWhoDoAnythingNeverBreakARoom(t *testing.T) {
	keys := []terminal.Key{
		"enter", "enter", "enter", "esc", "q", "2", "v", "m", "b", "r", "l", "g", "n", "w", "tab", "space",
		"t", "i", "j",
	}
	for seed := range uint64(2) {
		withParty(t, emptySea(sim.Calm, 1), func(p *party) {
			chance := rand.New(rand.NewPCG(seed, 0))
			for range 300 {
				p.guests = slices.DeleteFunc(p.guests, func(g *guest) bool { return g.Ended() })
				switch deed := chance.IntN(30); {
				case len(p.guests) == 0, deed == 0:
					p.join("den", []string{"", "key"}[chance.IntN(2)])
				case deed < 7:
					p.wait(time.Second)
				default:
					p.press(p.guests[chance.IntN(len(p.guests))], keys[chance.IntN(len(keys))])
				}
			}
			assert.NotEmpty(t, p.results)
			assert.Empty(t, p.log)
			for _, g := range p.guests {
				g.visit.Leave()
			}
			p.wait(5 * time.Second)
			assert.Zero(t, p.registry.Len())
		})
	}
}

func TestWhoeverDropsCanComeBack(t *testing.T) {
	for name, c := range map[string]struct {
		identity     string
		noticedFirst bool
	}{
		"with a key": {"key", true}, "without one": {"", true}, "before the drop is noticed": {"key", false},
	} {
		withParty(t, emptySea(sim.Calm, 3), func(p *party) {
			ana, bia := p.join("den", "ana"), p.join("den", c.identity)
			p.start(ana, bia)
			if c.noticedFirst {
				bia.Loop.Close()
				p.wait(time.Second)
			}
			stranger, back := p.join("den", "stranger"), p.join("den", c.identity)
			bia.visit.Leave()
			p.wait(frame)
			if c.identity == "" {
				assert.NotContains(t, back.Text(), "You have the oars", "it is offered, not given")
				p.press(back, terminal.Enter)
			}
			assert.NotContains(t, stranger.Text(), "You have the oars")
			back.Sees("You have the oars again")
			back.Press("s")
			p.wait(3 * time.Second)
			assert.Equal(t, sim.Astern, p.lastBoats()[1].Oars, name)
			assert.Equal(t, room.Player{Name: "Orca"}, p.results[0].Players[1], name)
		})
	}
}

func TestWithoutAKeyASpectatorGetsABoatOnlyByAsking(t *testing.T) {
	withParty(t, emptySea(sim.Calm, 2), func(p *party) {
		ana, bia, cai := p.join("den", ""), p.join("den", ""), p.join("den", "")
		p.start(ana, bia, cai)
		late := p.join("den", "")
		bia.Loop.Close()
		cai.Loop.Close()
		p.wait(frame)
		late.Sees("Orca has gone. Was that you?", "Enter row as Orca", "J row as Coral")
		p.press(late, terminal.Enter, terminal.Enter, "s")
		late.Sees("Orca (you)")
		p.wait(2 * time.Second)
		assert.Equal(t, sim.Astern, p.lastBoats()[1].Oars)
		want := []room.Player{{Name: "Marlin"}, {Name: "Orca"}, {Name: "Coral", Bot: true}}
		assert.Equal(t, want, p.results[0].Players)
	})
}

func TestABestOfThreeStandsUntilItIsWonOrItsTermsChange(t *testing.T) {
	options := emptySea(sim.Calm, 1)
	options.Setup.HeadStarts[0] = 50
	withParty(t, options, func(p *party) {
		ana := p.join("den", "")
		round := func(number string) {
			p.press(ana, terminal.Enter)
			ana.Sees("Round " + number + ", best of 3")
			p.wait(countdown + time.Second + whistle + frame)
		}
		p.press(ana, "b")
		round("1")
		ana.Sees("Enter next round")
		p.press(ana, terminal.Escape)
		ana.Sees("Calm, 0:01, best of 3.", "1 win")
		round("2")
		ana.Sees("Marlin takes the best of 3!", "Enter rematch")
		round("1")
		p.press(ana, terminal.Escape, "m")
		round("1")
	})
}

func TestAPanicEndsOneRoundAndNothingElse(t *testing.T) {
	withParty(t, emptySea(sim.Calm, 1), func(p *party) {
		ana, bia := p.join("den", ""), p.join("attic", "")
		p.press(bia, terminal.Enter)
		p.broken.Store(true)
		p.start(ana)
		ana.Sees("That round broke down")
		require.Len(t, p.log, 1)
		assert.Contains(t, p.log[0], `room "den" broke down: a loose spring`)

		p.start(ana)
		p.wait(time.Second)
		require.Len(t, p.results, 2)
		assert.Equal(t, []string{"attic", "den"}, []string{p.results[0].Room, p.results[1].Room})
	})
}

func TestTheRoundStartsWhenTheOnlyOneNotReadyLeaves(t *testing.T) {
	withParty(t, emptySea(sim.Calm, 1), func(p *party) {
		ana, bia := p.join("den", ""), p.join("den", "")
		p.press(ana, terminal.Enter)
		p.press(bia, "q")
		ana.Sees("bring them to the ship")
	})
}

func TestChangingTheTermsTakesOthersReadinessBackOnlyAFewTimes(t *testing.T) {
	withParty(t, emptySea(sim.Calm, 1), func(p *party) {
		host, ana := p.join("den", ""), p.join("den", "")
		host.visit.Invite(room.Invitation{})
		meddle := func(keys ...terminal.Key) {
			pest := p.join("den", "")
			p.press(pest, keys...)
			p.press(pest, "q") // coming in anew earns no new turns
		}
		for _, key := range []terminal.Key{"m", "b", "l"} {
			p.press(ana, terminal.Enter)
			meddle(key, key)
			ana.Sees("Press Enter")
		}
		p.press(ana, terminal.Enter)
		meddle("m", "b", "r", "l")
		ana.Sees("Survival, 0:01, best of 5.", "Waiting for the others")

		p.press(host, "m")
		ana.Sees("Crew", "Press Enter")
		p.start(ana, host)
		p.wait(time.Second + whistle + frame)
		p.press(ana, terminal.Escape, terminal.Enter)
		meddle("m")
		ana.Sees("Calm", "Press Enter")
	})
}

func TestMostCanGoWithoutOneWhoIsNeverReady(t *testing.T) {
	withParty(t, emptySea(sim.Calm, 1), func(p *party) {
		idler := p.join("den", "")
		p.press(idler, "2")
		ana, bia, waiting := p.join("den", ""), p.join("den", ""), p.join("den", "")
		p.press(ana, terminal.Enter, "g")
		p.press(bia, terminal.Enter)
		p.press(idler, "g")
		assert.False(t, ana.visit.Playing(), "one is not most, and the choice is not the idler's")

		ana.Sees("G go without the rest")
		p.press(ana, "g")
		p.wait(countdown)
		idler.Sees("You are watching")
		waiting.Sees("You are watching")
		p.wait(time.Second + whistle + frame)
		assert.Equal(t, []room.Player{{Name: "Coral"}, {Name: "Beluga"}}, p.results[0].Players)
		p.press(idler, terminal.Escape)
		idler.Sees("Marlin", "Orca", "Press Enter")
	})
}

func TestNamesAreTextAndTellPeopleApart(t *testing.T) {
	withParty(t, emptySea(sim.Calm, 1), func(p *party) {
		ana, bia := p.join("\x1b[2Jden", ""), p.join("\x1b[2Jden", "")
		for _, g := range []*guest{ana, bia} {
			g.Press("n")
			g.Paste("[red]Zé\nq\n")
			p.press(g, terminal.Enter)
		}
		ana.Sees("?[2Jden", "[red]Zé 2")
		assert.Equal(t, "[red]Zé", bia.session.Prefs.Names[0])
	})
}

func TestRoomsAreLimitedAndLeaveNothingBehind(t *testing.T) {
	options := emptySea(sim.Calm, 3600)
	options.MaxRooms = 1
	withParty(t, options, func(p *party) {
		ana := p.join("den", "")
		_, err := p.registry.Join("attic", ana.session, "")
		require.EqualError(t, err, "All 1 rooms are in use. Try again later.")
		p.start(ana)
		ana.Loop.Close()
		assert.Equal(t, 1, p.registry.Len(), "the round waits for its guest")

		bia := p.join("attic", "") // but not at another's cost
		p.start(bia)
		bia.Loop.Close()
		p.wait(room.AbandonTime + time.Second)
		assert.Zero(t, p.registry.Len())
		assert.Empty(t, p.results, "neither round was finished")

		for range room.MaxGuests {
			_, err = p.registry.Join("hall", ana.session, "")
			require.NoError(t, err)
		}
		_, err = p.registry.Join("hall", ana.session, "")
		require.ErrorContains(t, err, "This room is full")
	})
}

func TestAReplayThatFailsCostsNoResult(t *testing.T) {
	options := emptySea(sim.Calm, 1)
	options.Folder = filepath.Join(os.DevNull, "replays")
	withParty(t, options, func(p *party) {
		p.start(p.join("den", ""))
		p.wait(time.Second)
		require.Len(t, p.results, 1)
		assert.Empty(t, p.results[0].Replay)
		assert.Contains(t, strings.Join(p.log, "\n"), "was not recorded")
	})
}

func TestEveryScreenIsWholeInBothLanguages(t *testing.T) {
	options := emptySea(sim.Survival, 1)
	options.Settings = func(*profile.Session) screen.Screen { return nil }
	for _, language := range []lang.Language{lang.English, lang.Portuguese} {
		for _, size := range []image.Point{{60, 20}, {120, 31}} {
			withParty(t, options, func(p *party) {
				guise := func(s *profile.Session, d *screentest.Driver) {
					s.Language, d.Width, d.Height = language, size.X, size.Y
				}
				look := func(guests ...*guest) {
					for _, g := range guests {
						listener := langtest.NewListener(p)
						g.session.Listen = listener.Hear
						g.Resize(size.X+1, size.Y) // so that nothing is drawn from memory
						g.Resize(size.X, size.Y)
						_, sea, _ := strings.Cut(g.Text(), "\n") // the status row may shorten names
						listener.AssertWhole(sea)
						assert.NotContains(p, sea, grid.Ellipsis)
						if testing.Verbose() {
							p.Log("\n" + g.Text())
						}
					}
				}
				host := p.join("den", "", guise)
				hostKey := "Host key SHA256:" + strings.Repeat("k", 43)
				host.visit.Invite(room.Invitation{
					Heading: "Send this:", Command: "ssh -p 2222 den@192.0.2.1", Notes: []string{hostKey},
				})
				p.press(host, "2", "r", "r")
				look(host)
				words := host.session.Words()
				p.press(host, "n")
				host.Sees(words.Phrase("Your name"), words.Phrase("save"), words.Phrase("cancel"))
				p.press(host, terminal.Enter)
				host.Sees(words.Phrase("The second player's name"))
				p.press(host, terminal.Enter)
				ana, bia, cai := p.join("den", "", guise), p.join("den", "", guise), p.join("den", "", guise)
				p.press(ana, terminal.Enter)
				look(host, ana, cai)
				p.press(cai, "v")
				look(cai)
				p.press(host, terminal.Enter)
				look(host, ana) // who may go without the third
				p.press(bia, terminal.Enter)
				look(ana, cai)
				p.wait(countdown)
				host.Press(terminal.Escape)
				ana.Press(terminal.Escape)
				bia.Loop.Close()
				p.wait(frame)
				look(host, ana, cai)
				p.wait(time.Second + whistle)
				look(host, ana, cai)
			})
		}
	}
}
