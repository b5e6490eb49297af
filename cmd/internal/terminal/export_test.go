package terminal

import "github.com/gdamore/tcell/v2"

type brokenDecoder struct{ tcell.InputProcessor }

func (brokenDecoder) ScanUTF8([]byte) { panic("man overboard") }

// BreakDecoder makes the next letter panic where keys are decoded.
func (t *Terminal) BreakDecoder() { t.keyboard.classic = brokenDecoder{} }
