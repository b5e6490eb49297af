package drones

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/spf13/cobra"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/commands"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/game"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/host"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/rules"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/server"
	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/testkit/needs"
)

const (
	sampleMaze   = "../../../../../testdata/formats/drones-maze-v1.txt"
	sampleReplay = "../../../../../testdata/formats/drones-v1.replay"
	freePort     = "--listen=127.0.0.1:0"
)

func arena() *cobra.Command {
	root := commands.Root(commands.Catalog{Others: []game.Game{Game()}})
	root.AddCommand(Command())
	return root
}

// output is what a running command has written so far.
type output struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (o *output) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.Write(p)
}

func (o *output) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.String()
}

// await returns the first match of a pattern, once there is one.
func (o *output) await(t *testing.T, pattern string) string {
	t.Helper()
	wanted := regexp.MustCompile(pattern)
	require.Eventually(t, func() bool { return wanted.MatchString(o.String()) }, time.Minute, 10*time.Millisecond,
		"%s in\n%s", pattern, o)
	return wanted.FindString(o.String())
}

type process struct {
	stdout, stderr output
	interrupt      context.CancelFunc
	wait           func() (exitCode int)
}

func start(t *testing.T, args ...string) *process {
	t.Helper()
	ctx, interrupt := context.WithTimeout(t.Context(), time.Minute)
	exit := make(chan int, 1)
	p := &process{interrupt: interrupt, wait: sync.OnceValue(func() int { return <-exit })}
	root := arena()
	root.SetArgs(args)
	root.SetOut(&p.stdout)
	root.SetErr(&p.stderr)
	root.SetContext(ctx)
	go func() { exit <- cli.Run(root) }()
	t.Cleanup(func() { p.wait() })
	return p
}

func startServer(t *testing.T, flags ...string) (p *process, address string) {
	t.Helper()
	p = start(t, append([]string{"drones", "serve", freePort, "--ready=0s"}, flags...)...)
	return p, p.stdout.await(t, `127\.0\.0\.1:\d+`)
}

