package main

import (
	"hash/crc32"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/internal/film/export"
)

func TestAGIFShowsTheSeatInPlaceOfANameThatItCannotWrite(t *testing.T) {
	firstPlayer := regexp.MustCompile(`"players":\["[^"]*"`)
	for name, sample := range map[string]string{"race": "race-v1", "tanks": "tanks-v1", "rescue": "rescue-v1-pond"} {
		lines := storedLines(t, sample)
		gifOf := func(player string) (digest uint32) {
			header := firstPlayer.ReplaceAllString(lines[0], `"players":["`+player+`"`)
			edited := packReplay(t, header, strings.Join(lines[1:], ""), 1)
			shown, options, err := gameNamed(name).Open(t.Context(), edited)
			require.NoError(t, err)
			clip, path := export.Whole(shown, options), filepath.Join(t.TempDir(), "start.gif")
			clip.To = 0
			require.NoError(t, clip.Save(t.Context(), path))
			file, err := os.ReadFile(path)
			require.NoError(t, err)
			return crc32.ChecksumIEEE(file)
		}
		seat := gifOf("P1")
		assert.Equal(t, seat, gifOf("太郎"), name)
		assert.NotEqual(t, seat, gifOf("Ольга"), name)
	}
}
