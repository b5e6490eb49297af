package files

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"
)

// Newest is a folder that keeps only the newest of some files. Several programs may share one.
// Setting the clock changes nothing in their order.
type Newest struct {
	Folder   string
	Names    *regexp.Regexp // those that the program gives; any other file is the user's, and is left alone
	Count    int            // how many to keep
	MaxBytes int64          // of all of them together; 0 is no bound
	ByName   bool           // the names count up; otherwise each file is as new as the last Prune that named it
	Folders  bool           // each is a folder, which is removed with all that it holds
}

// List returns the files, newest first. A missing folder has none.
func (n Newest) List() ([]fs.FileInfo, error) {
	entries, err := os.ReadDir(n.Folder)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var found []fs.FileInfo
	for _, entry := range slices.Backward(entries) {
		fits := entry.IsDir() && n.Folders || entry.Type().IsRegular() && !n.Folders
		if info, err := entry.Info(); fits && err == nil && n.Names.MatchString(entry.Name()) {
			found = append(found, info)
		}
	}
	if !n.ByName {
		slices.SortStableFunc(found, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	}
	return found, err
}

// Prune removes the oldest files beyond the bounds, but never the one at the path latest, whatever its age or size.
// It removes their drafts too, so nobody may be replacing one of them meanwhile.
// It has no errors: another program may be removing the same files, and what is left is tried again next time.
func (n Newest) Prune(latest string) {
	clearDrafts(n.Folder, n.Names.MatchString)
	found, _ := n.List()
	var count int
	var size int64
	if i := slices.IndexFunc(found, func(f fs.FileInfo) bool { return f.Name() == filepath.Base(latest) }); i >= 0 {
		count, size = 1, found[i].Size()
		found = slices.Delete(found, i, i+1)
	}
	if !n.ByName && len(found) > 0 { // it is dated by the others, as the clock may have been set back
		const coarsestStamp = 2 * time.Second // FAT's
		_ = os.Chtimes(latest, time.Time{}, found[0].ModTime().Add(coarsestStamp))
	}
	for _, file := range found {
		count, size = count+1, size+file.Size()
		if count > n.Count || n.MaxBytes > 0 && size > n.MaxBytes {
			_ = os.RemoveAll(filepath.Join(n.Folder, file.Name()))
		}
	}
}
