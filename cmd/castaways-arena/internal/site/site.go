// Package site writes a league as static web pages, with replays that play in a browser.
package site

import (
	"bytes"
	"context"
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"sync"
	"sync/atomic"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/league"
	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/film"
	"github.com/castaways/castaways/cmd/internal/film/export"
	"github.com/castaways/castaways/cmd/internal/jobs"
	"github.com/castaways/castaways/cmd/internal/lang"
)

//go:embed pages.html
var pageTemplates string

// Site is a league to be published.
type Site struct {
	Title     string
	Standings league.Standings
	Matches   []league.Match
	Open      func(ctx context.Context, path string) (film.Film, film.Options, error)

	Grades, Logs, Notes bool // each is private unless it is set
	Progress            io.Writer
}

// Report says what Write did.
type Report struct {
	Drawn, Kept int      // replays
	Written     int      // files, the replays among them
	Warnings    []string // about matches that lack their replay or a log, in their order
}

// publisher is one run of Write.
type publisher struct {
	Site
	folder    *folder
	templates *template.Template
	reels     sync.Map // by name, a func() error that makes the reel once

	drawn, kept atomic.Int64 // reels
}

// Write brings a folder up to date. It touches only files that a site has made,
// and of those only the ones that must change.
func (s Site) Write(ctx context.Context, dir string) (Report, error) {
	folder, err := openFolder(dir)
	if err != nil {
		return Report{}, err
	}
	p := &publisher{Site: s, folder: folder}
	p.templates = template.Must(export.Templates(lang.New(lang.English)).Parse(pageTemplates))
	entrants, matches := s.arrange()

	progress := cli.NewProgress(s.Progress, "Matches", len(matches))
	defer progress.Close()
	var report Report
	publish := func(i int) ([]string, error) { return p.publishMatch(ctx, matches[i]) }
	for warnings, err := range jobs.InOrder(len(matches), publish) {
		if err != nil {
			return Report{}, err
		}
		report.Warnings = append(report.Warnings, warnings...)
		progress.Add(1)
	}
	if err := p.publishTables(entrants); err != nil {
		return Report{}, err
	}
	report.Drawn, report.Kept, report.Written = int(p.drawn.Load()), int(p.kept.Load()), int(folder.written.Load())
	return report, folder.removeStale()
}

func (p *publisher) publishTables(entrants []*entrant) error {
	if err := p.folder.write("style.css", []byte(export.Style())); err != nil {
		return err
	}
	if err := p.folder.write("player.js", []byte(export.Script())); err != nil {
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
