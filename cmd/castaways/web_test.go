//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/chromedp/cdproto/security"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/castaways/internal/host/sshd/sshtest"
	"github.com/castaways/castaways/cmd/internal/testkit/browser"
	"github.com/castaways/castaways/cmd/internal/testkit/termtest"
)

const inPhonesLobby = "Tap the yellow button"

// webGuest is the game's page, in a browser of its own.
type webGuest struct{ browser.Tab }

func openOnDesktop(tb testing.TB, link string) webGuest {
	tb.Helper()
	g := webGuest{browser.Start(tb)}
	g.Do(chromedp.EmulateViewport(1000, 560), chromedp.Navigate(link))
	return g
}

func openOnPhone(tb testing.TB, link string) webGuest {
	tb.Helper()
	g := webGuest{browser.Start(tb)}
	g.BecomePhone(375, 660)
	g.Do(chromedp.Navigate(link))
	return g
}

// await waits for a condition. The page's policy forbids the way in which chromedp polls.
func (g webGuest) await(condition string) {
	g.Helper()
	for deadline := time.Now().Add(time.Minute); g.Value("Boolean("+condition+")") != "true"; {
		if time.Now().After(deadline) {
			g.Fatalf("%s never held:\n%s", condition, g.Value("notice.dataset.state + picture.textContent"))
		}
		time.Sleep(20 * time.Millisecond)
	}
}

// see waits for a text in the picture.
func (g webGuest) see(text string) {
	g.Helper()
	g.await(fmt.Sprintf("picture.textContent.includes(%q)", text))
}

// read waits for a sentence of the page's own.
func (g webGuest) read(text string) {
	g.Helper()
	g.await(fmt.Sprintf("notice.checkVisibility() && notice.innerText.includes(%q)", text))
}

// tap touches a button of the trays, by its label.
func (g webGuest) tap(label string) {
	g.Helper()
	path := fmt.Sprintf("//nav/button[text()=%q]", label)
	g.await(fmt.Sprintf("document.evaluate(%q, document).iterateNext()", path))
	g.Touch(g.Find(path))
	g.Touch()
}

// spotOf returns where a text begins in the picture.
func (g webGuest) spotOf(text string) (spot browser.Spot) {
	g.Helper()
	g.see(text)
	_, err := fmt.Sscan(g.Value(fmt.Sprintf(`((text) => {
		const rows = picture.textContent.split("\n").slice(1), box = picture.getBoundingClientRect();
		const row = rows.findIndex((line) => line.includes(text)), column = rows[row].indexOf(text);
		return (box.x + box.width * (column + 0.5) / rows[row].length) + " " +
			(box.y + box.height * (row + 0.5) / rows.length);
	})(%q)`, text)), &spot.X, &spot.Y)
	require.NoError(g, err)
	return spot
}

// listen notes the sounds that are asked for from now on, for hear, and counts the voices that start.
func (g webGuest) listen() {
	g.Helper()
	g.Value(`((play) => {
		window.heard = [];
		Speaker.prototype.play = function (name) { play.call(this, name); heard.push(name) };
		const start = AudioScheduledSourceNode.prototype.start;
		window.voices = 0;
		AudioScheduledSourceNode.prototype.start = function (when) { start.call(this, when); voices++ };
	})(Speaker.prototype.play)`)
}

func (g webGuest) hear(sound string) {
	g.Helper()
	g.await(fmt.Sprintf("heard.includes(%q)", sound))
}

// pushStick puts a thumb on the stick and leaves it pushing east, or for -1 west. It returns where the thumb is.
func (g webGuest) pushStick(east float64) browser.Spot {
	g.Helper()
	thumb := g.Find(`//*[@id="base"]`)
	g.Touch(thumb)
	thumb.X += 40 * east
	g.Touch(thumb)
	return thumb
}

// ferry is a chart that ends when the second boat has rowed east and then west, however busy the machine is.
const ferry = `
untimed = true
goal = 1
headings = ["west", "east", "west"]
rules.passengers = {speed = 0, rate = 0}
map = '''
..1.................
....................
...............A.2@.
....................
..3.................
'''`