func writeFile(t *testing.T, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file.txt")
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func TestEachMatchIsPrintedAndRecorded(t *testing.T) {
	t.Parallel()
	p, _ := startServer(t, "--game=100ms", "--gameover=0s", "--bots=2", "--seed=0", "--same-maze", "--format=json",
		"--record", filepath.Join(t.TempDir(), "new"))
	// On a busy machine, the bots may miss any number of matches.
	line := p.stdout.await(t, `\{"match":\d+,"seed":[1-9]\d*,"finished":true,.*"bot\d".*"bot\d".*\n`)
	p.interrupt()
	require.Zero(t, p.wait(), p.stderr.String())
	assert.Regexp(t, `^\{"listening":"127.0.0.1:\d+"\}\n\{"match":1,"seed":0,"finished":true,"players":\[`,
		p.stdout.String())

	var later result
	require.NoError(t, json.Unmarshal([]byte(line), &later))
	assert.EqualValues(t, later.Match-1, later.Seed)
	scenes, truncated, err := readScenes(later.Replay)
	require.NoError(t, err)
	assert.False(t, truncated)
	assert.Equal(t, rules.GenerateMaze(0), scenes[0].Maze, "--same-maze keeps the first seed's")
	later.Replay = ""
	assert.Equal(t, later, resultOf(scenes[len(scenes)-1].Frame))
}

func TestAnInterruptedMatchIsKeptAsItStood(t *testing.T) {
	t.Parallel()
	p, address := startServer(t, "--seed=7", "--map", writeFile(t, ">$"), "--record", t.TempDir())
	for _, drone := range []struct{ name, actions string }{{"Bia", "w\nt\n"}, {"Ana Maria", ""}, {"Cris", ""}} {
		socket, err := net.Dial("tcp", address)
		require.NoError(t, err)
		defer socket.Close()
		_, err = io.WriteString(socket, "name;"+drone.name+"\n"+drone.actions+"say;done\n")
		require.NoError(t, err)
		p.stderr.await(t, drone.name+": done")
	}
	p.interrupt()
	require.Zero(t, p.wait())

	assert.Contains(t, p.stdout.String(), `
Match 1, seed 7, stopped early
Rank  Name         Score  Energy  State
   1  Bia            994     100  alive
   2  Ana Maria        0     100  alive
   2  Cris             0     100  alive
Recorded in `)
	_, path, _ := strings.Cut(strings.TrimSpace(p.stdout.String()), "Recorded in ")
	scenes, truncated, err := readScenes(path)
	require.NoError(t, err)
	assert.False(t, truncated)
	assert.Len(t, scenes[len(scenes)-1].Players, 3)
}

func TestAMatchWithoutDronesLeavesNoFile(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	p, _ := startServer(t, "--game=100ms", "--gameover=0s", "--matches=1", "--seed=3", "--record", dir)
	require.Zero(t, p.wait())
	assert.Contains(t, p.stdout.String(), "Match 1, seed 3: nobody played")
	files, err := os.ReadDir(dir)
	require.NoError(t, err)
	assert.Empty(t, files)
}

func TestTheBotReconnectsAndLogsItsReasons(t *testing.T) {
	t.Parallel()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer listener.Close()
	bot := start(t, "drones", "bot", "--connect", listener.Addr().String(), "--name", "Amélia")

	// The first connection gets nonsense, and the second a real server.
	socket, err := listener.Accept()
	require.NoError(t, err)
	defer socket.Close()
	hello, err := bufio.NewReader(socket).ReadString('\n')
	require.NoError(t, err)
	assert.Equal(t, "name;Amelia\n", hello)
	_, err = io.WriteString(socket, "s;99;99;north;game;0;100\n")
	require.NoError(t, err)
	bot.stderr.await(t, "outside the maze; trying again every 1s")

	maze, err := loadMaze(writeFile(t, ">$"))
	require.NoError(t, err)
	ctx, stop := context.WithCancel(t.Context())
	served := make(chan error)
	s := server.New(host.New(host.Settings{Game: time.Hour, Maze: maze}), 10)
	go func() { served <- s.Serve(ctx, listener, func(host.Frame) error { return nil }) }()
	bot.stdout.await(t,
		` 0,0 east +score +0 +energy 100 +forward +exploring 1,0\n`+
			`.* 1,0 east +score +-1 +energy 100 +take +treasure here\n`)
	bot.interrupt()
	assert.Zero(t, bot.wait())
	stop()
	assert.NoError(t, <-served)
}

func TestThePythonKitFindsTreasure(t *testing.T) {
	t.Parallel()
	python, dir := needs.Program(t, "python3"), t.TempDir()
	require.Zero(t, start(t, "kit", "drones", "python", dir).wait())
	p, address := startServer(t, "--map", writeFile(t, "O.>.#\n###$#"))

	var log output
	kit := exec.CommandContext(t.Context(), python,
		append([]string{filepath.Join(dir, "drone.py")}, strings.Split(address, ":")...)...)
	kit.Stdout, kit.Stderr = &log, &log
	require.NoError(t, kit.Start())
	log.await(t, `\(3, 1\) south 988 `)
	p.stderr.await(t, "starter joined")

	p.interrupt()
	assert.Error(t, kit.Wait())
	assert.Contains(t, log.String(), "Is 'castaways-arena drones serve' running?")
}

func TestAPrintedMazeIsReadBackHoweverItIsSaved(t *testing.T) {
	generated := start(t, "drones", "map", "--seed=7")
	require.Zero(t, generated.wait())
	drawing := generated.stdout.String()
	assert.Len(t, drawing, 34*60)

	checked := start(t, "drones", "map", "--map",
		writeFile(t, "\ufeff"+strings.ToLower(strings.ReplaceAll(drawing, "\n", " \r\n"))))
	require.Zero(t, checked.wait())
	assert.Equal(t, drawing, checked.stdout.String())
}

func TestWrongCalls(t *testing.T) {
	file := writeFile(t, "..\n.k")
	for want, args := range map[string][]string{
		"file.txt: line 2, column 2: 'k'":  {"serve", freePort, "--map", file},
		"--map: open nowhere.txt":          {"serve", freePort, "--map", "nowhere.txt"},
		"--record: mkdir":                  {"serve", freePort, "--record", file},
		"from 0 to 64":                     {"serve", freePort, "--bots=65"},
		"a time with its unit":             {"serve", freePort, "--game=10"},
		"must be HOST:PORT":                {"serve", "--listen=127.0.0.1:65536"},
		`"" for "--connect" flag: must be`: {"bot", "--connect="},
		"--name must not be empty":         {"bot", "--connect=127.0.0.1:0", "--name= "},
	} {
		p := start(t, append([]string{"drones"}, args...)...)
		assert.Equal(t, 2, p.wait(), want)
		assert.Contains(t, p.stderr.String(), want)
		assert.Empty(t, p.stdout.String())
	}
}

func TestATakenPortIsAFailure(t *testing.T) {
	_, address := startServer(t)
	second := start(t, "drones", "serve", "--listen", address)
	assert.Equal(t, 1, second.wait())
	assert.Contains(t, second.stderr.String(), "choose another address with --listen")
}

func TestTheServerListensOnlyOnThisMachineByDefault(t *testing.T) {
	assert.Equal(t, "127.0.0.1:8888", serveCommand().Flag("listen").DefValue)
}
