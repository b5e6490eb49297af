package terminal

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/castaways/castaways/render/grid"
)

// Describe writes an event in a word: +w for a press, *w for a repeat, -w for a
// release, and +w=W if what it types is not its name.
func Describe(event Event) string {
	word := map[Kind]string{
		Changed: "changed", FocusLost: "unfocused", Resumed: "resumed", Interrupted: "interrupted",
		KeyPressed: "+", KeyRepeated: "*", KeyReleased: "-", Pasted: fmt.Sprintf("%q", event.Paste),
		Clicked: fmt.Sprint("click", event.At), Scrolled: fmt.Sprint("wheel", event.At),
		suspendAsked: "suspend", identified: "identified",
	}[event.Kind] + string(event.Key)
	if event.Text != 0 && event.Text != ' ' && string(event.Text) != string(event.Key) {
		word += "=" + string(event.Text)
	}
	return word
}

// BePatient lets a test's terminal answer however late a busy machine makes it.
func (k *keyboard) BePatient() { k.answerWait = time.Minute }

// decodeAll describes the events that some reads bring about.
func decodeAll(reads ...string) (events string, reportsReleases bool) {
	var words []string
	d := decoder{emit: func(event Event) {
		if event.Kind != Changed {
			words = append(words, Describe(event))
		}
	}, hear: func(a answer) { words = append(words, fmt.Sprintf("{%s %s %v}", a.version, a.status, a.cell)) }}
	for _, read := range reads {
		d.decode([]byte(read))
	}
	return strings.Join(words, " "), d.releases.reported
}

// The key W in win32-input-mode.
const wDown, wUp = "\x1b[87;17;119;1;0;1_", "\x1b[87;17;119;0;0;1_"

// wrapped is a text as a Windows console passes it on, with a key of no name for each character.
func wrapped(text string) (sent string) {
	for _, char := range text {
		sent += fmt.Sprintf("\x1b[0;0;%d;1;0;1_", char)
	}
	return sent
}

func TestAWindowsConsoleIsBelievedOnlyIfKeysStayDown(t *testing.T) {
	const tap = wDown + wUp
	for name, c := range map[string]struct {
		reads []string
		want  bool
	}{
		"held":                {[]string{wDown, wUp}, true},
		"repeating":           {[]string{wDown + wDown}, true},
		"made up":             {[]string{tap, tap}, false},
		"bunched by a link":   {[]string{wDown, wUp, tap, tap}, true},
		"made up, once split": {[]string{wDown, wUp, tap, tap, tap}, false},
	} {
		_, got := decodeAll(c.reads...)
		assert.Equal(t, c.want, got, name)
	}
}

