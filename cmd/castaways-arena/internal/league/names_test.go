package league

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestARecordingCanBeFoundByALongNameThatStillFits(t *testing.T) {
	assert.Equal(t, "Projeto_de_programação_2014___João_player_pl", inFileName("Projeto de programação 2014 - João/player.pl"))
	assert.Equal(t, strings.Repeat("船", 33), inFileName(strings.Repeat("船", 80)))
}
