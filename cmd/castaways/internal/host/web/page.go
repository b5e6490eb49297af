package web

import (
	"crypto/rand"
	"embed"
	"html/template"
	"io/fs"
	"net/http"
	"slices"

	"golang.org/x/text/language"

	"github.com/castaways/castaways/cmd/internal/film/export"
	"github.com/castaways/castaways/cmd/internal/lang"
)

//go:embed page/*.js
var scripts embed.FS

//go:embed page/style.css
var style string

//go:embed page/page.html
var pageText string

var pageTemplate = template.Must(template.New("").Parse(pageText))

// writePage writes one file that needs no other, so it works under any path.
func writePage(w http.ResponseWriter, r *http.Request) {
	nonce := rand.Text()
	header := w.Header()
	header.Set("Content-Type", "text/html; charset=utf-8")
	header.Set("Content-Security-Policy", "default-src 'none'; script-src 'nonce-"+nonce+"'; style-src 'nonce-"+nonce+
		"'; img-src data:; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'")
	header.Set("Cache-Control", "no-store")
	header.Set("X-Content-Type-Options", "nosniff")
	_ = pageTemplate.Execute(w, struct { // it fails only if the browser has gone
		Words  *lang.Words
		Nonce  string
		Style  template.CSS
		Script template.JS
	}{lang.New(languageOf(r)), nonce, template.CSS(style), template.JS(script())})
}

// script joins the scripts, which only declare classes, and starts them.
func script() string {
	all := []byte(export.Painter())
	names, _ := fs.Glob(scripts, "page/*.js")
	for _, name := range names {
		text, _ := scripts.ReadFile(name)
		all = append(all, text...)
	}
	return string(all) + "new Page();\n"
}

// languageOf returns the first of a browser's languages that the game speaks.
func languageOf(r *http.Request) lang.Language {
	wanted, _, _ := language.ParseAcceptLanguage(r.Header.Get("Accept-Language"))
	for _, tag := range wanted {
		if named, ok := lang.Parse(tag.String()); ok && slices.Contains(lang.Spoken(), named) {
			return named
		}
	}
	return lang.English
}
