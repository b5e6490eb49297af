package player

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/game"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/process"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/verdict"
)

// Program is an outside player that is ready to run.
type Program struct {
	process.Command
	Needs       []string // the files and folders that a sandbox must show it
	Interpreter Interpreter
}

// Interpreter is what the machine must have for a Program. It is zero if there is none.
type Interpreter struct {
	Name   string
	DryRun []string // a command that succeeds if it works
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
		return shellProgram(ctx, p)
	}
	info, err := readable(p.Path)
	if err != nil {
		return Program{}, err
	}
	var adapted *game.Adapted
	if adapter != nil {
		if adapted, err = adapter.Adapt(p.Path); err != nil {
			return Program{}, err
		}
	}
	extension := strings.ToLower(filepath.Ext(p.Path))
	switch isSource := adapted != nil || extension == ".py" || extension == ".go"; {
	case !isSource:
		return executableProgram(ctx, p, info)
	case info.Size() > w.MaxSourceBytes:
		return Program{}, verdict.Invalid.Because("its source has %d bytes, and the limit is %d", info.Size(), w.MaxSourceBytes)
	case adapted != nil:
		command, interpreter := process.Command{Args: adapted.Command, SideChannel: true}, adapted.DryRun[0]
		return Program{command, append(installation(interpreter), p.Path), Interpreter{interpreter, adapted.DryRun}}, nil
	case extension == ".py":
		return w.interpretPython(ctx, p.Path)
	default:
		return w.compileGo(ctx, p.Path)
	}
}

// installation returns an interpreter and the lib folder that holds the rest of
// it. That is above it, as in PREFIX/lib/swipl/bin/swipl, or else beside its bin.
func installation(interpreter string) []string {
	prefix := filepath.Dir(filepath.Dir(interpreter))
	if end := strings.LastIndex(interpreter, "/lib/"); end > 0 {
		prefix = interpreter[:end]
	}
	return []string{interpreter, filepath.Join(prefix, "lib")}
}

func readable(path string) (os.FileInfo, error) {
	if !isRegular(path) {
		return nil, verdict.Crashed.Because("it is not a plain file")
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, verdict.Crashed.Because("it cannot be read: %v", err)
	}
	defer file.Close()
	return file.Stat()
}