func TestKeysAsTerminalsSendThem(t *testing.T) {
	for _, c := range []struct{ name, sent, want string }{
		{"plain", "wÇ ", "+w +ç=Ç +space"},
		{"Latin-1", "\xe7a", "+ç +a"},
		{"named", "\r\x7f\x1b[6~", "+enter +backspace +pgdn"},
		{"typed ahead", "\n", "+enter"},
		{"Esc, then a letter", "\x1bw", "+esc +w"},
		{"Esc, then an arrow", "\x1b\x1b[D", "+esc +left"},
		{"xterm with Shift", "\x1b[27;2;87~\x1b[1;2A", "+w=W +up"},
		{"rxvt with Shift", "\x1b[a\x1b[5$w", "+up +pgup +w"},
		{"kitty", "\x1b[119;;119u\x1b[119;1:2;119u\x1b[119;1:3u", "+w *w -w"},
		{"Alacritty's arrow", "\x1bOA\x1b[1;1:3A", "+up -up"},
		{"Alacritty's Caps Lock", "\x1b[87;65;87u", "+w=W"},
		{"Cyrillic", "\x1b[1094::119;;1094u", "+w=ц"},
		{"AZERTY", "\x1b[122::119;;122u", "+z"},
		{"kitty's keypad", "\x1b[57407;129;56u\x1b[57419u\x1b[57414u\x1b[E", "+8 +up +enter +5"},
		{"xterm's keypad", "\x1bOM\x1bOp\x1bOx\x1bOy\x1bO2M", "+enter +0 +8 +9 +enter"},
		{"its signs", "\x1bOk\x1bOm\x1bOj\x1bOo\x1bOn", "++ +- +* +/ +."},
		{"text with no key", "\x1b[0;;227u\x1b[0;;26085:26412u\x1b[0;;27u", "+ã -ã +日 -日 +本 -本"},
		{"a bare character amid kitty's", "\x1b[119;1:3ua", "-w +a -a"},
		{"Windows", wDown + wDown + wUp + "\x1b[38;72;0;1;256;1_\x1b[46;83;0;1;256;1_", "+w *w -w +up +delete"},
		{"its Esc", "\x1b[27;1;27;1;0;1_\x1b[27;1;27;0;0;1_", "+esc -esc"},
		{
			"its Shift let go first",
			"\x1b[16;42;0;1;16;1_\x1b[49;2;33;1;16;1_\x1b[16;42;0;0;0;1_\x1b[49;2;49;0;0;1_", "+! -!",
		},
		{"its Enter from the shell", "\x1b[13;28;13;0;0;1_", ""},
		{"its Cyrillic", "\x1b[87;17;1094;1;0;1_", "+w=ц"},
		{"its fields left out", "\x1b[87;;119;1_\x1b[87_", "+w -w"},
		{"its emoji", "\x1b[0;0;55357;1;0;1_\x1b[0;0;55357;0;0;1_\x1b[0;0;56997;1;0;1_", "+🚥"},
		{"its paste", wrapped(pasteStart) + wDown + wUp + wrapped("é"+pasteEnd) + wDown, `"wé" +w`},
		{"its answers and clicks", wrapped("\x1b[?61c\x1b[<0;3;4M"), "identified click(2,3)"},
		{"a click", "\x1b[<0;200;7M\x1b[<0;200;7m\x1b[<2;1;1M\x1b[<16;1;1M", "click(199,6) click(0,0)"},
		{"the wheel", "\x1b[<64;2;3M\x1b[<65;2;3M\x1b[<66;2;3M", "wheel(1,2)up wheel(1,2)down"},
		{"an old terminal's click", "\x1b[M q\xe7\x1b[M#q\xe7w", "click(80,198) +w"},
		{"Shift alone, and F1", "\x1b[57441;2u\x1bOP\x1b[[A", ""},
		{"focus", "\x1b[I\x1b[O", "unfocused"},
		{"answers", "\x1b[?31u\x1b[?62;4c", "identified"},
		{"a name", "\x1bP>|kitty(0.26.5)\x1b\\w", "{kitty(0.26.5)  (0,0)} +w"},
		{"word of images", "\x1b_Gi=1;OK\x1b\\\x1b_Gi=7;ENOSPC:full\x1b\\", "{ OK (0,0)} { ENOSPC:full (0,0)}"},
		{"a cell's size", "\x1b[6;17;8t\x1b[4;600;800t", "{  (8,17)}"},
		{"an answer cut short", "\x1b_Gi=1;O\x03\x1bP>|ki\x1b[A", "interrupted +up"},
		{"Esc, then what begins no answer", "\x1bPw\x1b_a", "+esc +p=P +w +esc +_ +a"},
		{"Ctrl-Z", "\x1a\x1b[122;5u", "suspend suspend"},
		{"a paste", "a\x1b[200~Zé\r\x1b[Bq\x03\x1b[201~b", `+a "Zé\r\x1b[Bq\x03" +b`},
	} {
		for split := range len(c.sent) {
			got, _ := decodeAll(c.sent[:split], c.sent[split:])
			assert.Equal(t, c.want, got, "%s, split after %d bytes", c.name, split)
		}
	}
}

func TestEverySpellingOfCtrlC(t *testing.T) {
	for sent, want := range map[string]bool{
		"\x03": true, "\x1b[27;5;99~": true, "\x1b[99;5u": true, "\x1b[99;69u": true,
		"\x1b[1089;5u": true, "\x1b[1089::99;5u": true, "\x1b[67;46;3;1;8;1_": true,
		"c": false, "\x1b[99;5:3u": false, "\x1b[99;2u": false,
	} {
		got, _ := decodeAll(sent)
		assert.Equal(t, want, got == "interrupted", "%q", sent)
	}
}

func TestReleasesAreBelievedOnlyWhileTheyCome(t *testing.T) {
	const promise, up, upReleased = "\x1b[?31u", "\x1b[A", "\x1b[1;1:3A"
	for _, c := range []struct {
		name, sent string
		want       bool
	}{
		{"no promise", "a" + up, false},
		{"too few flags", "\x1b[?1u\x1b[97u", false},
		{"a promise", promise, true},
		{"a promise after keys typed ahead", "a" + promise, true},
		{"a lost promise", "\x1b[97u\x1b[97;1:3u", true},
		{"a plain letter", promise + "a", false},
		{"plain letters, but arrows in full", promise + "a" + up + upReleased, false},
		{"an arrow that never comes up", promise + up + up, false},
		{"an arrow tapped twice", promise + up + upReleased + up, true},
		{"plain letters that are released", "\x1b[?3ua\x1b[97;1:3ub", true},
		{"text from an input method, then keys", promise + "語\x1b[97u", true},
		{"a paste", promise + pasteStart + "a" + pasteEnd, true},
	} {
		_, got := decodeAll(c.sent)
		assert.Equal(t, c.want, got, c.name)
	}
}

