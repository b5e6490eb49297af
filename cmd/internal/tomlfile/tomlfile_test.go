package tomlfile

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
)

func read(t *testing.T, text string) (Table, error) {
	t.Helper()
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("f.toml", []byte(text), 0o600))
	return Read("f.toml", 1, []string{"boat.mass", "boat.name", "sea.width"})
}

func TestEverySpellingOfAFileReadsTheSame(t *testing.T) {
	const clean = "[boat]\nmass = 2\nname = 'Zoë'\n"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	require.NoError(t, err)

	for name, text := range map[string]string{
		"clean":           clean,
		"byte-order mark": "\ufeff" + clean,
		"CRLF":            strings.ReplaceAll(clean, "\n", "\r\n"),
		"UTF-16":          utf16,
		"capitals":        "[Boat]\nMASS = 2\nName = 'Zoë'",
		"loose":           "version = 1\n\n  [ boat ]  \n\tmass=2.0 # heavy\n\nname = \"Zoë\"   \n[sea]\n",
		"dotted":          "boat.mass = 2\nboat.name = 'Zoë'",
		"inline":          "boat = {mass = 2e0, name = 'Zoë'}",
	} {
		t.Run(name, func(t *testing.T) {
			settings, err := read(t, text)
			require.NoError(t, err)
			require.Len(t, settings, 2)
			mass := settings[0].Number(0, 9)
			boat, _ := settings[1].Text()
			assert.Equal(t, "boat.mass=2 boat.name=Zoë",
				fmt.Sprintf("%s=%g %s=%s", settings[0].Key, mass, settings[1].Key, boat))
		})
	}
}

func TestErrorsNameThePlaceAndTheCause(t *testing.T) {
	deep := strings.Repeat("a.", 5000) + "a = 1"
	for text, want := range map[string]string{
		"[boat]\n\nmas = 2":            "f.toml:3: boat.mas is not a setting; those allowed here are mass, name",
		"mass = 2":                     "f.toml:1: mass is not a setting; did you mean boat.mass?",
		"[ship]\nsize = 2":             "f.toml:2: ship.size is not a setting; the tables are [boat], [sea]",
		"boat = [1, 2]":                "f.toml:1: boat is not a setting; it is a table, with keys such as boat.mass",
		"m\x00a\x00":                   "f.toml is not a text file, or is UTF-16 without a byte-order mark",
		"[[boat]]\nmass = 2":           "f.toml:1: boat is not a setting",
		`"a\u001b[2J" = 2`:             `f.toml:1: a\x1b[2j is not a setting`,
		"[boat]\nmass = 2\nMass = 3":   "f.toml:3: boat.mass is already set on line 2",
		"[boat]\nmass = 2\nmass = 3":   `f.toml:3: "mass = 3" is not valid TOML`,
		"[boat]\nmass = 2,5":           `f.toml:2: "mass = 2,5" is not valid TOML`,
		"[boat]\nmass\u00a0= 2":        "f.toml:2: \"mass\\u00a0= 2\" is not valid TOML: it has a no-break space",
		"[boat]\n\u00a0mass = 2":       "it has a no-break space",
		"[boat]\nmass =\u00a02":        "it has a no-break space",
		"[boat]\nmass = 2\u00a0":       "it has a no-break space",
		"[boat]\nmass = \u200b2":       "an invisible character (U+200B)",
		"[boat]\nname = “Zoë”":         "a curly quote (“)",
		"[boat]\nmass = −2":            "U+2212 '−' is allowed only between quotes",
		deep:                           "is not a setting",
		"[boat":                        `f.toml:1: "[boat" is not valid TOML`,
		"version = 'one'":              `f.toml:1: version must be a whole number, such as 1, not the text "one"`,
		"future = 1\nversion = 2":      "f.toml:2: version is 2, above 1: it needs a newer version",
		strings.Repeat("a = 1\n", 1e5): "f.toml has more than the limit of 5000 settings",
	} {
		_, err := read(t, text)
		assert.ErrorContains(t, err, want)
	}
}

