package export

import (
	"context"
	_ "embed"
	"html/template"
	"io"

	"github.com/castaways/castaways/cmd/internal/files"
	"github.com/castaways/castaways/cmd/internal/lang"
	"github.com/castaways/castaways/render/grid"
)

//go:embed player.js
var player string

//go:embed painter.js
var painter string

// Painter is a script that declares the class Painter, which paints cells and images on a canvas.
func Painter() string { return painter }

// Script plays the animation of a page that has the "player" template.
func Script() string { return player + painter }

//go:embed style.css
var style string

// Style is the look of every page.
func Style() string { return style }

//go:embed page.html
var pageTemplates string

// pageMark starts every page, which tells it from a page of the user's own.
const pageMark = "<!doctype html>\n<html data-made-by=\"castaways\""

// PageKind is a page that these programs wrote.
func PageKind() files.Kind {
	return files.Kind{Name: "a page made by Castaways", Is: files.StartsWith(pageMark)}
}

// Templates returns "head", which takes a title, and "player". In them and in any
// that are added, say translates a phrase and text shows a user's text.
func Templates(words *lang.Words) *template.Template {
	funcs := template.FuncMap{"say": words.Lookup, "text": grid.Printable}
	return template.Must(template.New("").Funcs(funcs).Parse(pageTemplates))
}

// writePage writes one file that needs no other.
func (c Clip) writePage(ctx context.Context, w io.Writer) error {
	animation, err := c.Animation(ctx, &Sprites{Store: inPage})
	if err != nil {
		return err
	}
	return Templates(c.Options.Words).ExecuteTemplate(w, "alone", struct {
		Title             string
		Style             template.CSS
		Animation, Script template.JS
	}{c.Title, template.CSS(style), template.JS(animation), template.JS(Script())})
}
