package league

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"unicode"

	"github.com/castaways/castaways/cmd/internal/files"
)

// The folders beside the journals.
const (
	matchesFolder = "matches" // replays, and what players logged in them
	logsFolder    = "logs"    // of players that failed to build or to start
	playersFolder = "players" // a copy of each submission, for updates
)

const mostFileWarnings = 3

// replayName names a match's replay, so that replays sort by number and can be found by player.
func (r *run) replayName(match int, f fixture) string {
	first, second := r.plan.Players[f.players[0]].Name, r.plan.Players[f.players[1]].Name
	digits := len(strconv.Itoa(r.plan.matches()))
	stem := fmt.Sprintf("%s/%0*d-%s-vs-%s", matchesFolder, digits, match, inFileName(first), inFileName(second))
	// Numbers shift in an update, so an older match that still counts may have the name.
	if _, err := os.Lstat(filepath.Join(r.Dir, stem+".replay")); err == nil && r.update > 0 {
		stem += fmt.Sprint(".update", r.update)
	}
	return stem + ".replay"
}

func logName(replay string, seat int) string {
	return fmt.Sprintf("%s.%d.log", strings.TrimSuffix(replay, ".replay"), seat+1)
}

// startLogs counts the logs of players that did not start, by their names in lower case.
type startLogs map[string]int

// name keeps apart "a-b" and "a b", which are spelt alike, and "Ana" and "ana", which some disks take for one.
func (s startLogs) name(player string) string {
	stem := inFileName(player)
	key := strings.ToLower(stem)
	s[key]++
	if s[key] > 1 {
		stem += fmt.Sprint("-", s[key])
	}
	return filepath.Join(logsFolder, stem+".log")
}

// keepLog writes a log, and reports whether it did. A failure is only a warning.
func (r *run) keepLog(name, log string) bool {
	if log == "" || r.NoRecord {
		return false
	}
	path := filepath.Join(r.Dir, name)
	err := os.MkdirAll(filepath.Dir(path), 0o777)
	if err == nil {
		err = files.Write(path, files.Kind{Name: "a log"}, []byte(log))
	}
	if err != nil {
		r.lostFile(err)
	}
	return err == nil
}

// lostFile warns of the first few replays and logs that are not whole, and counts the rest.
func (r *run) lostFile(err error) {
	if r.lostFiles.Add(1) <= mostFileWarnings {
		r.note("warning: the result stands, but a replay or a log is not whole: %v", err)
	}
}

// inFileName spells a player's name so that any file system takes two of them.
func inFileName(name string) string {
	const maxBytes = 100
	name = strings.Map(func(c rune) rune {
		if unicode.In(c, unicode.Letter, unicode.Digit, unicode.Mark) {
			return c
		}
		return '_'
	}, name)
	return strings.ToValidUTF8(name[:min(len(name), maxBytes)], "")
}
