package language

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"strings"
)

var golang = &Language{
	Name:           "Go",
	Extensions:     []string{".go"},
	Main:           goMain,
	Sample:         goSample,
	Advice:         "\nPlayers need Go 1.21 or later, which go.dev/dl has",
	IgnoresShebang: true,
	Plan:           planGo,
	programs:       []program{goCommand},
	reports: []report{
		{
			error:   lines(`^(?P<error>(?:panic|fatal error): .*)$`),
			place:   lines(`^(?:main\.|[\w./-]+/[\w-]+\.).*\n\t(?P<file>.+\.go):(?P<line>\d+)`),
			library: regexp.MustCompile(`/src/(runtime|internal)/`),
		},
		{error: lines(`^(?P<file>.+\.go):(?P<line>\d+):\d+: (?P<error>.*)$`)},
	},
}

// goSample needs as new a Go as the kits do.
const goSample = `package main
import ("cmp"; "encoding/json"; "os")
func main() { json.NewEncoder(os.Stdout).Encode(cmp.Compare(1, 0)) }`

var (
	goCommand = program{name: "go", debianPackage: "golang-go (it must be 1.21 or later)", locate: locateGo}

	goMain     = lines(`^func main\(`)
	goIgnored  = lines(`^//go:build ignore`)
	goFileName = regexp.MustCompile(`^[A-Za-z]\w*\.go$`)
)

// planGo builds without C or downloads, so that compiling runs none of the player's code.
func planGo(ctx context.Context, p *Project) error {
	compiler, err := p.use(ctx, goCommand)
	if err != nil {
		return err
	}
	if !goFileName.MatchString(path.Base(p.Entry)) || strings.HasSuffix(p.Entry, "_test.go") {
		if err := p.renameEntry("player.go"); err != nil {
			return err
		}
	}
	sources := p.withEntry(func(name string, source []byte) bool {
		return path.Dir(name) == path.Dir(p.Entry) && path.Ext(name) == ".go" &&
			!strings.HasSuffix(name, "_test.go") && !goMain.Match(source) && !goIgnored.Match(source)
	})
	p.Run = []string{p.binary()}
	p.Build = append([]string{
		compiler, "build", "-buildmode=exe", "-buildvcs=false", "-o", p.binary(),
		"-ldflags=-compressdwarf=false", // which links sooner
	}, sources...)
	p.BuildEnv = []string{"CGO_ENABLED=0", "GOPROXY=off", "GOWORK=off", "GOTOOLCHAIN=local", "GOOS=", "GOARCH="}
	// Players have a cache apart from the user's. Without one, each would compile the standard library again.
	caches, err := os.UserCacheDir()
	if cache := filepath.Join(caches, "castaways", "go-build"); err == nil && os.MkdirAll(cache, 0o700) == nil {
		p.Cache, p.BuildEnv = []string{cache}, append(p.BuildEnv, "GOCACHE="+cache)
	}
	return nil
}

// locateGo asks Go for its installation, which a sandbox must show.
func locateGo(ctx context.Context, box *Toolbox, p program, name string) (Tool, error) {
	t, err := p.onPath(name)
	if err != nil || !box.Sandboxed {
		return t, err
	}
	root, err := goSetting(ctx, "GOROOT")
	bin := filepath.Join(root, "bin")
	t.Path, t.Parts, t.OnPath = filepath.Join(bin, "go"), []string{root}, []string{bin}
	return t, err
}

func goSetting(ctx context.Context, name string) (string, error) {
	ask := exec.CommandContext(ctx, "go", "env", name)
	ask.Env = append(ask.Environ(), "GOTOOLCHAIN=local") // whatever go.mod lies in the current folder
	output, err := ask.Output()
	if err != nil {
		return "", fmt.Errorf("cannot compile Go players: go env: %w", err)
	}
	return strings.TrimSpace(string(output)), nil
}
