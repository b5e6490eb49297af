package menu_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/castaways/internal/menu"
	"github.com/castaways/castaways/cmd/castaways/internal/profile"
	"github.com/castaways/castaways/cmd/castaways/internal/profile/progress"
	"github.com/castaways/castaways/cmd/internal/lang"
	"github.com/castaways/castaways/cmd/internal/testkit/screentest"
	"github.com/castaways/castaways/cmd/internal/tui"
	"github.com/castaways/castaways/cmd/internal/tui/screen"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/sim"
)

// The rows of the main menu.
const (
	playRow = iota
	voyageRow
	ladderRow
	dailyRow
	inviteRow
	replaysRow
	scoresRow
	settingsRow
	helpRow
	quitRow
)

const (
	up, down, left, right = terminal.Up, terminal.Down, terminal.Left, terminal.Right
	enter, escape         = terminal.Enter, terminal.Escape
)

// user is somebody in the menu, whose rounds last a second.
type user struct {
	*screentest.User
	session *profile.Session
	invited []sim.Setup
}

func start(t *testing.T, s *profile.Session) *user {
	t.Helper()
	u, rules := &user{session: s}, sim.DefaultRules()
	for _, mode := range sim.Modes() {
		require.NoError(t, rules.Set(mode.DurationKey(), 1))
	}
	invite := func(setup sim.Setup) (screen.Screen, error) {
		u.invited = append(u.invited, setup)
		return nil, os.ErrPermission
	}
	driver := screentest.NewDriver()
	driver.Width, driver.Height = 80, 24
	u.User = screentest.StartOn(t, driver, screentest.NewClock(),
		menu.New(s, menu.Options{Rules: rules, Invite: invite}))
	return u
}

func inFolder(folder string) *profile.Session {
	return profile.New(profile.Store{ConfigDir: folder, DataDir: folder}, lang.Locale{})
}

// folderWith returns a folder with files, given as a name, a content, and so on.
func folderWith(t *testing.T, files ...string) string {
	t.Helper()
	folder := t.TempDir()
	for i := 0; i < len(files); i += 2 {
		require.NoError(t, os.WriteFile(filepath.Join(folder, files[i]), []byte(files[i+1]), 0o600))
	}
	return folder
}

func contentOf(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(content)
}

func progressOf(t *testing.T, s *profile.Session) *progress.Progress {
	t.Helper()
	stored, err := s.Progress.Load()
	require.NoError(t, err)
	return &stored
}

func (u *user) goTo(row int) {
	u.Press(terminal.Home)
	for range row {
		u.Press(down)
	}
}

func (u *user) choose(row int) {
	u.goTo(row)
	u.Press(enter)
}

// sitOut lets a round of a second go by, up to its result. Long strides save drawing most frames.
func (u *user) sitOut() {
	for range 45 {
		u.Clock.Advance(200 * time.Millisecond)
		u.Loop.Step()
	}
}

// selection returns the widest stretch of a row that is in reverse video.
func (u *user) selection() string {
	var widest, stretch string
	for y := range u.Height {
		for _, cell := range u.Picture.Row(y) {
			if stretch += cell.Glyph; !cell.Reverse {
				stretch = ""
			} else if len(stretch) > len(widest) && strings.TrimSpace(stretch) != "" {
				widest = stretch
			}
		}
	}
	return strings.Join(strings.Fields(widest), " ")
}

func TestANewcomerIsSteeredToTheLessonAndNobodyElse(t *testing.T) {
	t.Parallel()
	s := inFolder(t.TempDir())
	u := start(t, s)
	assert.Equal(t, "Voyage start here", u.selection())
	u.Press(enter)
	u.Sees("The voyage", " 1. ")

	_, err := s.Progress.Update(func(p *progress.Progress) { p.AddPassage(progress.Passage{Chart: "any", Boats: 1}) })
	require.NoError(t, err)
	assert.Equal(t, "Play", start(t, s).selection())
}

