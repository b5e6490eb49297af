package terminal

import (
	"os"
	"runtime"
	"strings"
	"sync"

	"github.com/gdamore/tcell/v2"
	"github.com/gdamore/tcell/v2/terminfo"

	"github.com/castaways/castaways/cmd/internal/tui"
)

// divertedTty gives what tcell reads to the keyboard, and leaves tcell nothing to decode.
type divertedTty struct {
	tcell.Tty
	keyboard *keyboard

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

// inOneWrite saves a system call, and a waking of the terminal: tcell ends each frame with a write of its own.
func (d *divertedTty) inOneWrite(show func()) {
	d.mutex.Lock()
	d.gathering = true
	d.mutex.Unlock()
	show()

	d.mutex.Lock()
	defer d.mutex.Unlock()
	_, _ = d.Tty.Write(d.gathered) // a failed write shows up as a failed read
	d.gathering, d.gathered = false, d.gathered[:0]
}

// describeTerminal returns a copy of the terminal's entry, as tcell shares its own.
func describeTerminal() (terminfo.Terminfo, error) {
	name := os.Getenv("TERM")
	switch {
	case runtime.GOOS == "windows": // whose console has no name
		name = "xterm-truecolor"
	case tui.InGNUScreen(os.Getenv):
		name = "screen-256color"
	case name == "xterm": // which has long had 256 colours, though its entry says 8
		name = "xterm-256color"
	}
	found, err := tcell.LookupTerminfo(name)
	if err != nil {
		// A terminal too new to be known is almost surely a kind of xterm.
		if found, err = tcell.LookupTerminfo("xterm-256color"); err != nil {
			return terminfo.Terminfo{}, err
		}
	}
	entry := *found
	if tui.InGNUScreen(os.Getenv) {
		entry.SetFgRGB, entry.SetBgRGB, entry.SetFgBgRGB = "", "", ""
	}
	if strings.Contains(entry.SetFg, "38;5;") {
		// tcell interprets these for every cell, and the first 16 colours, which need their conditions, are never used.
		entry.SetFg, entry.SetBg = "\x1b[38;5;%p1%dm", "\x1b[48;5;%p1%dm"
		entry.SetFgBg = "\x1b[38;5;%p1%d;48;5;%p2%dm"
	}
	return entry, nil
}

func (l *Local) openScreen() error {
	tcell.SetEncodingFallback(tcell.EncodingFallbackASCII)
	entry, err := describeTerminal()
	if err != nil {
		return err
	}
	l.has256 = entry.Colors == tui.IndexedColors && !strings.Contains(entry.Name, "direct")
	if l.screen, err = tcell.NewTerminfoScreenFromTtyTerminfo(l.tty, &entry); err != nil {
		return err
	}
	return l.screen.Init()
}
