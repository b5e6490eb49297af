// Package site writes a league as static web pages, with replays that play in a browser.
package site

import (
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"html/template"
	"io"
	"os"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/league"
	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/film"
	"github.com/castaways/castaways/cmd/internal/film/export"
	"github.com/castaways/castaways/cmd/internal/jobs"
	"github.com/castaways/castaways/cmd/internal/lang"
	"github.com/castaways/castaways/render/grid"
)

//go:embed pages.html
var pageTemplates string

// Site is a league to be published.
type Site struct {
	Title     string
	Unit      string // of a match's score, unless that is plain points
	Standings league.Standings
	Matches   []league.Match
	Open      func(ctx context.Context, path string) (film.Film, film.Options, error)

	Names, Grades, Logs, Notes bool // each is private unless it is set
	Progress                   io.Writer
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
	veil      veil
	folder    *folder
	templates *template.Template
	sprites   export.Sprites
	made      sync.Map // by the path of an animation or a sprite, a func() error that makes it once

	drawn, kept atomic.Int64 // animations
}

// Write brings a folder up to date. It touches only files that a site has made,
// and of those only the ones that must change.
func (s Site) Write(ctx context.Context, dir string) (Report, error) {
	folder, err := openFolder(dir)
	if err != nil {
		return Report{}, err
	}
	p := &publisher{Site: s, folder: folder, veil: newVeil(s.rows(), s.Names)}
	p.templates = template.Must(export.Templates(lang.New(lang.English)).Parse(pageTemplates))
	p.sprites.Store = p.publishSprite
	entrants, matches := s.arrange(p.veil)

	progress := cli.NewProgress(s.Progress, "Matches", len(matches))
	defer progress.Close()
	var report Report
	if p.veil.hushed && (s.Logs || s.Notes) {
		p.Logs, p.Notes = false, false
		report.Warnings = []string{"logs and notes could name their authors, so a class's are shown only with --names"}
	}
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

const maxLogBytes = 64 << 10

// unplayable is a replay that cannot be shown, which is no reason to stop.
type unplayable struct{ error }

// publishMatch writes a match's animation and page, if it has anything to show there.
func (p *publisher) publishMatch(ctx context.Context, m *match) (warnings []string, err error) {
	warn := func(lack string, err error) {
		warnings = append(warnings, fmt.Sprintf("match %d has no %s: %v", m.Number, lack, err))
	}
	if m.Replay != "" {
		m.Animation, err = p.publishReplay(ctx, m)
	}
	if errors.As(err, &unplayable{}) {
		warn("replay", err)
		m.Animation, err = "", nil
	}
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return nil, err
	}

	logs := make([]string, len(m.Seats))
	for seat, path := range m.Logs {
		if p.Logs && path != "" && seat < len(logs) {
			if logs[seat], err = readLog(path); err != nil {
				warn("log", err)
			}
			logs[seat] = p.veil.words(logs[seat])
		}
	}
	if m.Animation == "" && cmp.Or(logs...) == "" {
		return warnings, nil
	}
	m.Page = m.path()
	page := *m // a copy, as the logs of a whole league need not stay in memory
	page.LogTexts = logs
	return warnings, p.writePage(m.Page, "match", &page)
}

// publishReplay draws a class's replay from a copy that has nothing private.
func (p *publisher) publishReplay(ctx context.Context, m *match) (path string, _ error) {
	if !p.veil.isClass {
		return p.publishAnimation(ctx, m.Replay)
	}
	var names []string
	for _, s := range m.Seats {
		names = append(names, s.Name)
	}
	veiled, err := p.veil.copyOf(m.Replay, names)
	if err != nil {
		return "", unplayable{err}
	}
	defer os.Remove(veiled)
	return p.publishAnimation(ctx, veiled)
}

// readLog returns the end of a log, as printable lines.
func readLog(path string) (string, error) {
	end, err := readEnd(path, maxLogBytes)
	var text strings.Builder
	for line := range strings.Lines(string(end)) {
		line = strings.ReplaceAll(strings.TrimRight(line, "\r\n"), "\t", "    ")
		text.WriteString(grid.Printable(line) + "\n")
	}
	return text.String(), err
}
