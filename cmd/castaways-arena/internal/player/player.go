// Package player turns the PLAYER arguments of a command line into programs to run.
// Every path is read as a submission, which is written to a folder of its own,
// built there, and then started through the game's adapter and the sandbox, if any.
package player

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/submission"
	"github.com/castaways/castaways/cmd/internal/cli"
)

// ExecPrefix begins a player that is a shell command.
const ExecPrefix = "exec:"

// Player is a built-in bot, a file, a shell command, or a submission: a folder or an archive.
type Player struct {
	Name      string
	ID        string   // from a course system
	Student   bool     // it came in a class's download, and so its name is private
	Members   []string // the ids of a group's members, if the download has them
	Reference bool     // in a league it is met by all, but not ranked

	Bot        string
	Shell      string
	Path       string                 // absolute; a member of a class has none
	Submission *submission.Submission // nil for a lone file, whose files depend on where the others lie
	Kept       string                 // a file that an earlier run of a league made of it

	class string // the download that it came from
}

// Entrants is who a command line names.
type Entrants struct {
	Players    []string
	Classes    []string // downloads from a course system
	References []string
	Known      []string // the names that a league has already
	AsBefore   bool     // see [submission.Submission.AsBefore]
}

// Parse reads the players of one match, given the game's bots.
func Parse(args, bots []string) ([]Player, error) {
	return Entrants{Players: args}.Parse(bots, func(string) {})
}

// Parse returns the players in order, then the classes, and then the references.
func (e Entrants) Parse(bots []string, warn func(message string)) ([]Player, error) {
	players, err := e.parseAll(e.Players, bots)
	if err != nil {
		return nil, err
	}
	students, err := e.readClasses(warn)
	if err != nil {
		return nil, err
	}
	players = append(players, students...)
	references, err := e.parseAll(e.References, bots)
	if err != nil {
		return nil, err
	}
	for _, reference := range references {
		// A pattern such as class/* may have entered it already.
		at := slices.IndexFunc(players, reference.sameAs)
		if at < 0 {
			at = len(players)
			players = append(players, reference)
		}
		players[at].Reference = true
	}
	nameFiles(players, bots)
	nameSubmissions(players, bots)
	return players, nil
}

// readClasses lets a later download replace a student's earlier submission.
// Only an id says that it is the same student.
func (e Entrants) readClasses(warn func(message string)) (students []Player, _ error) {
	places := map[[2]string]int{} // by name and id
	for _, path := range e.Classes {
		class, err := submission.ClassReader{IsSource: isSource, Known: e.Known, AsBefore: e.AsBefore}.Read(path)
		if err != nil {
			return nil, fmt.Errorf("--class %w", err)
		}
		if len(class.Strays) > 0 {
			warn(fmt.Sprintf("in %s, left out as nobody's submission: %s", path, someOf(class.Strays)))
		}
		for _, doubt := range class.Doubts {
			warn(fmt.Sprintf("in %s, %s", path, doubt))
		}
		var replaced []string
		for _, student := range class.Students {
			p := Player{ID: student.ID, Student: true, Members: student.Members, Submission: &student, class: path}
			key := [2]string{student.Name, student.ID}
			switch place, seen := places[key]; {
			case !seen:
				places[key] = len(students)
				students = append(students, p)
			case student.ID == "" && !student.Group:
				return nil, fmt.Errorf("--class %s: %.100q is in an earlier class too; remove or rename one",
					path, student.Name)
			default:
				students[place] = p
				replaced = append(replaced, student.Name)
			}
		}
		if len(replaced) > 0 {
			warn(fmt.Sprintf("%s replaces the earlier submissions of %s", path, someOf(replaced)))
		}
	}
	return students, nil
}

func (p Player) sameAs(other Player) bool {
	return p.Bot == other.Bot && p.Shell == other.Shell && p.Path == other.Path
}

func (e Entrants) parseAll(args, bots []string) (players []Player, _ error) {
	for _, arg := range args {
		if bot := strings.ToLower(arg); slices.Contains(bots, bot) {
			players = append(players, Player{Name: bot, Bot: bot})
			continue
		}
		if command, ok := strings.CutPrefix(arg, ExecPrefix); ok {
			if strings.TrimSpace(command) == "" {
				return nil, errors.New("exec: needs a command, as in 'exec:node player.js'")
			}
			players = append(players, Player{Name: escapeBytes(arg), Shell: command})
			continue
		}
		paths, err := Expand(arg)
		if err != nil {
			return nil, err
		}
		for _, path := range paths {
			p, err := e.parsePath(path, bots)
			if err != nil {
				return nil, err
			}
			players = append(players, p)
		}
	}
	return players, nil
}

// Expand returns a pattern's paths, as Windows' shells do not. Any other path stands for itself.
func Expand(arg string) ([]string, error) {
	if _, err := os.Lstat(arg); err == nil || !strings.ContainsAny(arg, "*?") {
		return []string{arg}, nil
	}
	// Only * and ? are special there, and a folder may well have brackets in its name.
	paths, _ := filepath.Glob(strings.ReplaceAll(arg, "[", "[[]"))
	if len(paths) == 0 {
		return nil, fmt.Errorf("the pattern %q matches no file", arg)
	}
	return paths, nil
}

func (e Entrants) parsePath(path string, bots []string) (Player, error) {
	info, err := os.Stat(path)
	if err != nil && !errors.Is(err, fs.ErrPermission) { // which costs that player alone
		return Player{}, fmt.Errorf("player %q is not a file, a built-in bot (%s), a folder or exec:COMMAND",
			path, strings.Join(bots, ", "))
	}
	absolute, err := filepath.Abs(path)
	p := Player{Path: absolute}
	if info != nil && (info.IsDir() || info.Mode().IsRegular() && submission.IsArchive(path)) {
		p.Submission = new(submission.At(absolute))
		p.ID, p.Submission.AsBefore = p.Submission.ID, e.AsBefore
	}
	return p, err
}

// someOf lists the first few of some names.
func someOf(names []string) string {
	const most = 4
	var shown []string
	for _, name := range cli.FirstFew(names, most) {
		shown = append(shown, fmt.Sprintf("%.60s", name))
	}
	return strings.Join(shown, ", ")
}
