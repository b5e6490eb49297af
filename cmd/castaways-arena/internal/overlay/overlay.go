// Package overlay draws the players' notes and forfeits over the film of any refereed game.
package overlay

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/game"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/notes"
	"github.com/castaways/castaways/cmd/internal/film"
	"github.com/castaways/castaways/render/grid"
)

// Heights, in rows.
const (
	minPictureRows = 18 // a film needs this many, so in a lower window the words cover part of it
	briefRows      = 4
	maxForfeitRows = 4
)

const (
	paper   grid.Color = 0x1c1c1c
	ink     grid.Color = 0xd0d0d0
	heading grid.Color = 0xffff5f
	logInk  grid.Color = 0x87afd7
	alarm   grid.Color = 0x870000
)

// Film is a game's film, on which marks can be placed.
type Film interface {
	film.Film
	film.Scored

	// Locate returns where a place of the game's views fell in the last picture.
	Locate(x, y float64) (column, row int)
}

// Over returns a Loader that adds a replay's notes to the film that load makes of it.
func Over[F Film](load game.Loader[F], framesPerStep int) game.Loader[film.Film] {
	return func(ctx context.Context, path string, progress func(float64)) (film.Film, film.Options, error) {
		plain, options, err := load(ctx, path, progress)
		if err != nil {
			return nil, options, err
		}
		header, all, err := notes.Read(ctx, path)
		if err != nil {
			return nil, options, err
		}
		shown, options := Annotate(plain, options, header.Players, all, framesPerStep)
		return shown, options, nil
	}
}

// annotated is a game's film with the forfeits so far and, if the shot asks, the chosen seat's notes.
type annotated struct {
	Film
	players       []string
	bySeat        [][]notes.Note // each in the order of its steps
	framesPerStep int
	firstSeat     int // the one chosen before any Tab: the first that had something to say
	picture       grid.Grid
}

// Annotate adds notes to a game's film. A step of the match takes framesPerStep of its frames.
func Annotate(
	plain Film, options film.Options, players []string, all []notes.Note, framesPerStep int,
) (film.Film, film.Options) {
	f := &annotated{Film: plain, players: players, framesPerStep: framesPerStep}
	f.bySeat = make([][]notes.Note, len(players))
	var speakers []int
	for _, note := range all {
		seat := note.Seat - 1
		f.bySeat[seat] = append(f.bySeat[seat], note)
		if (note.Debug != nil || note.Log != "") && !slices.Contains(speakers, seat) {
			speakers = append(speakers, seat)
		}
		if note.Verdict != "" {
			mark := film.Mark{Frame: note.Step * framesPerStep, Glyph: "!", Label: players[seat] + " forfeits"}
			options.Marks = append(options.Marks, mark)
		}
	}
	slices.SortStableFunc(options.Marks, func(a, b film.Mark) int { return a.Frame - b.Frame })
	if len(speakers) > 0 {
		f.firstSeat, options.HasNotes, options.Focus = slices.Min(speakers), true, cmp.Or(options.Focus, "player")
	} else if !slices.ContainsFunc(all, func(n notes.Note) bool { return n.Verdict != "" }) {
		return plain, options
	}
	return f, options
}

// latest returns a seat's last note that a frame has reached, or an empty one.
func (f *annotated) latest(seat, frame int) notes.Note {
	own := f.bySeat[seat]
	reached := sort.Search(len(own), func(i int) bool { return own[i].Step > frame/f.framesPerStep })
	if reached == 0 {
		return notes.Note{}
	}
	return own[reached-1]
}

// Draw implements film.Film.
func (f *annotated) Draw(g *grid.Grid, shot film.Shot) {
	width, height := g.Size()
	shot.Focus = (shot.Focus + f.firstSeat) % len(f.players)
	note := f.latest(shot.Focus, shot.Frame)
	debug, _ := notes.ParseDebug(note.Debug)

	forfeits := f.forfeits(shot, width-2)
	rows := 0
	switch shot.Notes {
	case film.BriefNotes:
		rows = briefRows
	case film.LongNotes:
		rows = max(height-minPictureRows, height/2) - len(forfeits)
	}
	top := height - rows - len(forfeits)

	f.picture.Reset(width, max(top, minPictureRows))
	f.Film.Draw(&f.picture, shot)
	if shot.Notes != film.NoNotes {
		marker{shot.Abilities, &f.picture, f.Film}.draw(debug.Marks)
	}
	g.Paste(0, 0, &f.picture)
	writeBlock(g, top, len(forfeits), alarm, forfeits)
	if rows > 0 {
		lines := append([]grid.Line{f.heading(shot.Focus, note)}, words(debug.Text, note.Log, width-2, rows-1)...)
		writeBlock(g, height-rows, rows, paper, lines)
	}
}

func writeBlock(g *grid.Grid, top, rows int, color grid.Color, lines []grid.Line) {
	width, _ := g.Size()
	g.Fill(0, top, width, rows, grid.Cell{Glyph: " ", Style: grid.Style{Bg: color}})
	for i, line := range lines {
		g.Write(1, top+i, line.Clip(width-2)...)
	}
}

// forfeits gives the verdicts so far. The chosen seat's comes first, so Tab can bring up any.
func (f *annotated) forfeits(shot film.Shot, width int) (lines []grid.Line) {
	style := grid.Style{Fg: 0xffffff, Bg: alarm, Bold: true}
	for i := range f.players {
		seat := (shot.Focus + i) % len(f.players)
		if note := f.latest(seat, shot.Frame); note.Verdict != "" {
			text := style.Sayf("%s forfeited (%.20s) %.1000s", f.name(seat), note.Verdict, note.Reason)
			lines = append(lines, grid.Line{text}.Wrap(width)...)
		}
	}
	return lines[:min(len(lines), maxForfeitRows)]
}

func (f *annotated) name(seat int) string {
	const maxNameWidth = 30
	return fmt.Sprintf("Seat %d, %s,", seat+1, grid.Truncate(f.players[seat], maxNameWidth))
}

func (f *annotated) heading(seat int, note notes.Note) grid.Line {
	line := grid.Line{grid.Style{Fg: heading, Bg: paper, Bold: true}.Sayf("%s turn %d", f.name(seat), note.Turn)}
	if note.Move != nil {
		line = append(line, grid.Style{Fg: ink, Bg: paper}.Sayf("  %.200s", note.Move))
	}
	return line
}

// words shares some rows between the start of the debug text and the end of standard error.
func words(text, log string, width, rows int) []grid.Line {
	said := wrap("", text, ink, width)
	logged := wrap("stderr: ", log, logInk, width)
	logRows := min(len(logged), max(rows-len(said), rows/2))
	return slices.Concat(said[:min(len(said), rows-logRows)], logged[len(logged)-logRows:])
}

func wrap(prefix, text string, color grid.Color, width int) (lines []grid.Line) {
	style := grid.Style{Fg: color, Bg: paper}
	for line := range strings.Lines(text) {
		line = strings.ReplaceAll(strings.TrimRight(line, "\r\n"), "\t", "    ")
		lines = append(lines, grid.Line{style.Say(prefix + line)}.Wrap(width)...)
	}
	return lines
}