func TestMenusKeepTheirKeysAndShowTheSelectionWithoutColour(t *testing.T) {
	t.Parallel()
	u := start(t, profile.New(profile.Memory(), lang.Locale{}))
	u.Can = tui.Abilities{}
	u.Press("w", "w")
	assert.Equal(t, "Quit", u.selection())
	u.Press(up, up, up, "s", terminal.Space)
	assert.Equal(t, "Style < auto >", u.selection())
	u.Press("d", "d", "a", terminal.Tab)
	u.Sees("< graphics >")
	assert.Equal(t, "Palette < ocean >", u.selection())
	u.Press(up, up)
	assert.Equal(t, "Default keys", u.selection())
	u.Send(terminal.Event{Kind: terminal.KeyRepeated, Key: escape})
	u.Press("q")
	assert.Equal(t, "Settings", u.selection())
	u.Press(escape)
	assert.True(t, u.Ended())
}

func TestTheSeaDriftsBehindTheMenuButNotBehindAPause(t *testing.T) {
	t.Parallel()
	s := profile.New(profile.Memory(), lang.Locale{})
	inTheMenu, inAPause := start(t, s).User, screentest.Start(t, menu.Settings(s))
	for u, moves := range map[*screentest.User]bool{inTheMenu: true, inAPause: false} {
		before := u.Text()
		u.Wait(time.Second)
		assert.Equal(t, moves, u.Text() != before)
	}
	assert.Zero(t, inAPause.Loop.NextWake(), "a still sea costs nothing")
}

func TestTheSetUpOffersAGaleFirstAndRemembers(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	u := start(t, inFolder(folder))
	u.choose(playRow)
	u.Sees("< Gale >", "< Player 1 >", "< Bento, rival 1 >", "< nobody >")
	u.Press(right, down, down)
	u.Sees("To seat a friend")
	assert.NotContains(t, u.Text(), "Seed")
	u.Press(left, down, down, left, down, enter, right, down)
	u.Paste(" 123\n")
	u.Type("49")
	u.Press(terminal.Backspace, down, down, right, down, down, right, right)
	chosen := []string{"< Calm >", "< Player 2 >", "< Marina, rival 10 >", "< open water >", "< 1234 >",
		"< best of 3 >", "< +200 >"}
	u.Sees(chosen...)
	u.Press(enter)
	u.sitOut()

	tables, err := u.session.Scores.Tables()
	require.NoError(t, err)
	require.Len(t, tables, 1)
	round := tables[0][0]
	assert.Equal(t, sim.Calm, round.Mode)
	assert.Equal(t, uint64(1234), round.Seed)
	require.Len(t, round.Players, 3)
	assert.GreaterOrEqual(t, round.Players[1].Score, 200)
	assert.Equal(t, "Marina", round.Players[2].Name)

	later := start(t, inFolder(folder))
	later.Press(enter)
	later.Sees("Sea: open water, Seed: 1234")
	later.Press(terminal.End, enter)
	later.Sees(chosen...)
}

func TestChoicesThatThisProgramDoesNotKnowFallBack(t *testing.T) {
	t.Parallel()
	u := start(t, inFolder(folderWith(t, "progress.json", `{"version": 1, "choices": {"mode": "typhoon", "sea": "lava",
		"seats": ["none", "kraken", "none", "none", "human"], "head_starts": [-5], "seconds": -1, "best_of": 4}}`)))
	u.choose(playRow)
	u.Press(terminal.End, enter)
	u.Sees("< Gale >", "< Player 1 >", "< usual >", "< one at a time >")
	u.Press(enter)
	u.sitOut()
	u.Sees("rematch")
}

func TestARoundIsListedAfterwards(t *testing.T) {
	t.Parallel()
	u := start(t, inFolder(folderWith(t, "preferences.toml", "player1.name = 'Maria Aparecida dos Santos [red]'")))
	u.choose(playRow)
	u.Press(enter)
	u.sitOut()
	u.Press(escape, escape)
	u.Resize(120, 31)

	u.choose(scoresRow)
	u.Sees("Scores: Gale, 2 boats", "Maria Aparecida dos Santos [red]", "Bento", "No place: other rules")
	u.Press(right)
	u.Sees("Head to head", "Bento")
	u.Press(escape)
	u.choose(replaysRow)
	assert.Regexp(t, `Gale Maria Aparecida dos Santos \[red\]: \d+, Bento: \d+ 0:01`, u.selection())
	u.Press("k")
	u.Sees("Kept for good.")
	u.Resize(60, 20)
	assert.Regexp(t, `Gale Maria Ap.*…: \d+, Bento: \d+$`, u.selection(), "names give way, and scores stay")
	u.Press(enter)
	u.WaitFor("0:00")
}

