package main

import (
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/castaways/internal/host/sshd/sshtest"
	"github.com/castaways/castaways/cmd/castaways/internal/host/web/webtest"
	"github.com/castaways/castaways/cmd/internal/testkit/browser"
	"github.com/castaways/castaways/cmd/internal/testkit/termtest"
)

// openPage joins a room in graphics, as one of two phones and two laptops by turns.
func openPage(b *testing.B, server *plainServer, room string, number int) *listener {
	b.Helper()
	hello := []webtest.Hello{
		{Columns: 76, Rows: 21, CellWidth: 24, CellHeight: 48}, {Columns: 120, Rows: 33, CellWidth: 11, CellHeight: 22},
		{Columns: 60, Rows: 24, CellWidth: 18, CellHeight: 46}, {Columns: 121, Rows: 34, CellWidth: 23, CellHeight: 46},
	}[number%4]
	hello.Fragment = room
	page := webtest.Join(b, server.Web, hello)
	return &listener{ReadWriter: page, received: &page.Received, stays: make(chan struct{}, 1)}
}

// BenchmarkWebGuests runs guests through a whole gale, in fours, by each door. Most images come in its first seconds.
// Below 30 frames a second the machine was too busy, and the other figures mean little.
func BenchmarkWebGuests(b *testing.B) {
	for _, count := range []int{4, 60} {
		b.Run(strconv.Itoa(count), func(b *testing.B) { compareDoors(b, count) })
	}
}

func compareDoors(b *testing.B, count int) {
	b.Helper()
	const perRoom, gale = 4, 88 * time.Second
	for b.Loop() {
		overSSH := measureGuests(b, "gale", gale, count, func(server *plainServer, i int) *listener {
			return takeSeat(b, server.Listening, strconv.Itoa(i/perRoom))
		})
		overWeb := measureGuests(b, "gale", gale, count, func(server *plainServer, i int) *listener {
			return openPage(b, server, strconv.Itoa(i/perRoom), i)
		})
		b.ReportMetric(overWeb.Seconds()/overSSH.Seconds(), "of-ssh")
	}
}

// BenchmarkLinkToLobby times a phone from opening the link, until the lobby is painted over its sea.
func BenchmarkLinkToLobby(b *testing.B) {
	const bytesPerSecond, roundTrip = 10e6 / 8, 40 * time.Millisecond
	phone := webGuest{browser.Start(b)}
	phone.BecomePhone(844, 390)
	for b.Loop() {
		server := startServer(b, "--mode", "gale")
		link := sshtest.NewLink(b, server.Web, bytesPerSecond, roundTrip)
		opened := time.Now()
		phone.Do(chromedp.Navigate(strings.Replace(server.Link, server.Web, link.Address, 1)))
		phone.see(inPhonesLobby)
		b.ReportMetric(time.Since(opened).Seconds(), "s-to-lobby")
		phone.await(`new Set(picture.getContext("2d")
			.getImageData(0, picture.height * 0.9, picture.width, 1).data).size > 20`)
		b.ReportMetric(time.Since(opened).Seconds(), "s-to-sea")
	}
}

// BenchmarkWebKeyToFrame is BenchmarkGuestKeyToScreen by the web door: it ends when the frame has arrived.
func BenchmarkWebKeyToFrame(b *testing.B) {
	for b.Loop() {
		server := startServer(b)
		guest := openPage(b, server, server.Invitation, 0).listen()
		time.Sleep(time.Second)
		guest.press(b, termtest.Enter)
		time.Sleep(4 * time.Second)
		median, p99, _ := keyToScreen(b, guest, 200, 80*time.Millisecond)
		b.ReportMetric(1000*median.Seconds(), "median-ms")
		b.ReportMetric(1000*p99.Seconds(), "p99-ms")
	}
}

// BenchmarkWebKeyToScreen times a key in a running round, inside Chromium, until its effect has been painted.
func BenchmarkWebKeyToScreen(b *testing.B) {
	const presses = 200
	for b.Loop() {
		guest := openOnDesktop(b, startServer(b).Link)
		guest.see(inLobby)
		guest.listen()
		guest.Hold("Enter")()
		guest.hear("horn")
		guest.Value(`(window.delays = [], addEventListener("keydown", ({timeStamp}) => {
			const asks = () => picture.textContent.includes("shared round"), before = asks();
			new MutationObserver((_, observer) => {
				if (asks() !== before) { delays.push(performance.now() - timeStamp); observer.disconnect() }
			}).observe(picture, {childList: true});
		}))`)
		for i := range presses {
			guest.Hold("p")()
			time.Sleep(time.Duration(80+i%34) * time.Millisecond) // out of step with the frames
			guest.await("delays.length > " + strconv.Itoa(i))
		}
		var delays []float64
		for text := range strings.SplitSeq(guest.Value("delays"), ",") {
			delay, err := strconv.ParseFloat(text, 64)
			require.NoError(b, err)
			delays = append(delays, delay)
		}
		slices.Sort(delays)
		b.ReportMetric(delays[presses/2], "median-ms")
		b.ReportMetric(delays[presses*99/100-1], "p99-ms")
	}
}