func TestItemsOfListsAndRowsOfTextsKnowTheirLines(t *testing.T) {
	const text = `map = """
one
two"""
stars = [
  1,
  # a comment
  2,
]
[[hint]]
text = 'a'
[[hint]]

text = 'b'
`
	settings, err := Parse("f.toml", text, 1, []string{"map", "stars", "hint"})
	require.NoError(t, err)
	stars, hints := settings.Get("stars").List(2), settings.Get("hint").List(2)
	assert.Equal(t, []int{4, 5, 7}, []int{settings[1].Line(), stars[0].Line(), stars[1].Line()})
	assert.Equal(t, []int{11, 13}, []int{hints[1].Line(), hints[1].Table("text").Get("hint.text").Line()})
	require.NoError(t, settings.Err())

	for want, mistake := range map[string]func(Table){
		"f.toml:3: map is odd": func(file Table) { file.Get("map").RefuseRow(1, "is odd") },
		"f.toml:10: hint.text is not a setting; those allowed here are words": func(file Table) {
			file.Get("hint").List(2)[0].Table("words")
		},
		"f.toml:4: stars must be true or false, not a list": func(file Table) {
			file.Get("absent").Bool()
			file.Get("stars").Bool()
			file.Get("map").Bool()
		},
	} {
		settings, _ := Parse("f.toml", text, 1, []string{"map", "stars", "hint"})
		mistake(settings)
		assert.EqualError(t, settings.Err(), want)
	}
}

func TestSetChangesOneValueHoweverItIsWritten(t *testing.T) {
	for before, after := range map[string]string{
		"[ 'Boat' ]\n\"mass\" = '''\n''' # kg":   "[ 'Boat' ]\n\"mass\" = 2 # kg\n",
		"[boat] # ours\n[sea]\n":                 "[boat] # ours\nmass = 2\n[sea]\n",
		"boat.name = '''\nmass = 1\n''' # odd\n": "boat.name = '''\nmass = 1\n''' # odd\nboat.mass = 2\n",
	} {
		assert.Equal(t, after, Set(before, "boat.mass", "2"))
	}
}

func TestCallersCanTellMissingAndNewerFiles(t *testing.T) {
	_, err := read(t, "version = 2")
	assert.ErrorIs(t, err, ErrNewer)
	_, err = Read(filepath.Join(t.TempDir(), "none.toml"), 1, nil)
	assert.ErrorIs(t, err, fs.ErrNotExist)
}

func FuzzParse(f *testing.F) {
	f.Add("version = 1\n[boat]\nmass = 2\n")
	f.Add("a.b = {c = [1, {d = 2}], '' = 1979-05-27}\n[[e]]\nf = nan")
	f.Add("[[e]]\n[e.f]\ng = [[1], []]\n[[e.h]]\n[[e]]\n[[e.h]]\ni.j = 1")
	f.Fuzz(func(t *testing.T, text string) {
		settings, err := Parse("f.toml", text, 1, []string{"boat.mass", "a.b.c", "a.b.", "e"})
		if err != nil {
			require.ErrorContains(t, err, "f.toml")
		}
		var visit func(Setting)
		visit = func(s Setting) {
			require.LessOrEqual(t, s.Line(), strings.Count(text, "\n")+1)
			require.NotContains(t, s.Errorf("x").Error(), "\n")
			for _, leaf := range s.leaves() {
				for _, item := range leaf.List(100) {
					visit(item)
				}
			}
		}
		for _, setting := range settings {
			visit(setting)
		}
	})
}

func FuzzSetChangesNothingElse(f *testing.F) {
	f.Add("[Boat] # ours\n'name' = \"\"\"\nmass = 1\"\"\"\n[sea]\nwidth = 3")
	f.Add("sea.width = 3\nboat = {mass = 1, name = 'a'}")
	f.Fuzz(func(t *testing.T, text string) {
		known := []string{"boat.mass", "boat.name", "sea.width"}
		before, err := Parse("f.toml", text, 1, known)
		if err != nil {
			return
		}
		after, err := Parse("f.toml", Set(text, "boat.mass", "2"), 1, known)
		if err != nil {
			require.Regexp(t, `[{]|=\s*\[`, text, "only braces or a list may defeat it")
			return
		}
		require.EqualValues(t, 2, after.Get("boat.mass").Whole(0, 9))
		for _, key := range known[1:] {
			require.Equal(t, fmt.Sprint(before.Get(key).value), fmt.Sprint(after.Get(key).value))
		}
	})
}
