package terminal

import (
	"testing"

	"github.com/gdamore/tcell/v2"
	"github.com/stretchr/testify/assert"
)

// decodeAll returns the events that some reads bring about, and whether they interrupt.
func decodeAll(reads ...string) (events []Event, interrupted bool) {
	raw := make(chan tcell.Event, 1024)
	k := newKeyboard(nil, raw)
	t := &Terminal{interrupt: func() { interrupted = true }}
	for _, read := range reads {
		k.decode([]byte(read))
	}
	for len(raw) > 0 {
		if event, ok := t.translate(<-raw); ok {
			events = append(events, event)
		}
	}
	return events, interrupted
}

func TestKeysAsTerminalsSendThem(t *testing.T) {
	for name, c := range map[string]struct {
		sent string
		want []Event
	}{
		"plain":              {"wÇ ", []Event{{KeyPressed, "w", 'w', ""}, {KeyPressed, "ç", 'Ç', ""}, {KeyPressed, Space, ' ', ""}}},
		"Latin-1":            {"\xe7a", []Event{{KeyPressed, "ç", 'ç', ""}, {KeyPressed, "a", 'a', ""}}},
		"named":              {"\r\x7f\x1b[6~", []Event{{KeyPressed, Enter, 0, ""}, {KeyPressed, Backspace, 0, ""}, {KeyPressed, PageDown, 0, ""}}},
		"typed ahead":        {"\n", []Event{{KeyPressed, Enter, 0, ""}}},
		"Esc, then a letter": {"\x1bw", []Event{{KeyPressed, Escape, 0, ""}, {KeyPressed, "w", 'w', ""}}},
		"Esc, then an arrow": {"\x1b\x1b[D", []Event{{KeyPressed, Escape, 0, ""}, {KeyPressed, Left, 0, ""}}},
		"xterm with Shift":   {"\x1b[27;2;87~\x1b[1;2A", []Event{{KeyPressed, "w", 'W', ""}, {KeyPressed, Up, 0, ""}}},
		"rxvt with Shift":    {"\x1b[a\x1b[5$w", []Event{{KeyPressed, Up, 0, ""}, {KeyPressed, PageUp, 0, ""}, {KeyPressed, "w", 'w', ""}}},
		"kitty": {
			"\x1b[119;;119u\x1b[119;1:2;119u\x1b[119;1:3u",
			[]Event{{KeyPressed, "w", 'w', ""}, {KeyRepeated, "w", 'w', ""}, {KeyReleased, "w", 'w', ""}},
		},
		"Alacritty's arrow":     {"\x1bOA\x1b[1;1:3A", []Event{{KeyPressed, Up, 0, ""}, {KeyReleased, Up, 0, ""}}},
		"Alacritty's Caps Lock": {"\x1b[87;65;87u", []Event{{KeyPressed, "w", 'W', ""}}},
		"Cyrillic":              {"\x1b[1094::119;;1094u", []Event{{KeyPressed, "w", 'ц', ""}}},
		"AZERTY":                {"\x1b[122::119;;122u", []Event{{KeyPressed, "z", 'z', ""}}},
		"keypad":                {"\x1b[57407;129;56u\x1b[57419u", []Event{{KeyPressed, "8", '8', ""}, {KeyPressed, Up, 0, ""}}},
		"Windows":               {"\x1b[87;17;119;1;0;1_\x1b[87;17;119;0;0;1_", []Event{{KeyPressed, "w", 'w', ""}}},
		"Shift alone, and F1":   {"\x1b[57441;2u\x1bOP", nil},
		"focus":                 {"\x1b[I\x1b[O", []Event{{Kind: FocusLost}}},
		"answers":               {"\x1b[?31u\x1b[?62;4c", []Event{{Kind: Changed}}},
	} {
		for split := range len(c.sent) {
			got, _ := decodeAll(c.sent[:split], c.sent[split:])
			assert.Equal(t, c.want, got, "%s, split after %d bytes", name, split)
		}
	}
}

func TestEverySpellingOfCtrlC(t *testing.T) {
	for sent, want := range map[string]bool{
		"\x03": true, "\x1b[27;5;99~": true, "\x1b[99;5u": true, "\x1b[99;69u": true,
		"\x1b[1089;5u": true, "\x1b[1089::99;5u": true, "\x1b[67;46;3;1;8;1_": true,
		"c": false, "\x1b[99;5:3u": false, "\x1b[99;2u": false,
	} {
		_, interrupted := decodeAll(sent)
		assert.Equal(t, want, interrupted, "%q", sent)
	}
}

func FuzzKeyboardRecoversFromAnyBytes(f *testing.F) {
	f.Add("\x1b[119;1:2;119u\x1bO")
	f.Add("\x1b[99999999999;:;~\xe2")
	f.Add("\x1b[1\x01")
	f.Fuzz(func(t *testing.T, noise string) {
		raw := make(chan tcell.Event)
		last := make(chan tcell.Event)
		go func() {
			var event tcell.Event
			for event = range raw {
				continue
			}
			last <- event
		}()
		k := newKeyboard(nil, raw)
		k.decode([]byte(noise + "\x1b[99;5u"))
		close(raw)
		assert.Equal(t, &keyEvent{Event: Event{KeyPressed, "c", 'c', ""}, control: true}, <-last)
	})
}
