// Package player turns the PLAYER arguments of a command line into names,
// digests and programs to run.
package player

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

const execPrefix = "exec:"

// Player is a built-in bot, a file or a shell command: one of Bot, Path and
// Shell is set.
type Player struct {
	Name  string
	Bot   string
	Path  string // absolute
	Shell string
}

// Parse reads the players of one match or league, given the game's bots.
func Parse(args, bots []string) ([]Player, error) {
	players := make([]Player, len(args))
	for i, arg := range args {
		var err error
		if players[i], err = parse(arg, bots); err != nil {
			return nil, err
		}
	}
	nameFiles(players, bots)
	return players, nil
}

func parse(arg string, bots []string) (Player, error) {
	if bot := strings.ToLower(arg); slices.Contains(bots, bot) {
		return Player{Name: bot, Bot: bot}, nil
	}
	if command, ok := strings.CutPrefix(arg, execPrefix); ok {
		if strings.TrimSpace(command) == "" {
			return Player{}, errors.New("exec: needs a command, as in 'exec:node player.js'")
		}
		return Player{Name: escapeBytes(arg), Shell: command}, nil
	}
	switch info, err := os.Stat(arg); {
	case errors.Is(err, fs.ErrNotExist):
		return Player{}, fmt.Errorf("player %q is not a file, a built-in bot (%s) or exec:COMMAND", arg, strings.Join(bots, ", "))
	case err == nil && info.IsDir():
		return Player{}, fmt.Errorf("player %q is a folder; name the program in it, as in class/*/player.py", arg)
	}
	path, err := filepath.Abs(arg)
	return Player{Path: path}, err
}

// nameFiles names each file by its path below the folder that holds them all.
// So ana/player.py and bia/player.py stay apart, and keep their names when the
// class's folder moves to another machine.
func nameFiles(players []Player, bots []string) {
	var shared string
	for _, p := range players {
		if p.Path == "" {
			continue
		}
		if shared == "" {
			shared, _ = filepath.Split(p.Path)
		}
		for !strings.HasPrefix(p.Path, shared) {
			shared, _ = filepath.Split(shared[:len(shared)-1])
		}
	}
	for i, p := range players {
		if p.Path == "" {
			continue
		}
		name := escapeBytes(filepath.ToSlash(strings.TrimPrefix(p.Path, shared)))
		if slices.Contains(bots, name) {
			name = "./" + name
		}
		players[i].Name = name
	}
}

// escapeBytes spells out what is not UTF-8, as in the names from an old zip
// file, which would not survive a journal otherwise.
func escapeBytes(name string) string {
	if utf8.ValidString(name) {
		return name
	}
	return strings.Trim(fmt.Sprintf("%q", name), `"`)
}

// Digest changes whenever the player's files do. A built-in bot has none.
func (p Player) Digest() string { return Digest(p.files()...) }

// Digest returns the SHA-256 of some files' contents, or "" for no files.
// What cannot be read counts as empty: running it will say what is wrong.
func Digest(paths ...string) string {
	if len(paths) == 0 {
		return ""
	}
	hash := sha256.New()
	for _, path := range paths {
		if !isRegular(path) {
			continue
		}
		if file, err := os.Open(path); err == nil {
			_, _ = io.Copy(hash, file)
			file.Close()
		}
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}

// files returns a player's own file, or those that its command mentions.
func (p Player) files() []string {
	if p.Path != "" {
		return []string{p.Path}
	}
	var files []string
	words := regexp.MustCompile(`(>\s*)?(?:"([^"]*)"|'([^']*)'|([^\s"';&|<>()]+))`)
	for _, groups := range words.FindAllStringSubmatch(p.Shell, -1) {
		// A file that the command writes to is no part of it.
		if redirect, word := groups[1], strings.Join(groups[2:], ""); redirect == "" && isRegular(word) {
			files = append(files, word)
		}
	}
	return files
}

func isRegular(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}
