package league

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/player"
	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/files"
)

// history reads the plans in the league's folder, which may not be there yet.
func (l League) history() (history, error) {
	if _, err := os.Stat(l.Dir); errors.Is(err, os.ErrNotExist) {
		return history{}, nil
	}
	paths, err := journalsIn([]string{l.Dir})
	if err != nil {
		return history{}, err
	}
	return readHistory(paths, plan{})
}

// Past returns the names of the league's players, and whether an older release began it.
// They must then be read as that release read them.
func (l League) Past() (names []string, isOlder bool) {
	past, _ := l.history() // Run will report a journal that cannot be read
	for _, s := range past.plan.Players {
		names = append(names, s.Name)
	}
	return names, past.plan.Edition == firstEdition
}

// Roster returns who plays in the league: those that the command gives and, in an update, those
// that the journals have besides, but none that is dropped.
func (l League) Roster(given []player.Player, bots []string) ([]player.Player, error) {
	if !l.Update {
		return given, nil
	}
	past, err := l.history()
	if err != nil {
		return nil, err
	}
	players := slices.Clone(given)
	absent := recognize(players, past.plan.Players)

	for _, name := range l.Drop {
		isIt := func(s identity) bool { return name != "" && (s.Name == name || s.ID == name) }
		before := len(players) + len(absent)
		players = slices.DeleteFunc(players, func(p player.Player) bool {
			return isIt(identity{Name: p.Name, ID: p.ID})
		})
		absent = slices.DeleteFunc(absent, isIt)
		// A command that was stopped has dropped it already.
		had := func(p journalPlan) bool { return slices.ContainsFunc(p.Players, isIt) }
		if dropped := before - len(players) - len(absent); dropped > 1 {
			return nil, cli.Usagef("--drop %q could be %d players; give the whole name", name, dropped)
		} else if dropped == 0 && !slices.ContainsFunc(past.plans, had) {
			return nil, cli.Usagef("--drop %q is no player's name or id, as 'standings' prints them", name)
		}
	}
	for _, s := range absent {
		p, err := l.recall(s, bots)
		if err != nil {
			return nil, err
		}
		players = append(players, p)
	}
	return players, nil
}

// recognize names some players as the league does, since a name depends on who else is in the
// command. It returns those of the league that are not among them.
func recognize(players []player.Player, known []identity) (absent []identity) {
	isKnown := make([]bool, len(players))
	isTaken := func(p player.Player) bool {
		return slices.ContainsFunc(known, func(s identity) bool { return s.is(p) })
	}
	for _, s := range known {
		var found []int
		for i, p := range players {
			if !isKnown[i] && (s.is(p) || s.isRepacked(p) && !isTaken(p)) {
				found = append(found, i)
			}
		}
		if named := slices.IndexFunc(found, func(i int) bool { return players[i].Name == s.Name }); named >= 0 {
			found = found[named : named+1]
		}
		switch {
		case len(found) == 0:
			absent = append(absent, s)
		case len(found) == 1 && !s.hasNewName(players[found[0]]):
			isKnown[found[0]] = true
			s.passOn(&players[found[0]])
		} // otherwise it has another name, such as ana/player.py for player.py, and its id or digest will tell which
	}
	for i := range players {
		if !isKnown[i] {
			players[i].Name = newcomersName(players[i], known)
		}
	}
	return absent
}

// hasNewName reports whether the course system calls this student or group otherwise now, as its sheet will too.
func (s identity) hasNewName(p player.Player) bool {
	return p.ID != "" && p.ID == s.ID && identity{Name: p.Name, ID: p.ID}.plainName() != s.plainName()
}

// passOn gives a player what the league knows of it.
func (s identity) passOn(p *player.Player) {
	if strings.Count(p.Name, "/") <= strings.Count(s.Name, "/") || s.isRepacked(*p) {
		p.Name = s.Name
	}
	if p.ID == "" && p.Members == nil { // a correction may come by mail, without the course system's numbers
		p.ID, p.Members, p.Student = s.ID, strings.Fields(s.Members), p.Student || s.Student
	}
}

// is reports whether a player is this one, or a correction of it.
func (s identity) is(p player.Player) bool {
	switch {
	case s.ID != "" && p.ID != "":
		return s.ID == p.ID
	case s.Members != "" && s.Members == strings.Join(p.Members, " "):
		return true
	case s.Digest != "" && p.Path != "" && strings.HasSuffix(filepath.ToSlash(p.Path), "/"+s.Name):
		return true
	}
	return s.Name == p.Name
}

// isRepacked reports whether one of the two is ana's folder or archive, and the other ana.py or ana/player.py.
func (s identity) isRepacked(p player.Player) bool {
	author := func(file string) string {
		if name := strings.TrimSuffix(path.Base(file), path.Ext(file)); !strings.EqualFold(name, "player") {
			return name
		}
		return path.Base(path.Dir(file))
	}
	switch wasFile := s.Beside != ""; {
	case s.Digest == "" || s.isCommand():
		return false
	case p.Submission != nil:
		return wasFile && author(s.Name) == p.Name
	default:
		return !wasFile && p.Path != "" && author(filepath.ToSlash(p.Path)) == s.Name
	}
}

// newcomersName tells a newcomer from those that came before it, and from the next.
func newcomersName(p player.Player, known []identity) string {
	for _, s := range known {
		switch folders := strings.Split(filepath.ToSlash(p.Path), "/"); {
		case p.ID != "" && (s.Name == p.Name || s.plainName() == p.Name):
			return fmt.Sprintf("%s (%s)", p.Name, p.ID)
		case p.Path != "" && strings.HasSuffix(s.Name, "/"+p.Name) && !s.isCommand():
			depth := min(strings.Count(s.Name, "/")+1, len(folders))
			return strings.ToValidUTF8(strings.Join(folders[len(folders)-depth:], "/"), "?")
		}
	}
	return p.Name
}

// recall makes a player of one that only the league's folder has.
func (l League) recall(s identity, bots []string) (player.Player, error) {
	p := player.Player{
		Name: s.Name, ID: s.ID, Student: s.Student, Members: strings.Fields(s.Members), Reference: s.Reference,
	}
	if s.isCommand() && !s.Student {
		p.Shell = strings.TrimPrefix(s.Name, player.ExecPrefix)
		return p, nil
	}
	if s.Digest == "" && slices.Contains(bots, s.Name) {
		p.Bot = s.Name
		return p, nil
	}
	p.Kept = l.keptPath(s)
	if _, err := os.Stat(p.Kept); err != nil {
		return p, cli.Usagef("%s has no copy of %q, which is in the league: give its file or its download too, "+
			"or remove it with --drop %s", l.Dir, s.Name, cli.ShellWord(s.Name))
	}
	return p, nil
}

func (l League) keptPath(s identity) string {
	version := sha256.Sum256(fmt.Appendln(nil, s.Name, s.Digest, s.Beside))
	return filepath.Join(l.Dir, playersFolder, fmt.Sprintf("%s-%.6x.kept", inFileName(s.Name), version))
}

// keepPlayers stores each submission before any plan names it.
func (r *run) keepPlayers() error {
	for i, s := range r.plan.Players {
		from, to := r.Contest.Programs()[r.entrants[i]].Kept, r.keptPath(s)
		if from == "" || sizeOf(from) == sizeOf(to) { // a kill may have cut the copy short
			continue
		}
		if err := files.Copy(to, from); err != nil {
			return err
		}
	}
	return nil
}

// sizeOf returns -1 for a file that is not there.
func sizeOf(file string) int64 {
	info, err := os.Stat(file)
	if err != nil {
		return -1
	}
	return info.Size()
}
