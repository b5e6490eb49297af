package player

import (
	"bytes"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/verdict"
)

func isRegular(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// readStart returns what it can of a plain file, up to a limit.
func readStart(path string, limit int64) []byte {
	if !isRegular(path) {
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	data, _ := io.ReadAll(io.LimitReader(file, limit))
	return data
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

// isScript reports whether the system can run a file by its first line.
func isScript(path string, info os.FileInfo) bool {
	return info.Mode()&0o111 != 0 && strings.HasPrefix(firstLine(path), "#!")
}

func firstLine(path string) string {
	const maxBytes = 4 << 10
	line, _, _ := bytes.Cut(readStart(path, maxBytes), []byte("\n"))
	return string(line)
}

// diskUse adds up a folder's files, but stops once that is more than a build may write.
func diskUse(folder string) (bytes int64) {
	const block = 4 << 10 // which even an empty file takes
	_ = filepath.WalkDir(folder, func(_ string, entry fs.DirEntry, err error) error {
		if err != nil {
			return nil // files come and go during a build
		}
		if info, err := entry.Info(); err == nil {
			bytes += info.Size() + block
		}
		if bytes > buildDiskMB<<20 {
			return fs.SkipAll
		}
		return nil
	})
	return bytes
}
