package cli

import (
	"regexp"
	"runtime"
	"strings"
)

// ShellWord writes text so that it can be pasted into a shell as one argument.
func ShellWord(text string) string {
	switch {
	case regexp.MustCompile(`^[\pL\pN_./:+=,-]+$`).MatchString(text):
		return text
	case runtime.GOOS == "windows": // where no file's name holds a double quote
		return `"` + text + `"`
	default:
		return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
	}
}
