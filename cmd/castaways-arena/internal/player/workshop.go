package player

import (
	"bufio"
	"bytes"
	"context"
	"os"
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
	Needs  []string // the files and folders that a sandbox must show it
	DryRun []string // succeeds if its interpreter works; nil if it has none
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
		return Program{Command: process.Command{Args: shell(p.Shell)}, Needs: p.files()}, nil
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
		return executable(p.Path), checkExecutable(p.Path, info)
	case info.Size() > w.MaxSourceBytes:
		return Program{}, verdict.Invalid.Because("its source has %d bytes, and the limit is %d", info.Size(), w.MaxSourceBytes)
	case adapted != nil:
		command := process.Command{Args: adapted.Command, SideChannel: true}
		return Program{command, append(installation(adapted.DryRun[0]), p.Path), adapted.DryRun}, nil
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

// checkExecutable finds the faults that the system would explain badly.
func checkExecutable(path string, info os.FileInfo) error {
	if info.Mode()&0o111 == 0 && runtime.GOOS != "windows" {
		return verdict.Crashed.Because("it is not executable (chmod +x), and its name does not end in .py, .go or, in the race, .pl, .lsp or .lisp")
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	// A first line that is too long for the buffer, or never ends, is no such fault.
	if line, _ := bufio.NewReader(file).ReadSlice('\n'); bytes.HasPrefix(line, []byte("#!")) && bytes.HasSuffix(line, []byte("\r\n")) {
		return verdict.Crashed.Because("its #! line must not end in CRLF; save it with Unix line ends")
	}
	return nil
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
	return Program{Command: process.Command{Args: []string{path}}, Needs: []string{path}}
}

func shell(command string) []string {
	if runtime.GOOS == "windows" {
		return []string{"cmd", "/C", command}
	}
	return []string{"/bin/sh", "-c", command}
}
