package player

import (
	"encoding/gob"
	"errors"
	"fmt"
	"os"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/submission"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/verdict"
)

// kept is a submission as it was read, or why it was refused. A league stores one for each
// player, so that a late student can meet those whose download is gone. Its fields keep their names.
type kept struct {
	Identity Identity
	Files    submission.Files
	Entry    string
	Lone     bool
	Fault    *verdict.Fault
}

// readAndKeep is read, for a player that may have been kept. In a league it also returns the path of a kept copy.
func (b *Builder) readAndKeep(p Player, everyone []string) (_ source, _ Identity, copied string, _ error) {
	if p.Kept != "" {
		src, id, err := b.readKept(p.Kept)
		return src, id, p.Kept, err
	}
	src, id, readErr := b.read(p, everyone)
	k := kept{Identity: id, Files: src.files, Entry: src.entry, Lone: src.lone}
	if b.Results == "" || readErr != nil && !errors.As(readErr, &k.Fault) {
		return src, id, "", readErr
	}
	file, err := os.CreateTemp(b.Dir, "kept")
	if err == nil {
		err = errors.Join(gob.NewEncoder(file).Encode(k), file.Close())
	}
	if err != nil {
		return src, id, "", err
	}
	return src, id, file.Name(), readErr
}

func (b *Builder) readKept(path string) (source, Identity, error) {
	var k kept
	file, err := os.Open(path)
	if err != nil {
		return source{}, k.Identity, err
	}
	defer file.Close()
	if err := gob.NewDecoder(file).Decode(&k); err != nil {
		return source{}, k.Identity, fmt.Errorf("%s is damaged (%w); delete it, and enter its player again", path, err)
	}
	if k.Fault != nil {
		return source{}, k.Identity, k.Fault
	}
	src, err := b.newSource(k.Files, k.Entry, k.Lone)
	return src, k.Identity, err
}
