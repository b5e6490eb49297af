package player

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"
)

// maxNameCharacters limits the name of a submission, which its author may have chosen.
const maxNameCharacters = 100

// nameFiles names each file by its path below the folder that holds them all.
// So ana/player.py and bia/player.py stay apart, and keep their names when the
// class's folder moves to another machine.
func nameFiles(players []Player, bots []string) {
	var files []*Player
	for i, p := range players {
		if p.Path != "" && p.Submission == nil {
			files = append(files, &players[i])
		}
	}
	nameByPath(files)
	for _, p := range files {
		if slices.Contains(bots, p.Name) {
			p.Name = "./" + p.Name
		}
	}
}

func nameByPath(players []*Player) {
	if len(players) == 0 {
		return
	}
	shared, _ := filepath.Split(players[0].Path)
	for _, p := range players {
		for !strings.HasPrefix(p.Path, shared) {
			shorter, _ := filepath.Split(shared[:len(shared)-1])
			shared = shorter[:min(len(shorter), len(shared)-1)] // a drive is its own folder
		}
	}
	for _, p := range players {
		p.Name = escapeBytes(filepath.ToSlash(strings.TrimPrefix(p.Path, shared)))
	}
}

// nameSubmissions names each after its author or its folder, and adds to a name
// only what it takes to tell namesakes apart.
func nameSubmissions(players []Player, bots []string) {
	taken := map[string]bool{}
	for _, name := range bots {
		taken[name] = true
	}
	namesakes := map[string][]*Player{}
	for i, p := range players {
		if p.Submission == nil {
			taken[p.Name] = true
			continue
		}
		players[i].Name = fmt.Sprintf("%.*s", maxNameCharacters, escapeBytes(p.Submission.Name))
		namesakes[players[i].Name] = append(namesakes[players[i].Name], &players[i])
	}
	for name, group := range namesakes {
		var withPaths []*Player
		for _, p := range group {
			switch {
			case p.ID != "" && (taken[name] || len(group) > 1):
				p.Name = fmt.Sprintf("%s (%.20s)", name, escapeBytes(p.ID))
			case p.Path != "" && slices.ContainsFunc(group, func(other *Player) bool { return !p.sameAs(*other) }):
				withPaths = append(withPaths, p)
			}
		}
		nameByPath(withPaths)
		for _, p := range group {
			if taken[p.Name] {
				p.Name = "./" + p.Name
			}
		}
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
