package terminal

import (
	"os"
	"runtime"
	"sync"

	"github.com/gdamore/tcell/v2"
	"github.com/gdamore/tcell/v2/terminfo"

	"github.com/castaways/castaways/cmd/internal/tui"
	"github.com/castaways/castaways/render/grid"
)

// divertedTty gives what tcell reads to the keyboard, and leaves tcell nothing to decode.
type divertedTty struct {
	tcell.Tty
	keyboard *keyboard
	resized  func()

	mutex     sync.Mutex
	gathering bool
	gathered  []byte
}

func (d *divertedTty) Read(buffer []byte) (int, error) {
	n, err := d.Tty.Read(buffer)
	if n > 0 {
		d.keyboard.feed(buffer[:n])
	}
	return 0, err
}

func (d *divertedTty) Write(data []byte) (int, error) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if !d.gathering {
		return d.Tty.Write(data)
	}
	d.gathered = append(d.gathered, data...)
	return len(data), nil
}

// NotifyResize also tells of a change of font that leaves the columns and rows as they were, which tcell does not.
func (d *divertedTty) NotifyResize(notify func()) {
	if notify == nil {
		d.Tty.NotifyResize(nil)
		return
	}
	d.Tty.NotifyResize(func() {
		d.resized()
		notify()
	})
}

// gather returns what show writes, which is valid until the next call. A frame
// sent in one write saves a system call, and a waking of the terminal.
func (d *divertedTty) gather(show func()) []byte {
	d.mutex.Lock()
	d.gathering, d.gathered = true, d.gathered[:0]
	d.mutex.Unlock()
	show()

	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.gathering = false
	return d.gathered
}

// localVariable is os.Getenv, with a name for the console of Windows, which has none.
func localVariable(name string) string {
	if name == "TERM" && runtime.GOOS == "windows" {
		return "xterm-truecolor"
	}
	return os.Getenv(name)
}

// terminfoFor returns the local terminal's entry, with the colours that its abilities give it.
func terminfoFor(can tui.Abilities) (*terminfo.Terminfo, error) {
	found, err := tcell.LookupTerminfo(localVariable("TERM"))
	if err != nil {
		// A terminal too new to be known is almost surely a kind of xterm.
		if found, err = tcell.LookupTerminfo("xterm-256color"); err != nil {
			return nil, err
		}
	}
	entry := *found // a copy, as tcell shares its own
	entry.Colors = min(can.Colors, tui.IndexedColors)
	entry.SetFgRGB, entry.SetBgRGB, entry.SetFgBgRGB = "", "", ""
	// These are also quicker than an entry's own, whose conditions tcell would interpret for every cell.
	if can.Colors >= tui.IndexedColors {
		entry.SetFg, entry.SetBg = "\x1b[38;5;%p1%dm", "\x1b[48;5;%p1%dm"
		entry.SetFgBg = "\x1b[38;5;%p1%d;48;5;%p2%dm"
	}
	if can.Colors == tui.TrueColors {
		entry.SetFgRGB, entry.SetBgRGB = "\x1b[38;2;%p1%d;%p2%d;%p3%dm", "\x1b[48;2;%p1%d;%p2%d;%p3%dm"
		entry.SetFgBgRGB = "\x1b[38;2;%p1%d;%p2%d;%p3%d;48;2;%p4%d;%p5%d;%p6%dm"
	}
	return &entry, nil
}

func (l *Local) openScreen() error {
	tcell.SetEncodingFallback(tcell.EncodingFallbackASCII)
	entry, err := terminfoFor(l.abilities)
	if err != nil {
		return err
	}
	if l.screen, err = tcell.NewTerminfoScreenFromTtyTerminfo(l.tty, entry); err != nil {
		return err
	}
	return l.screen.Init()
}

// tcellStyle returns a style in the colours that the terminal has.
func (l *Local) tcellStyle(style grid.Style) tcell.Style {
	convert := func(color grid.Color) tcell.Color {
		switch nearest := l.matcher.ink(color, l.abilities.Colors); {
		case nearest == 0:
			return tcell.ColorDefault
		case nearest >= firstIndexed:
			return tcell.PaletteColor(int(nearest - firstIndexed))
		}
		return tcell.NewHexColor(int32(color))
	}
	return tcell.StyleDefault.Foreground(convert(style.Fg)).Background(convert(style.Bg)).
		Bold(style.Bold).Reverse(style.Reverse)
}
