package lang

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheFirstVariableThatIsSetDecides(t *testing.T) {
	for locale, want := range map[Locale]Language{
		{}:                                   English,
		{Lang: "pt_BR.UTF-8"}:                Portuguese,
		{Lang: "pt_PT@euro"}:                 Portuguese,
		{Lang: "pt_BR", Messages: "en_GB"}:   English,
		{Lang: "en_US", Messages: "pt"}:      Portuguese,
		{Messages: "pt_BR", All: "C.UTF-8"}:  English,
		{Lang: "de_DE", All: "pt_BR.latin1"}: Portuguese,
		{Lang: "ptx"}:                        English,
	} {
		assert.Equal(t, want, locale.Language(), "%+v", locale)
	}
}

func TestPhrasesAreTranslatedAndFilledIn(t *testing.T) {
	english, brazilian := New(English), New(Portuguese)
	assert.Equal(t, "Player 2", english.Phrase("Player %d", 2))
	assert.Equal(t, "Jogador 2", brazilian.Phrase("Player %d", 2))
	assert.Equal(t, "123456789, 1,5, 7:05", brazilian.Phrase("%d, %.1f, %d:%02d", uint64(123456789), 1.5, 7, 5))
	assert.Equal(t, "100% of a user's text", brazilian.Lookup("100% of a user's text"))
	for count, want := range []string{"0 cats of Ana", "1 cat of Ana", "2 cats of Ana"} {
		assert.Equal(t, want, brazilian.Plural(count, "%d cat of %s", "%d cats of %s", "Ana"))
	}
	assert.Equal(t, "One cat", english.Plural(1, "One cat", "%d cats"))
}

func TestATranslationKeepsTheVerbsOfItsFormat(t *testing.T) {
	verb := regexp.MustCompile(`%(?:\[\d\])?[-+.\d]*([dsvgfq])`)
	verbs := func(format string) (found []string) {
		for _, match := range verb.FindAllStringSubmatch(format, -1) {
			found = append(found, match[1])
		}
		return found
	}
	for english, translated := range portuguese().phrases {
		assert.ElementsMatch(t, verbs(english), verbs(translated), english)
	}
}

// This finds the phrases of rare moments too, which no test of a screen reaches.
func TestEveryPhraseInTheCodeIsTranslated(t *testing.T) {
	found := 0
	require.NoError(t, filepath.WalkDir("../../castaways", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		require.NoError(t, err)
		for node := range ast.Preorder(file) {
			for _, english := range phrasesOf(node) {
				found++
				_, known := portuguese().phrases[english]
				assert.True(t, known, "%s: no Portuguese for %q", path, english)
			}
		}
		return nil
	}))
	assert.Positive(t, found)
}

func phrasesOf(node ast.Node) (phrases []string) {
	call, ok := node.(*ast.CallExpr)
	if !ok {
		return nil
	}
	method, ok := call.Fun.(*ast.SelectorExpr)
	if !ok || !slices.Contains([]string{"Phrase", "Plural"}, method.Sel.Name) {
		return nil
	}
	formats := call.Args[:1]
	if method.Sel.Name == "Plural" {
		formats = call.Args[1:3]
	}
	for _, format := range formats {
		if literal, ok := format.(*ast.BasicLit); ok {
			english, _ := strconv.Unquote(literal.Value)
			phrases = append(phrases, english)
		}
	}
	return phrases
}

func TestOnePhraseCannotHaveTwoTranslations(t *testing.T) {
	_, err := readTranslations(fstest.MapFS{
		"pt/a.toml": {Data: []byte(`boat = "bote"`)}, "pt/b.toml": {Data: []byte(`boat = "barco"`)},
	})
	assert.ErrorContains(t, err, `pt/b.toml: "boat" is "barco" here, but "bote"`)
}
