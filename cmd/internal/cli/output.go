package cli

import (
	"fmt"
	"io"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// IsTerminal reports whether a person is watching w, rather than a pipe or a file.
func IsTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// Progress is a bar that shows only on a terminal. Goroutines may share one.
// Failing to draw it is never a reason to stop the work, so it has no errors.
type Progress struct{ bar *progressbar.ProgressBar }

// NewProgress starts a bar on w. A total of -1 counts without an end.
func NewProgress(w io.Writer, label string, total int) Progress {
	return Progress{progressbar.NewOptions(total,
		progressbar.OptionSetWriter(w),
		progressbar.OptionSetVisibility(IsTerminal(w)),
		progressbar.OptionSetDescription(label),
		progressbar.OptionSetRenderBlankState(true), // or long work would look hung until its first piece is done
		progressbar.OptionSetWidth(24),
		progressbar.OptionShowCount(),
		progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionClearOnFinish(),
	)}
}

// Add counts n more pieces of work as done.
func (p Progress) Add(n int) { _ = p.bar.Add(n) }

// Close wipes the bar from the screen.
func (p Progress) Close() { _ = p.bar.Finish() }

// FirstFew returns up to most items, and after them says how many it left out.
func FirstFew(items []string, most int) []string {
	if len(items) <= most {
		return items
	}
	return append(slices.Clone(items[:most]), fmt.Sprintf("and %d more", len(items)-most))
}

var plainWord = regexp.MustCompile(`^[\pL\pN_./:+=,-]+$`)

// ShellWord writes text so that it can be pasted into a shell as one argument.
func ShellWord(text string) string {
	switch {
	case plainWord.MatchString(text):
		return text
	case runtime.GOOS == "windows": // where no file's name holds a double quote
		return `"` + text + `"`
	default:
		return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
	}
}
