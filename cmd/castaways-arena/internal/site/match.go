package site

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"

	"github.com/castaways/castaways/cmd/internal/export"
	"github.com/castaways/castaways/render/grid"
)

const (
	// reelVersion is part of each reel's name. Raise it when player.js can no longer read older ones.
	reelVersion = 1
	maxLogBytes = 64 << 10
)

// unplayable is a recording that cannot be shown, which is no reason to stop.
type unplayable struct{ error }

// publishMatch writes a match's reel and page, if it has anything to show there.
func (p *publisher) publishMatch(ctx context.Context, m *match) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	warn := func(lack string, err error) {
		warning := fmt.Sprintf("match %d has no %s: %v", m.Number, lack, err)
		p.note(func(r *Report) { r.Warnings = append(r.Warnings, warning) })
	}
	if m.Recording != "" {
		reel, err := p.publishReel(ctx, m.Recording)
		if errors.As(err, &unplayable{}) && ctx.Err() == nil {
			reel = ""
			warn("replay", err)
		} else if err != nil {
			return err
		}
		m.Reel = reel
	}
	page, hasLogs := *m, false // a copy, as the logs of a whole league need not stay in memory
	page.LogTexts = make([]string, len(m.Seats))
	for seat, path := range m.Logs {
		if p.Logs && path != "" && seat < len(m.Seats) {
			text, err := readLog(path)
			if err != nil {
				warn("log", err)
			}
			page.LogTexts[seat], hasLogs = text, hasLogs || text != ""
		}
	}
	if m.Reel == "" && !hasLogs {
		return nil
	}
	m.Page = m.path()
	return p.writePage(m.Page, "match", &page)
}

// publishReel names a reel after the contents of its recording, so one that is there is up to date.
func (p *publisher) publishReel(ctx context.Context, recording string) (path string, err error) {
	file, err := os.Open(recording)
	if err != nil {
		return "", unplayable{err}
	}
	defer file.Close()
	digest := sha256.New()
	fmt.Fprintln(digest, reelVersion, p.Notes)
	if _, err := io.Copy(digest, file); err != nil {
		return "", unplayable{err}
	}
	path = fmt.Sprintf("%s/%.10x.js", reelsFolder, digest.Sum(nil))
	once, _ := p.reels.LoadOrStore(path, sync.OnceValue(func() error { return p.drawReel(ctx, recording, path) }))
	return path, once.(func() error)()
}

func (p *publisher) drawReel(ctx context.Context, recording, path string) error {
	if p.folder.keepWhole(path, export.ReelEnd) {
		p.note(func(r *Report) { r.Kept++ })
		return nil
	}
	film, options, err := p.Open(ctx, recording)
	if err != nil {
		return unplayable{err}
	}
	clip := export.Whole(film, options)
	clip.Notes, clip.Ending = p.Notes, export.AsItEnds
	reel, err := clip.Reel(ctx)
	if err != nil {
		return err
	}
	p.note(func(r *Report) { r.Drawn++ })
	return p.folder.write(path, reel)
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
