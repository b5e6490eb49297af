package site

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/submission"
	"github.com/castaways/castaways/cmd/internal/files"
)

const (
	listName  = submission.SiteList
	listTitle = "# The files that castaways-arena site wrote here, and may delete.\n"
)

// list is the files that a site has written. Each is added before it is
// written, so a run that is killed forgets none. Goroutines may share it.
type list struct {
	path string

	mutex sync.Mutex
	has   map[string]bool
}

func readList(dir string) (*list, error) {
	l := &list{path: filepath.Join(dir, listName), has: map[string]bool{}}
	text, err := os.ReadFile(l.path)
	if errors.Is(err, fs.ErrNotExist) {
		l.follow(dir, "index.html")
		return l, nil
	}
	for line := range strings.Lines(string(text)) {
		if name := strings.TrimSpace(line); !strings.HasPrefix(name, "#") && filepath.IsLocal(name) {
			l.has[name] = true
		}
	}
	return l, err
}

// olderLink finds a link to a file of a site that was made without a list.
var olderLink = regexp.MustCompile(`(?:href|src)="(?:\.\./)?(style\.css|player\.js|replays/[0-9a-f]+\.js|` +
	`(?:players|matches)/[\w-]*[0-9a-f]{8}(?:_\d+)?\.html)"`)

// follow lists such a site by its own links, since its pages have the students' names.
func (l *list) follow(dir, name string) {
	if l.has[name] {
		return
	}
	var page []byte
	if path.Ext(name) == ".html" {
		page, _ = os.ReadFile(filepath.Join(dir, name)) // what is missing has no links
	}
	if name == "index.html" && !strings.Contains(string(page), `id="cross-table"`) {
		return
	}
	l.has[name], l.has["player.js"] = true, true // a site without replays has no link to it
	for _, link := range olderLink.FindAllSubmatch(page, -1) {
		l.follow(dir, string(link[1]))
	}
}

func (l *list) holds(name string) bool {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.has[name]
}

func (l *list) add(name string) error {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.has[name] {
		return nil
	}
	l.has[name] = true
	file, err := os.OpenFile(l.path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	_, err = file.WriteString("\n" + name) // the line before may be torn
	return errors.Join(err, file.Close())
}

func (l *list) save() error {
	kind := files.Kind{Name: "a site's list of files", Is: files.StartsWith("#")}
	return files.Write(l.path, kind, []byte(listTitle+strings.Join(slices.Sorted(maps.Keys(l.has)), "\n")+"\n"))
}
