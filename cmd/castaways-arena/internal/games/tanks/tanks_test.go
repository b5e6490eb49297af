package tanks

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/board"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/commands"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/game"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/tanks/picture"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/tanks/rules"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/referee"
	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/testkit/needs"
)

const testdata = "../../../../../testdata"

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"castaways-arena": func() {
		os.Exit(cli.Run(commands.Root(commands.Catalog{Refereed: []referee.Referee{referee.For(Game())}})))
	}})
}

func TestCommands(t *testing.T) {
	needs.Program(t, "python3")
	testscript.Run(t, testscript.Params{Dir: filepath.Join(testdata, "tanks")})
}

func load(tb testing.TB, mapName, variant string, seats int) *battlefield {
	tb.Helper()
	field, err := Game().Load(tb.Context(),
		game.Setup{Map: mapName, Seats: seats, Options: map[string]string{"rules": variant}})
	require.NoError(tb, err)
	return field.(*battlefield)
}

func start(tb testing.TB, field *battlefield, seed uint64) *match {
	tb.Helper()
	m, err := field.NewMatch(seed)
	require.NoError(tb, err)
	return m.(*match)
}

// playBots plays a whole match, and returns it with every turn's commands.
func playBots(tb testing.TB, field *battlefield, seed uint64, names ...string) (*match, [][]rules.Command) {
	tb.Helper()
	m := start(tb, field, seed)
	var players []game.Bot[rules.Sensors, rules.Command]
	for seat, name := range names {
		players = append(players, field.NewBot(name, game.Seat(seat), seed))
	}
	var turns [][]rules.Command
	for len(m.ToMove()) > 0 {
		for _, seat := range m.ToMove() {
			if err := m.Play(seat, players[seat].Move(m.View(seat))); err != nil {
				tb.Fatalf("%s, seed %d: %v", names[seat], seed, err)
			}
		}
		turns = append(turns, slices.Clone(m.commands))
		m.EndTurn()
	}
	return m, turns
}

func TestHardBeatsEasyFromBothSeats(t *testing.T) {
	const seeds = 500
	var fields []*battlefield
	for _, variant := range []string{"standard", "soar"} {
		for _, name := range Game().Info().Maps {
			fields = append(fields, load(t, name, variant, 2))
		}
	}
	for hard, names := range [][]string{{"hard", "easy"}, {"easy", "hard"}} {
		wins := 0
		for seed := range seeds {
			m, _ := playBots(t, fields[seed%len(fields)], uint64(seed), names...)
			if m.frame().Fates[hard] == picture.Won {
				wins++
			}
		}
		t.Logf("seat %d: hard won %d of %d", hard+1, wins, seeds)
		assert.GreaterOrEqual(t, wins, seeds*90/100)
	}
}

func TestEveryMapIsOfferedAndAllOfItCanBeReached(t *testing.T) {
	require.ElementsMatch(t, board.Names(builtInMaps), Game().Info().Maps)
	for _, name := range Game().Info().Maps {
		m := start(t, load(t, name, "standard", 2), 0)
		reached := slices.Collect(board.Reach(m.field.ground.Open, m.View(0).Pos))
		assert.Len(t, reached, rules.Size*rules.Size-strings.Count(m.field.ground.String(), "#"), name)
	}
}

func TestAVersion1MapOpensWhole(t *testing.T) {
	m := start(t, load(t, testdata+"/formats/tanks-map-v1.txt", "standard", 2), 0)
	assert.Equal(t, rules.Chargers{Health: board.Pos{X: 1, Y: 1}, Energy: board.Pos{X: 14, Y: 14}}, m.world.Chargers())
	rows := strings.Fields(m.field.ground.String())
	assert.Equal(t, "..##......##..", rows[2])
	assert.Equal(t, "..##..........", rows[11])
	assert.Equal(t, 13, strings.Count(m.field.ground.String(), "#"))
}

func TestTanksThatLandNoHitNeitherWinNorTie(t *testing.T) {
	m := start(t, load(t, "orchard", "standard", 3), 0)
	m.Forfeit(1, "it crashed")
	for len(m.ToMove()) > 0 {
		assert.Equal(t, []game.Seat{0, 2}, m.ToMove())
		m.EndTurn()
	}
	const account = "hits 0 (+0), kills 0 (+0), hits taken 0 (+0), deaths 0 (+0)"
	want := game.Outcome{Finished: true, Idle: "landed no hit", Note: "at the turn limit", Account: account}
	assert.Equal(t, want, m.Outcomes()[0])
	assert.False(t, m.Outcomes()[1].Finished)
	assert.Equal(t, []picture.Fate{picture.Idle, picture.Forfeited, picture.Idle}, m.frame().Fates)
	m.Forfeit(2, "it crashed")
	assert.Equal(t, picture.Idle, m.frame().Fates[0], "as the last one left")
}

func TestLongWordsAreCutBetweenCharacters(t *testing.T) {
	m := start(t, load(t, "orchard", "standard", 2), 0)
	require.NoError(t, m.Play(0, rules.Command{Doing: strings.Repeat("é", 1000)}))
	m.EndTurn()
	assert.Equal(t, strings.Repeat("é", 80), m.frame().Tanks[0].Command.Doing)
}

// BenchmarkTurn replays matches between hard tanks, so that only the rules and
// the sensors are timed. The goal is a seven/two of at most 5.
func BenchmarkTurn(b *testing.B) {
	type replay struct {
		field   *battlefield
		matches [][][]rules.Command // by seed, turn and seat
		turns   int
		spent   time.Duration
	}
	var two, seven replay
	for seats, r := range map[int]*replay{2: &two, 7: &seven} {
		r.field = load(b, "orchard", "standard", seats)
		for seed := range uint64(10) {
			_, turns := playBots(b, r.field, seed, slices.Repeat([]string{"hard"}, seats)...)
			r.matches = append(r.matches, turns)
		}
	}
	for b.Loop() {
		for _, r := range []*replay{&two, &seven} {
			for seed, turns := range r.matches {
				w := start(b, r.field, uint64(seed)).world
				began := time.Now()
				for _, commands := range turns {
					w.Step(commands)
				}
				r.spent, r.turns = r.spent+time.Since(began), r.turns+len(turns)
			}
		}
	}
	perTurn := func(r replay) float64 { return float64(r.spent) / float64(r.turns) }
	b.ReportMetric(perTurn(two), "ns/turn-of-two")
	b.ReportMetric(perTurn(seven), "ns/turn-of-seven")
	b.ReportMetric(perTurn(seven)/perTurn(two), "seven/two")
}
