package grid_test

import (
	"fmt"

	"github.com/castaways/castaways/render/grid"
)

// Styled text is wrapped to a width, and written on a background.
func ExampleLine_Wrap() {
	plain, gold := grid.Style{}, grid.Style{Fg: 0xffd700, Bold: true}
	news := grid.Line{gold.Say("Ana"), plain.Sayf(" brings %d swimmers to the Asimov", 7)}

	g := grid.New(24, 2)
	g.Fill(0, 0, 24, 2, grid.Cell{Glyph: "~"})
	for row, line := range news.Wrap(22) {
		g.Write(1, row, line...)
	}
	fmt.Print(g)
	fmt.Printf("%06x\n", g.At(1, 0).Fg)
	// Output:
	// ~Ana brings 7 swimmers~~
	// ~to the Asimov~~~~~~~~~~
	// ffd700
}