func TestADesktopAPhoneAndTheRealSSHPlayOneRound(t *testing.T) {
	t.Parallel()
	server := startServer(t, "--chart", filepath.Join(homeWith(t, "ferry.toml", ferry), "ferry.toml"))
	desktop := openOnDesktop(t, server.Link)
	desktop.see(inLobby)
	desktop.Type("tAhoy!")
	desktop.Hold("Enter")()
	phone := openOnPhone(t, server.Link)
	phone.see("Marlin: Ahoy!")
	phone.tap("name")
	phone.await("document.activeElement === typing")
	phone.Insert("<b>Zé")
	phone.tap("save")
	desktop.see("<b>Zé")
	terminal := termtest.Start(t, termtest.Options{Program: "ssh"}, server.sshArgs(t)...)
	terminal.WaitFor(inLobby, "Marlin", "<b>Zé")

	desktop.Press("mute")
	phone.listen()
	terminal.Send(termtest.Enter)
	desktop.Hold("Enter")()
	phone.tap("ready")
	phone.hear("horn")
	terminal.Send("w")
	phone.pushStick(1)
	phone.hear("pickup")
	phone.Touch()

	desktop.Do(chromedp.Reload())
	desktop.await(`document.body.classList.contains("steering")`)
	desktop.listen()
	desktop.Hold("w")
	desktop.hear("oars")
	assert.Equal(t, "0", desktop.Value("voices"), "it is still muted")

	phone.pushStick(-1)
	phone.hear("delivery")
	phone.Touch()
	assert.NotEqual(t, "0", phone.Value("voices"))
	var result struct{ Players []map[string]any }
	require.NoError(t, json.Unmarshal(server.nextLine(t), &result))
	require.Len(t, result.Players, 3)
	for boat, name := range []string{"Marlin", "<b>Zé", "Coral"} {
		assert.Subset(t, result.Players[boat], map[string]any{"name": name, "bot": false})
	}
	desktop.see("Esc lobby")
	terminal.WaitFor("Esc lobby")
	phone.Touch(phone.spotOf("Esc lobby"))
	phone.Touch()
	phone.see(inPhonesLobby)
	assert.NotContains(t, terminal.Output(), "horn", "a terminal is sent no cues")

	require.NoError(t, server.process.Process.Signal(syscall.SIGTERM))
	phone.read("The host has closed the game.")
	assert.NoError(t, server.process.Wait())
}

func TestEveryScreenSuitsAPhoneHeldEitherWay(t *testing.T) {
	t.Parallel()
	for way, size := range map[string][2]int64{"upright": {375, 660}, "sideways": {760, 340}} {
		t.Run(way, func(t *testing.T) {
			t.Parallel()
			server := startServer(t, "--seed", "7")
			phone := openOnPhone(t, server.Link)
			phone.see(inPhonesLobby)
			phone.listen()
			phone.BecomePhone(size[0], size[1])
			look := func(name, text string) {
				phone.see(text)
				phone.await("picture.width === Math.round(picture.getBoundingClientRect().width * devicePixelRatio)")
				assert.Empty(t, phone.Value(`[...document.querySelectorAll("nav > *")].filter((control) => {
					const [box, sea] = [control, picture].map((element) => element.getBoundingClientRect());
					const hidesSea = box.right > sea.left + 1 && box.left < sea.right - 1 && box.top < sea.bottom - 1;
					const isCut = control.scrollHeight > control.clientHeight + 1 ||
						control.scrollWidth > control.clientWidth + 1;
					return control.checkVisibility() &&
						(hidesSea || isCut || box.height < 32 || box.bottom > innerHeight);
				}).map((control) => control.outerHTML)`), name)
				phone.Screenshot(name)
			}
			for _, screen := range []struct{ button, text, back string }{
				{"name", "Your name", "cancel"}, {"talk", "To everybody", "cancel"},
				{"chart", "Open sea", "back"}, {"settings", "Palette", "Esc"},
			} {
				phone.tap(screen.button)
				phone.await(fmt.Sprintf("(port.innerText + starboard.innerText).includes(%q)", screen.back))
				look(screen.button, screen.text)
				phone.tap(screen.back)
			}
			phone.tap("mode")
			look("lobby", "Gale")
			phone.tap("ready")
			phone.await("stick.checkVisibility()")
			look("countdown", "Marlin")
			phone.hear("horn")
			phone.Touch(phone.pushStick(1), phone.Find(`//*[@id="action"]`))
			phone.hear("sprint")
			phone.hear("oars")
			phone.Touch()
			look("round", "Marlin")
			phone.tap("menu")
			look("leaving", "A shared round goes on")
			phone.tap("leave")
			phone.read("Thank you for playing")
			phone.Screenshot("farewell")

			phone.Do(chromedp.Navigate(startServer(t, "--duration", "1s").Link))
			phone.tap("ready")
			look("result", resultText)
			phone.tap("table")
			look("table", "back")
			phone.Do(chromedp.Navigate(strings.Replace(server.Link, "#", "?#x", 1)))
			phone.read("This link opens no room.")
		})
	}
}

