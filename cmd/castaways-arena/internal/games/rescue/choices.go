package rescue

import (
	_ "embed"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/game"
	"github.com/castaways/castaways/cmd/internal/chart"
	"github.com/castaways/castaways/sim"
)

var (
	//go:embed kit/player.c
	cKit string
	//go:embed kit/Player.java
	javaKit string
	//go:embed kit/player.js
	javaScriptKit string
)

func furtherKits() []game.Kit {
	return []game.Kit{
		{Language: "c", File: "player.c", Source: cKit},
		{Language: "java", File: "Player.java", Source: javaKit},
		{Language: "javascript", File: "player.js", Source: javaScriptKit},
	}
}

func options() []game.Option {
	var modes []string
	for _, mode := range sim.Modes() {
		modes = append(modes, string(mode))
	}
	return []game.Option{
		{Name: "mode", Doc: "the kind of round", Choices: modes, Optional: true},
		{Name: "chart", Doc: "a chart to play", Choices: chart.Names(), Optional: true, File: true},
	}
}
