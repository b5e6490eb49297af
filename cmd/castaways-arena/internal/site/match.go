package site

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"

	"github.com/castaways/castaways/cmd/internal/film/export"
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
func (p *publisher) publishMatch(ctx context.Context, m *match) (warnings []string, err error) {
	warn := func(lack string, err error) {
		warnings = append(warnings, fmt.Sprintf("match %d has no %s: %v", m.Number, lack, err))
	}
	if m.Recording != "" {
		m.Reel, err = p.publishReel(ctx, m.Recording)
	}
	if errors.As(err, &unplayable{}) {
		warn("replay", err)
		m.Reel, err = "", nil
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
		}
	}
	if m.Reel == "" && cmp.Or(logs...) == "" {
		return warnings, nil
	}
	m.Page = m.path()
	page := *m // a copy, as the logs of a whole league need not stay in memory
	page.LogTexts = logs
	return warnings, p.writePage(m.Page, "match", &page)
}

// publishReel writes a recording's pictures as a script, which is called a reel. It is
// named after the contents of the recording, so one that is there is up to date.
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
		p.kept.Add(1)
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
	p.drawn.Add(1)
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