func TestAGuestPlaysBehindAProxyAndComesBackWhenItDropsTheLink(t *testing.T) {
	t.Parallel()
	proxy := httptest.NewUnstartedServer(nil)
	defer proxy.Close()
	server := startServer(t, "--public-url", "https://"+proxy.Listener.Addr().String()+"/games/boats", "--reefs", "0")
	asked, accepted := make(chan string, 100), make(chan net.Conn, 100)
	proxy.Config.ConnState = func(conn net.Conn, state http.ConnState) {
		if state == http.StateHijacked {
			accepted <- conn
		}
	}
	rewrite := func(r *httputil.ProxyRequest) {
		asked <- fmt.Sprint(r.In.URL, r.In.Header)
		r.SetURL(&url.URL{Scheme: "http", Host: server.Web}) // which rewrites the Host too
	}
	proxy.Config.Handler = http.StripPrefix("/games/boats", &httputil.ReverseProxy{Rewrite: rewrite})
	proxy.Config.ErrorLog = log.New(io.Discard, "", 0) // Chromium hangs up once on each new certificate
	proxy.StartTLS()

	guest := webGuest{browser.Start(t)}
	_, err := chromedp.Call(guest.Ctx, security.SetIgnoreCertificateErrors, // the proxy made its own
		security.SetIgnoreCertificateErrorsParams{Ignore: true})
	require.NoError(t, err)
	guest.Do(chromedp.Navigate(server.Link))
	guest.see(inLobby)
	guest.listen()
	guest.Value(`(
		window.pad = {mapping: "standard", axes: [0, 0], buttons: [{pressed: true}]},
		navigator.getGamepads = () => [null, pad]
	)`)
	guest.hear("horn")
	guest.Value("pad.axes = [0, -1]")
	guest.hear("oars")

	require.NoError(t, (<-accepted).Close())
	guest.see("Welcome back")
	guest.Value(`window.lock = (hidden) => {
		Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
		document.dispatchEvent(new Event("visibilitychange"));
	}`)
	watcher := sshtest.Join(t, server.Listening, server.Invitation, sshtest.Options{})
	watcher.WaitFor("watching")
	guest.Value("lock(true)")
	watcher.WaitFor("Marlin has gone")
	guest.Value("lock(false)")
	watcher.WaitFor("Marlin is back")

	require.NoError(t, server.process.Process.Kill())
	guest.read("The host does not answer.")
	for range len(asked) {
		assert.NotContains(t, <-asked, server.Invitation)
	}
}

func TestTheFlagsOfTheWebDoor(t *testing.T) {
	t.Parallel()
	for flags, link := range map[string]string{
		"": `^http://127\.0\.0\.1:\d+/#\w{20}$`, "--web off": "^$", "--public": "^$",
		"--public --web 0":                           `^http://127\.0\.0\.1:`,
		"--public --public-url HTTPS://play.example": `^https://play\.example/#\w{20}$`,
	} {
		assert.Regexp(t, link, startServer(t, strings.Fields(flags)...).Link, flags)
	}
	for flags, cause := range map[string]string{
		"--web 127.0.0.1:port": "HOST:PORT", "--public-url play.example": "such as https://",
		"--public-url https://play.example/#room": "no #", "--web off --public-url https://play.example": "--web off",
		"--web " + startServer(t).Web: "address already in use; choose another address or port with --web",
	} {
		args := append([]string{"host", "--listen", "127.0.0.1:0"}, strings.Fields(flags)...)
		s := termtest.Start(t, termtest.Options{Width: 200}, args...)
		assert.NotZero(t, s.Wait())
		assert.Contains(t, s.Screen(), cause)
	}
}
