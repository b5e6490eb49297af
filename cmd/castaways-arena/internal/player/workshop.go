package player

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/game"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/process"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/verdict"
)

// Program is an outside player that is ready to run.
type Program struct {
	process.Command
	Needs []string // the files and folders that a sandbox must show it
}

// Workshop makes programs out of players.
type Workshop struct {
	Dir            string // for what it compiles
	MaxSourceBytes int64

	python *python           // found when first needed
	built  map[string]string // binaries, by the path of their source
}

// Prepare returns the program of an outside player. The adapter may be nil.
// A *verdict.Fault means that the player cannot play; any other error, such
// as a missing interpreter, that the machine cannot run it.
func (w *Workshop) Prepare(ctx context.Context, p Player, adapter game.Adapter) (Program, error) {
	if p.Shell != "" {
		return Program{process.Command{Args: shell(p.Shell)}, p.files()}, nil
	}
	info, err := readable(p.Path)
	if err != nil {
		return Program{}, err
	}
	var adapted []string
	if adapter != nil {
		if adapted, err = adapter.Adapt(p.Path); err != nil {
			return Program{}, err
		}
	}
	extension := strings.ToLower(filepath.Ext(p.Path))
	switch isSource := adapted != nil || extension == ".py" || extension == ".go"; {
	case !isSource && info.Mode()&0o111 == 0 && runtime.GOOS != "windows":
		return Program{}, verdict.Crashed.Because("it is neither executable (chmod +x) nor a kind of source file that this game runs")
	case !isSource:
		return executable(p.Path), nil
	case info.Size() > w.MaxSourceBytes:
		return Program{}, verdict.Invalid.Because("its source has %d bytes, and the limit is %d", info.Size(), w.MaxSourceBytes)
	case adapted != nil:
		return Program{process.Command{Args: adapted, SideChannel: true}, adapterNeeds(adapted, p.Path)}, nil
	case extension == ".py":
		return w.interpretPython(ctx, p.Path)
	default:
		return w.compileGo(ctx, p.Path)
	}
}

// adapterNeeds finds the interpreters in an adapter's command line, which may
// be installed anywhere, as conda does it.
func adapterNeeds(command []string, source string) []string {
	needs := []string{source}
	for _, arg := range command {
		if _, err := exec.LookPath(arg); err != nil || arg == source || !filepath.IsAbs(arg) {
			continue
		}
		if target, err := filepath.EvalSymlinks(arg); err == nil {
			needs = append(needs, arg, filepath.Join(filepath.Dir(filepath.Dir(arg)), "lib"), filepath.Dir(target))
		}
	}
	return needs
}

func readable(path string) (os.FileInfo, error) {
	if !isRegular(path) {
		return nil, verdict.Crashed.Because("it is not a plain file; for a folder, name the program in it")
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, verdict.Crashed.Because("it cannot be read: %v", err)
	}
	defer file.Close()
	return file.Stat()
}

func executable(path string) Program {
	return Program{process.Command{Args: []string{path}}, []string{path}}
}

func shell(command string) []string {
	if runtime.GOOS == "windows" {
		return []string{"cmd", "/C", command}
	}
	return []string{"/bin/sh", "-c", command}
}