func TestADailyRunIsListedAsSuch(t *testing.T) {
	t.Parallel()
	u := start(t, inFolder(t.TempDir()))
	u.choose(dailyRow)
	u.Press(enter)
	u.Wait(4 * time.Second)
	u.Press(escape, "q", escape)
	u.choose(replaysRow)
	assert.Contains(t, u.selection(), "Daily sea Player 1: ")
}

func TestTheHelpQuotesTheRulesAndKeysInForce(t *testing.T) {
	t.Parallel()
	rules := sim.DefaultRules()
	rules.Boat.Capacity, rules.Gale.CaptainPoints = 4, 777
	s := inFolder(folderWith(t, "preferences.toml", "player1.action = 'x'"))
	u := &user{User: screentest.Start(t, menu.New(s, menu.Options{Rules: rules}))}
	u.Press(terminal.End, up, enter)
	u.Sees("holds 4.", "ASIMOV")
	u.Press(right, right)
	u.Sees("Worth +777", "Tap X to sprint")
}

func TestAnInvitationUsesTheLastSetUp(t *testing.T) {
	t.Parallel()
	u := start(t,
		inFolder(folderWith(t, "progress.json", `{"version": 1, "choices": {"mode": "crew", "seconds": 120}}`)))
	u.choose(inviteRow)
	u.Sees("The room could not be opened.", "permission denied")
	require.Len(t, u.invited, 1)
	assert.Equal(t, sim.Crew, u.invited[0].Mode)
	assert.Equal(t, 120.0, u.invited[0].Rules.RoundSeconds(sim.Crew))
}

func TestDamagedProgressIsToldAndKept(t *testing.T) {
	t.Parallel()
	folder := folderWith(t, "progress.json", `{"version": 1, "voy`)
	u := start(t, inFolder(folder))
	u.Sees("Your progress did not load", "keeps a copy")
	u.Press(enter)
	u.choose(playRow)
	u.Press(enter)
	assert.Equal(t, `{"version": 1, "voy`, contentOf(t, filepath.Join(folder, "progress.json.bad-1")))
}

func TestANoticeFitsTheWindowHoweverMuchItQuotes(t *testing.T) {
	t.Parallel()
	damaged := `{"version": 1, "rounds": [{"ended": "` + strings.Repeat("x", 5000) + `"}]}`
	u := start(t, inFolder(folderWith(t, "scores.json", damaged)))
	u.Resize(60, 20)
	u.choose(scoresRow)
	u.Sees("Some scores did not load", "starts a new file", "OK")
}

func TestTwoSessionsInOneProcessDoNotTouchEachOther(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	host := start(t, inFolder(folder))
	guest := start(t, profile.New(profile.Memory(), lang.Locale{Lang: "pt_BR.UTF-8"}))
	t.Run("at the same time", func(t *testing.T) {
		for name, u := range map[string]*user{"Ana": host, "Bia": guest} {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				u.choose(settingsRow)
				u.choose(player1Row)
				u.Press(enter)
				u.Type(name)
				u.Press(enter, escape, escape)
				u.choose(playRow)
				u.Press(enter)
				u.sitOut()
				u.Press(escape, escape)
				u.choose(scoresRow)
			})
		}
	})
	host.Sees("Scores", "Ana")
	guest.Sees("Recordes", "Bia")
	assert.NotContains(t, host.Text(), "Bia")
	assert.NotContains(t, guest.Text(), "Ana")
	for _, name := range []string{"preferences.toml", "scores.json", "progress.json"} {
		assert.Contains(t, contentOf(t, filepath.Join(folder, name)), "Ana")
		assert.NotContains(t, contentOf(t, filepath.Join(folder, name)), "Bia")
	}
}