func TestAHugePasteIsCutAndStillNoKeys(t *testing.T) {
	got, _ := decodeAll(pasteStart, strings.Repeat("q", 1<<20), pasteEnd)
	assert.Equal(t, `"`+strings.Repeat("q", maxPasteBytes)+`"`, got)
}

func TestWhatASlowLinkSplitsIsPutTogether(t *testing.T) {
	const ms = time.Millisecond
	for _, c := range []struct {
		name, first string
		gap         time.Duration
		rest, want  string
	}{
		{"a release", "\x1b[?31u\x1b", 120 * ms, "[119;1:3u", "changed -w"},
		{"a very late release", "\x1b[?31u\x1b", 900 * ms, "[119;1:3u", "changed -w"},
		{"an arrow", "\x1b", 120 * ms, "[A", "+up"},
		{"an arrow too late, which is still no letters", "\x1b", 900 * ms, "[A", "+esc +up"},
		{"Esc, and later a bracket", "\x1b", 900 * ms, "[", "+esc +["},
		{"Esc from a terminal that broke its promise", "\x1b[?31u\x1b", 0, "", "changed +esc -esc"},
		{"Esc and P at once", "\x1bP", 900 * ms, "w", "+esc +p=P +w"},
		{"an answer that never ends", "\x1b_Gi=1;", 3000 * ms, "w", "+w"},
		{"a sequence that never ends", "\x1b[1;", 3000 * ms, "w", "+w"},
		{"a paste", pasteStart + "a\r", 900 * ms, "q" + pasteEnd, `"a\rq"`},
		{"a paste that never ends", pasteStart + "a", 3000 * ms, "\x03", `"a" interrupted`},
	} {
		synctest.Test(t, func(t *testing.T) {
			k := newKeyboard(nil, nil)
			go k.decodeKeys()
			defer k.endReads()
			k.feed([]byte(c.first))
			time.Sleep(c.gap)
			k.feed([]byte(c.rest))
			time.Sleep(time.Minute)
			var words []string
			for len(k.events) > 0 {
				words = append(words, Describe(<-k.events))
			}
			assert.Equal(t, c.want, strings.Join(words, " "), c.name)
		})
	}
}

func TestCtrlCIsHeardBehindAFloodOfKeys(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		k := newKeyboard(nil, nil)
		go k.decodeKeys()
		defer k.endReads()
		k.feed([]byte(strings.Repeat("\x1b[B", 15000) + "\x03"))
		began := time.Now()
		for event := range k.Events() {
			if event.Kind == Interrupted {
				break
			}
			time.Sleep(time.Millisecond) // a slow screen, which would need 15 s for them all
		}
		assert.Less(t, time.Since(began), time.Second)
	})
}

func FuzzDecoderRecoversFromAnyBytes(f *testing.F) {
	f.Add("\x1b[119;1:2;119u\x1bO")
	f.Add("\x1b[99999999999;:;~\xe2")
	f.Add("\x1b[1\x01")
	f.Add("\x1b[200~\x1b[[")
	f.Add("\x1b[0;0;97;1;0;2000000000_")
	f.Add("\x1bP>|kitty\x1b\x1b_G;\x1b\\\x1b[M\x1b")
	f.Add(wrapped("\x1b[200~\x1b_G"))
	f.Fuzz(func(t *testing.T, noise string) {
		var events []Event
		d := decoder{emit: func(event Event) { events = append(events, event) }, hear: func(answer) {}}
		d.decode([]byte(noise))
		d.giveUp()
		d.decode([]byte("\x1b[99;5u"))
		assert.Equal(t, Event{Kind: Interrupted}, events[len(events)-1])
		assert.LessOrEqual(t, len(events), 2*len(noise)+2)
	})
}

func FuzzNoAnswerIsReadAsKeys(f *testing.F) {
	f.Add("i=31;EINVAL:q [A", uint(3))
	f.Add("Konsole 22.12.3", uint(1))
	f.Fuzz(func(t *testing.T, text string, split uint) {
		text = fmt.Sprintf("%.200s", grid.Printable(text))
		sent := versionStart + text + stringEnd + statusStart + text + stringEnd + "w"
		var events []Event
		d := decoder{emit: func(event Event) { events = append(events, event) }, hear: func(answer) {}}
		split %= uint(len(sent))
		d.decode([]byte(sent[:split]))
		d.decode([]byte(sent[split:]))
		assert.Equal(t, []Event{{Kind: KeyPressed, Key: "w", Text: 'w'}}, events)
	})
}
