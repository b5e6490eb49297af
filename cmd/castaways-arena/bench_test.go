//go:build unix

package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/game"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/race"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/race/track"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/rescue"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/tanks"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/player"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/referee"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/verdict"
	"github.com/castaways/castaways/cmd/internal/cli"
)

// parrot is the most trivial of players. Its arguments are its first move, and all its others.
func parrot() {
	lines := bufio.NewScanner(os.Stdin)
	for turn := 0; lines.Scan(); turn++ {
		fmt.Printf("{\"turn\":%d,\"move\":%s}\n", turn, os.Args[min(max(turn, 1), 2)])
	}
}

// BenchmarkTurn compares a refereed turn, the game's own work included, with
// only encoding its message and piping it there and back. The goal is at most 2.
func BenchmarkTurn(b *testing.B) {
	still := func(game.Seat, any) [2]string { return [2]string{"{}", "{}"} }
	b.Run("rescue", func(b *testing.B) { benchmarkTurn(b, rescue.Game(), still) })
	b.Run("race", func(b *testing.B) {
		benchmarkTurn(b, race.Game(), func(seat game.Seat, briefing any) [2]string {
			start := briefing.(track.Layout).Line[seat]
			return [2]string{fmt.Sprintf("[%d,%d]", start.X, start.Y), "[0,0]"}
		})
	})
	b.Run("tanks", func(b *testing.B) { benchmarkTurn(b, tanks.Game(), still) })
}

func benchmarkTurn[V, M any](
	b *testing.B, g game.Refereed[V, M], movesOf func(seat game.Seat, briefing any) [2]string,
) {
	b.Helper()
	info := g.Info()
	setup := game.Setup{Map: info.Maps[0], Seats: 2, Options: map[string]string{}, Dir: b.TempDir()}
	for _, option := range info.Options {
		setup.Options[option.Name] = option.Choices[0]
	}
	board, err := g.Load(b.Context(), setup)
	require.NoError(b, err)

	settings := referee.Settings{Seats: 2, Maps: info.Maps[:1], Options: setup.Options, Limits: referee.DefaultLimits()}
	var moves [2][2]string
	for seat := range game.Seat(2) {
		moves[seat] = movesOf(seat, board.Briefing())
		command := fmt.Sprintf("exec parrot '%s' '%s'", moves[seat][0], moves[seat][1])
		settings.Players = append(settings.Players, player.Player{Shell: command})
	}
	contest, err := referee.For(g).Open(b.Context(), settings)
	require.NoError(b, err)
	defer contest.Close()

	var refereed, bare time.Duration
	var turns int
	for b.Loop() {
		refereed += refereedTurns(b, contest)
		took, n := bareTurns(b, board, moves)
		bare, turns = bare+took, turns+n
	}
	b.ReportMetric(float64(refereed.Nanoseconds())/float64(turns), "ns/turn")
	b.ReportMetric(float64(refereed)/float64(bare), "x-bare-pipe")
}

// refereedTurns times a match from the end of its first turn, when its players have started.
func refereedTurns(b *testing.B, contest *referee.Contest) time.Duration {
	b.Helper()
	var first, last time.Time
	played, err := contest.Play(b.Context(), referee.Fixture{Players: []int{0, 1}, OnTurn: func() {
		if last = time.Now(); first.IsZero() {
			first = last
		}
	}})
	require.NoError(b, err)
	for _, result := range played {
		require.Equal(b, verdict.OK, result.Verdict, result.Reason)
	}
	return last.Sub(first)
}

// bareTurns plays the same match, and times only the round trips of the same turns.
func bareTurns[V, M any](b *testing.B, board game.Map[V, M], moves [2][2]string) (took time.Duration, turns int) {
	b.Helper()
	match, err := board.NewMatch(0)
	require.NoError(b, err)
	var ask [2]func(message any)
	for seat := range ask {
		var stop func()
		ask[seat], stop = startParrot(b, moves[seat])
		defer stop()
	}
	var asked [2]int
	for timed := false; len(match.ToMove()) > 0; timed = true {
		for _, seat := range match.ToMove() {
			asked[seat]++
			message := struct {
				Type string `json:"type"`
				Turn int    `json:"turn"`
				View V      `json:"view"`
			}{"turn", asked[seat], match.View(seat)}
			started := time.Now()
			if ask[seat](message); timed {
				took, turns = took+time.Since(started), turns+1
			}
		}
		for _, seat := range match.ToMove() {
			var move M
			require.NoError(b, json.Unmarshal([]byte(moves[seat][min(asked[seat], 2)-1]), &move))
			require.NoError(b, match.Play(seat, move))
		}
		match.EndTurn()
	}
	return took, turns
}

func startParrot(b *testing.B, moves [2]string) (ask func(message any), stop func()) {
	b.Helper()
	cmd := exec.Command("parrot", moves[:]...)
	in, err := cmd.StdinPipe()
	require.NoError(b, err)
	out, err := cmd.StdoutPipe()
	require.NoError(b, err)
	require.NoError(b, cmd.Start())
	encoder, lines := json.NewEncoder(in), bufio.NewScanner(out)
	ask = func(message any) {
		if encoder.Encode(message) != nil || !lines.Scan() {
			b.Fatal("the parrot died")
		}
	}
	ask("start")
	return ask, func() { in.Close(); require.NoError(b, cmd.Wait()) }
}

// BenchmarkLeagueCores compares a league of built-in bots, replays and all,
// on two cores and on one. The goal is at least 1.7.
func BenchmarkLeagueCores(b *testing.B) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var took [3]time.Duration
	for b.Loop() {
		for cores := 1; cores <= 2; cores++ {
			runtime.GOMAXPROCS(cores)
			root := arena()
			root.SetOut(io.Discard)
			root.SetErr(io.Discard)
			root.SetArgs([]string{
				"league", "rescue", "easy", "normal", "hard", "--seeds=8",
				"--out", b.TempDir(), "--jobs", strconv.Itoa(cores),
			})
			started := time.Now()
			require.NoError(b, root.Execute())
			took[cores] += time.Since(started)
		}
	}
	b.ReportMetric(float64(took[1])/float64(took[2]), "x-one-core")
}

// peakMemory is the program, followed by what Linux says of its memory.
func peakMemory() {
	code := cli.Run(arena())
	status, _ := os.ReadFile("/proc/self/status")
	os.Stdout.Write(status)
	os.Exit(code)
}

// BenchmarkLeagueMemory compares the peak resident memory of 10,000 matches,
// each with a process and a replay, with that of 1,000. The goal is at most 1.5.
func BenchmarkLeagueMemory(b *testing.B) {
	peakMB := func(matches int) float64 {
		output := run(b, fmt.Sprintf("peak-memory league rescue easy %sidle.sh --map %s --seeds %d --out %s",
			players, moment, matches/2, b.TempDir()))
		require.Contains(b, output, fmt.Sprintf("%d of %[1]d matches played", matches))
		found := regexp.MustCompile(`VmHWM:\s*(\d+) kB`).FindStringSubmatch(output)
		require.NotNil(b, found, "only Linux reports it")
		kB, _ := strconv.Atoi(found[1])
		return float64(kB) / 1024
	}
	var few, many float64
	for b.Loop() {
		few, many = peakMB(1000), peakMB(10_000)
	}
	b.ReportMetric(many, "peak-MB")
	b.ReportMetric(many/few, "x-1000-matches")
}
