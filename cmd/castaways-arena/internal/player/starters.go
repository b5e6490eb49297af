package player

import (
	"maps"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/game"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/submission"
)

// Starters is the set of the Identity.Contents of a game's kits, and of each of their files.
type Starters map[string]bool

// StartersOf returns that set.
func StartersOf(kits []game.Kit) Starters {
	s := Starters{}
	for _, kit := range kits {
		whole := submission.Files{}
		for _, file := range kit.Files() {
			whole[file.Name] = submission.File{Data: []byte(file.Source)}
			s[contentsOf(submission.Files{"": whole[file.Name]})] = true
		}
		s[contentsOf(whole)] = true
	}
	return s
}

func (s Starters) has(file submission.File) bool { return s[contentsOf(submission.Files{"": file})] }

func (s Starters) without(files submission.Files) submission.Files {
	own := maps.Clone(files)
	maps.DeleteFunc(own, func(name string, file submission.File) bool { return isText(name) && s.has(file) })
	return own
}

// ownWork looks past the untouched kits in a submission for a player that its author wrote. The entry is "" if
// there is none, or more than one.
func (s Starters) ownWork(handedIn submission.Submission) (_ submission.Work, entry string) {
	work, err := handedIn.Read(func(files submission.Files) bool { return hasEntry(s.without(files)) })
	if err != nil { // an archive that was not needed before
		return work, ""
	}
	own := s.without(work.Files)
	entry, _ = chooseEntry(own)
	if !isEntryName(entry) && !copyName.MatchString(entry) && len(speakers(own)) == 0 {
		return work, "" // it is only some script
	}
	return work, entry
}
