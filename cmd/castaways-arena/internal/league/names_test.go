package league

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAReplayCanBeFoundByALongNameThatStillFits(t *testing.T) {
	assert.Equal(t, "Projeto_de_programação_2014___João_player_pl",
		inFileName("Projeto de programação 2014 - João/player.pl"))
	assert.Equal(t, strings.Repeat("船", 33), inFileName(strings.Repeat("船", 80)))
}

func TestPlayersWithLikeNamesKeepTheirOwnLogs(t *testing.T) {
	logs := startLogs{}
	for _, c := range [][2]string{{"a b", "a_b.log"}, {"a-b", "a_b-2.log"}, {"A B", "A_B-3.log"}} {
		assert.Equal(t, filepath.Join("logs", c[1]), logs.name(c[0]))
	}
}
