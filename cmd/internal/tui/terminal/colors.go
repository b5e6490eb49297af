package terminal

import (
	"strings"
	"sync"

	"github.com/gdamore/tcell/v2"

	"github.com/castaways/castaways/cmd/internal/tui"
	"github.com/castaways/castaways/render/grid"
)

// Of a terminal's 256 colours, the first 16 are whatever its theme says.
const themeColors = 16

// maxRememberedColors bounds a colorMatcher's memory.
const maxRememberedColors = 1 << 16

// ink is a colour of 24 bits, or else firstIndexed plus a colour's number. Zero is the terminal's own.
type ink uint32

const firstIndexed ink = 1 << 24

// colorMatcher finds the nearest of a terminal's few colours. That takes long, so it
// remembers its answers, and terminals may share one. The zero value is ready.
type colorMatcher struct {
	mutex   sync.RWMutex
	nearest map[colorQuery]uint8
}

type colorQuery struct {
	color grid.Color
	count int32
}

// ink returns what to send for a colour to a terminal with so many.
func (m *colorMatcher) ink(color grid.Color, count int) ink {
	if color == grid.Default || count == 0 {
		return 0
	}
	switch index, exact := exactIndex(color); {
	case exact && count >= tui.IndexedColors:
		return firstIndexed + ink(index)
	case count == tui.TrueColors:
		return ink(color)
	}
	return firstIndexed + ink(m.index(color, count))
}

// index returns the number of the nearest colour, of 256 or of 8.
func (m *colorMatcher) index(color grid.Color, count int) uint8 {
	query := colorQuery{color, int32(count)}
	m.mutex.RLock()
	index, known := m.nearest[query]
	m.mutex.RUnlock()
	if known {
		return index
	}

	first := 0
	if count == tui.IndexedColors {
		first = themeColors
	}
	var choices []tcell.Color
	for i := first; i < count; i++ {
		choices = append(choices, tcell.PaletteColor(i))
	}
	index = uint8(tcell.FindColor(tcell.NewHexColor(int32(color)), choices) - tcell.PaletteColor(0))

	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.nearest == nil || len(m.nearest) == maxRememberedColors {
		m.nearest = map[colorQuery]uint8{}
	}
	m.nearest[query] = index
	return index
}

// exactIndex returns the number of a colour that is one of the fixed 240. That is shorter to send.
func exactIndex(color grid.Color) (index uint8, ok bool) {
	const levels, firstGrey, darkestGrey, greyStep, greys = "\x00\x5f\x87\xaf\xd7\xff", 232, 8, 10, 24
	r, g, b := color.RGB()
	if grey := r - darkestGrey; r == g && g == b && grey%greyStep == 0 && grey/greyStep < greys {
		return firstGrey + grey/greyStep, true
	}
	for _, channel := range [...]uint8{r, g, b} {
		level := strings.IndexByte(levels, channel)
		if level < 0 {
			return 0, false
		}
		index = index*uint8(len(levels)) + uint8(level)
	}
	return themeColors + index, true
}
