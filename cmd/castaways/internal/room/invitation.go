package room

import (
	"image"
	"slices"

	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/render/grid"
)

const (
	// The lobby needs this much beside a QR code, and takes no more than the usual height.
	minWidthBesideCode, minHeightBesideCode = 38, 17
	usualLobbyHeight                        = 22
)

// Invitation is what a host's lobby says about how to join.
type Invitation struct {
	Heading       string
	Link, Command string // to send; there may be no link
	Notes         []string
}

// Lines returns all of it as plain text.
func (i Invitation) Lines() []string {
	lines := append([]string{i.Heading, i.Link, i.Command}, i.Notes...)
	return slices.DeleteFunc(lines, func(line string) bool { return line == "" })
}

// wrap makes what is to be sent stand out from the lines that explain it.
func (i Invitation) wrap(texts []string, theme ui.Theme, width int) (lines []grid.Line) {
	for _, text := range texts {
		style := theme.Plain
		if text == i.Link || text == i.Command {
			style = theme.Gold
		}
		lines = append(lines, grid.Line{style.Say(text)}.Wrap(width)...)
	}
	return lines
}

// copyChoices has the key that copies the link, if there is one.
func (v *Visit) copyChoices() []ui.Choice {
	if v.invitation.Link == "" {
		return nil
	}
	words := v.session.Words()
	choice := ui.CopyChoice(v.loop, words, "f", v.invitation.Link, func(note string) {
		if !slices.Contains(v.invitation.Notes, note) {
			v.invitation.Notes = slices.Insert(v.invitation.Notes, 0, note)
		}
	})
	choice.Label = words.Phrase("copy link")
	return []ui.Choice{choice}
}

// drawInvitation draws the link's QR code, and above it what is to be sent, if the window is large enough.
// It returns the box that the lobby must then fill, and what the lobby is left to say.
func (v *Visit) drawInvitation(g *grid.Grid, theme ui.Theme) (box image.Rectangle, unsaid []string) {
	i := v.invitation
	if i.Link == "" {
		return box, i.Lines()
	}
	code, window := v.code.Cells(theme), g.Bounds()
	codeWidth, codeHeight := code.Size()
	if codeWidth == 0 {
		return box, i.Lines()
	}
	width, below := min(window.Dx(), codeWidth+minLobbyWidth), max(codeHeight, minHeightBesideCode)
	top := i.wrap([]string{i.Link, i.Command}, theme, width-2)
	if width-codeWidth < minWidthBesideCode || len(top)+below > window.Dy() {
		return box, append(i.Lines(), v.session.Words().Phrase("A larger window shows a QR code."))
	}
	if heading := i.wrap([]string{i.Heading}, theme, width-2); len(heading)+len(top)+below <= window.Dy() {
		top = append(heading, top...)
	}
	all := grid.Centred(window, width, min(len(top)+max(below, usualLobbyHeight), window.Dy()))
	g.Fill(all.Min.X, all.Min.Y, width, all.Dy(), grid.Cell{Glyph: " ", Style: theme.Plain})
	for row, line := range top {
		g.Write(all.Min.X+1, all.Min.Y+row, line...)
	}
	all.Min.Y += len(top)
	g.Paste(all.Min.X, grid.Centred(all, codeWidth, codeHeight).Min.Y, code)
	all.Min.X += codeWidth
	return all, i.Notes
}
