package lang

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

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
	for _, row := range languages {
		for english, translated := range row.load().phrases {
			assert.ElementsMatch(t, verbs(english), verbs(translated), english)
		}
	}
}

// This finds the phrases of rare moments too, which no test of a screen reaches.
func TestEveryPhraseInTheCodeIsTranslated(t *testing.T) {
	found := 0
	require.NoError(t, filepath.WalkDir("../..", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		require.NoError(t, err)
		for node := range ast.Preorder(file) {
			for _, english := range phrasesOf(node) {
				found++
				assertTranslated(t, english, path)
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

func assertTranslated(t *testing.T, english, where string) {
	t.Helper()
	for _, row := range languages[1:] {
		_, known := row.load().phrases[english]
		assert.True(t, known, "%s: %s.toml lacks %q", where, row.code, english)
	}
}

func TestEveryPhraseOnTheSeaIsTranslated(t *testing.T) {
	phrases, err := os.ReadFile("../../../testdata/render/phrases.txt")
	require.NoError(t, err)
	for english := range strings.SplitSeq(strings.TrimSpace(string(phrases)), "\n") {
		assertTranslated(t, english, "render")
	}
}
