// Package site writes a league as static web pages, with replays that play in a browser.
package site

import (
	"bytes"
	"context"
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/league"
	"github.com/castaways/castaways/cmd/internal/console"
	"github.com/castaways/castaways/cmd/internal/export"
	"github.com/castaways/castaways/cmd/internal/viewer"
)

//go:embed pages.html
var pageTemplates string

// Site is a league to be published.
type Site struct {
	Title     string
	Standings league.Standings
	Matches   []league.Match
	Open      func(ctx context.Context, path string) (viewer.Film, viewer.Options, error)

	Grades, Logs, Notes bool // each is private unless it is set
	Progress            io.Writer
}

// Report says what Write did.
type Report struct {
	Drawn, Kept int      // replays
	Written     int      // files, the replays among them
	Warnings    []string // about matches that lack their replay or a log
}

// publisher is one run of Write.
type publisher struct {
	Site
	folder    *folder
	templates *template.Template
	reels     sync.Map // by name, a func() error that makes the reel once

	mutex  sync.Mutex
	report Report
}

// Write brings a folder up to date. It touches only files that a site has made,
// and of those only the ones that must change.
func (s Site) Write(ctx context.Context, dir string) (Report, error) {
	folder, err := openFolder(dir)
	if err != nil {
		return Report{}, err
	}
	p := &publisher{Site: s, folder: folder}
	p.templates = template.Must(export.Templates(export.English).Parse(pageTemplates))
	entrants, matches := s.arrange()

	progress := console.NewProgress(s.Progress, "Matches", len(matches))
	defer progress.Close()
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, match := range matches {
		group.Go(func() error {
			defer progress.Add(1)
			return p.publishMatch(ctx, match)
		})
	}
	if err := group.Wait(); err != nil {
		return Report{}, err
	}
	if err := p.publishTables(entrants); err != nil {
		return Report{}, err
	}
	p.report.Written = folder.written
	return p.report, folder.removeStale()
}

func (p *publisher) publishTables(entrants []*entrant) error {
	if err := p.folder.write("style.css", []byte(export.Style)); err != nil {
		return err
	}
	if err := p.folder.write("player.js", []byte(export.Script)); err != nil {
		return err
	}
	for _, e := range entrants {
		if err := p.writePage(e.Page, "entrant", e); err != nil {
			return err
		}
	}
	return p.writePage("index.html", "index", entrants) // last, so that its links lead somewhere
}

func (p *publisher) writePage(path, name string, subject any) error {
	var page bytes.Buffer
	err := p.templates.ExecuteTemplate(&page, name, struct {
		Site    *Site
		Subject any
	}{&p.Site, subject})
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return p.folder.write(path, page.Bytes())
}

func (p *publisher) note(change func(*Report)) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	change(&p.report)
}
